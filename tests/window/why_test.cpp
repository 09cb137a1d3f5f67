// Explanations and the presentation mode, in the real window.
#include "tests/support/inputs.h"
#include "tests/support/recorded.h"
#include "tests/window/driver.h"
#include "views/scene/metrics.h"

using namespace lanescope;
using namespace lanescope::test;

namespace {

const Spotlight& spotlightOf(Driver& user) {
    return *user.workspace.selection.emphasis(Side::After).spotlight;
}

QString namesIn(Driver& user, const std::vector<int>& blocks) {
    return namesOf(user.pane(Side::After)->scene()->snapshot, blocks);
}

} // namespace

class WhyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aChainIsDrawnAndItsLinksLeadOn() {
        Driver user(example("exit-ballot.ll"));
        user.press(Qt::Key_Home);
        const QImage plain = user.pane(Side::After)->grab().toImage();
        user.clickBlock(Side::After, "search");
        QTRY_VERIFY(user.inspector().contains("It goes by %hit"));
        QCOMPARE(spotlightOf(user).chain.size(), 4); // the branch, %hit, %turn, %tid
        QVERIFY(user.pane(Side::After)->grab().toImage() != plain);

        user.clickLink("inspector", "%turn = and");
        QCOMPARE(user.selected(Side::After), "entry");
        QTRY_VERIFY(user.inspector().contains("Why is %turn divergent?"));
        user.clickLink("inspector", "effects:1");
        QTRY_VERIFY(user.inspector().contains("What %turn makes divergent"));
        QCOMPARE(namesIn(user, spotlightOf(user).blocks), "search");
    }

    void aClickOnAnInstructionAsksAboutIt() {
        Driver user(example("exit-ballot.ll"));
        user.press(Qt::Key_Home);
        user.press(Qt::Key_3);
        const double zoom = user.pane(Side::After)->camera().zoom;
        const QPointF firstRow = user.blockRect(Side::After, "search").topLeft() +
                                 QPointF(60, metrics::titleHeight + metrics::rowHeight / 2) * zoom;
        QTest::mouseClick(user.pane(Side::After), Qt::LeftButton, {}, firstRow.toPoint());
        QTRY_VERIFY(user.inspector().contains("LLVM calls %i uniform"));
    }

    void joinsAndMaskOperationsLightTheirPartners() {
        Driver user(example("exit-ballot.ll"));
        QTRY_VERIFY(user.inspector().contains("What it needs first lower-switch, fix-irreducible"));
        user.clickBlock(Side::After, "Flow");
        const std::vector<Path> paths = spotlightOf(user).paths;
        QCOMPARE((std::set{namesIn(user, paths.at(0)), namesIn(user, paths.at(1))}),
                 (std::set<QString>{"Flow search", "Flow latch search"}));
        user.clickPass("si-annotate-control-flow");
        user.clickBlock(Side::After, "search");
        QCOMPARE(namesIn(user, spotlightOf(user).blocks), "Flow");
        QTRY_VERIFY(user.inspector().contains("S_MOV_B64_term"));
    }

    void aPresentationHasOnlyGraphsAndLanes() {
        Driver user(example("divergent-diamond.ll"));
        const double zoom = user.pane(Side::After)->camera().zoom;
        const int type = user.find<QWidget>("afterHeader")->fontMetrics().height();
        const auto visibleDocks = [&] {
            return std::ranges::count_if(user.window->findChildren<QDockWidget*>(), &QWidget::isVisible);
        };
        user.press(Qt::Key_F11);
        QVERIFY(visibleDocks() == 0 && !user.window->menuBar()->isVisible());
        QVERIFY(user.pane(Side::After)->camera().zoom > zoom &&
                user.find<QWidget>("afterHeader")->fontMetrics().height() > 1.5 * type);
        user.press(Qt::Key_Right);
        QVERIFY(user.steps().startsWith("structurizecfg -> "));
        user.press(Qt::Key_W);
        QVERIFY(visibleDocks() == 1 && user.find<QWidget>("afterTimeline")->isVisible());
        user.press(Qt::Key_F11);
        QVERIFY(visibleDocks() == 4 && user.window->menuBar()->isVisible());
    }

    void everyControlHasATooltipAndAName() {
        Driver user(example("search-loop.ll"));
        QStringList lacking;
        for (QWidget* widget : user.window->findChildren<QWidget*>()) {
            const auto* button = qobject_cast<QAbstractButton*>(widget);
            const bool isPart =
                widget->objectName().startsWith("qt_") || widget->parent()->inherits("QLineEdit") ||
                widget->parent()->inherits("QComboBox") || widget->parent()->inherits("QTabBar") ||
                widget->parent()->inherits("QAbstractSpinBox") || widget->inherits("QTableCornerButton");
            const bool isControl = button || widget->inherits("QLineEdit") || widget->inherits("QComboBox") ||
                                   widget->inherits("QSlider") || widget->inherits("QAbstractSpinBox");
            if (isControl && !isPart && widget->objectName() != "remedy" &&
                (widget->toolTip().isEmpty() ||
                 (widget->accessibleName().isEmpty() && (!button || button->text().isEmpty()))))
                lacking << widget->metaObject()->className() + (' ' + widget->objectName());
        }
        QCOMPARE(lacking.join(", "), "");
    }
};

QTEST_MAIN(WhyTest)
#include "why_test.moc"
