// Explanations and the presentation mode, in the real window.
#include "tests/support/inputs.h"
#include "tests/support/recorded.h"
#include "tests/window/driver.h"
#include "views/scene/sizes.h"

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

        user.clickBlock(Side::After, "search");
        QTRY_VERIFY(user.inspector().contains("It goes by %hit"));
        QCOMPARE(spotlightOf(user).chain.size(), 4); // the branch, %hit, %turn, %tid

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
                                 QPointF(60, sizes::titleHeight + sizes::rowHeight / 2) * zoom;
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

    void theChainShowsBesideTheSelection() {
        Driver user(example("exit-ballot.ll"));
        user.clickBlock(Side::After, "search");
        QTRY_VERIFY(user.inspector().contains("It goes by %hit"));
        const QImage lit = user.pane(Side::After)->grab().toImage();
        user.workspace.selection.setSpotlight(Side::After, nullptr);
        QVERIFY(user.pane(Side::After)->grab().toImage() != lit);
    }
};

QTEST_MAIN(WhyTest)
#include "why_test.moc"
