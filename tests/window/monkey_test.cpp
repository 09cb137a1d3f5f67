// Works the window at random without waiting for it. LANESCOPE_MONKEYS sets how many seeds are tried.
#include "tests/support/inputs.h"
#include "tests/support/recorded.h"
#include "tests/window/driver.h"

#include <csignal>

using namespace lanescope;
using namespace lanescope::test;

namespace {

constexpr int actions = 160;

void killEngines() {
    const QByteArray parent = "PPid:\t" + QByteArray::number(QCoreApplication::applicationPid()) + '\n';
    for (const QString& process : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs))
        if (const QByteArray status = readFile("/proc/" + process + "/status");
            status.contains(parent) && status.contains("lanescope-engin"))
            kill(process.toInt(), SIGKILL);
}

class Monkey {
public:
    explicit Monkey(std::uint32_t seed) : random_(seed) {}

    void act() {
        GraphPane* pane = user.pane(pick(2) == 0 ? Side::Before : Side::After);
        const QPoint point(pick(pane->width()), pick(pane->height()));
        switch (pick(19)) {
        case 0: return user.workspace.session.open(files_[pick(files_.size())], {});
        case 1: return killEngines();
        case 2: return press(pane, Qt::Key_Period, Qt::ControlModifier);
        case 3:
        case 4: return edit();
        case 5: return QTest::mouseDClick(pane, Qt::LeftButton, {}, point);
        case 6:
            return QTest::mouseClick(
                user.find<QWidget>(pick(2) == 0 ? "skipUniformRegions" : "showUnchanged"), Qt::LeftButton, {},
                {8, 8});
        case 7:
            if (const Steps steps = user.workspace.session.steps(); steps.function && pick(3) == 0)
                user.workspace.comparing.toggleOrderInside("found");
            else if (steps.function)
                user.workspace.session.setFunction(
                    steps.trace->functions()[pick(steps.trace->functions().size())].info().name);
            return;
        case 8: return QTest::qWait(pick(120));
        case 9: return press(pane, static_cast<Qt::Key>(Qt::Key_0 + pick(6)), Qt::AltModifier);
        case 10: return press(pane, static_cast<Qt::Key>(Qt::Key_1 + pick(9)), Qt::ControlModifier);
        case 11:
            if (const Deck& deck = user.workspace.deck; deck.count() > 0)
                user.workspace.restoring.start(deck.slides()[pick(deck.count())].view);
            return;
        default: return press(pane, keys_[pick(keys_.size())]);
        }
    }

    Driver user{example("exit-ballot.ll")};

private:
    int pick(std::size_t count) { return static_cast<int>(random_() % std::max<std::size_t>(count, 1)); }

    static void press(QWidget* widget, Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        widget->setFocus();
        QTest::keyClick(widget, key, modifiers);
    }

    void edit() {
        press(user.pane(Side::After), Qt::Key_E);
        auto* editor = user.find<QWidget>("editor");
        for (int line = pick(8); line > 0; --line)
            press(editor, Qt::Key_Down);
        const int kind = pick(4);
        press(editor, std::array{Qt::Key_Z, Qt::Key_Space, Qt::Key_Semicolon, Qt::Key_Z}[kind],
              kind % 3 == 0 ? Qt::ControlModifier : Qt::NoModifier);
    }

    std::mt19937 random_;
    const QStringList files_{example("exit-ballot.ll"),
                             example("irreducible.ll"),
                             example("two-entries.mir"),
                             example("goto.hip"),
                             generated({.blocks = 200, .shape = Shape::Switch, .functions = 3}),
                             scratchPath("absent.ll")};
    const std::vector<Qt::Key> keys_{
        Qt::Key_Left, Qt::Key_Right, Qt::Key_Right,  Qt::Key_Down,   Qt::Key_Down, Qt::Key_Up,
        Qt::Key_Home, Qt::Key_End,   Qt::Key_N,      Qt::Key_Z,      Qt::Key_U,    Qt::Key_C,
        Qt::Key_W,    Qt::Key_Space, Qt::Key_Period, Qt::Key_F7,     Qt::Key_1,    Qt::Key_2,
        Qt::Key_3,    Qt::Key_B,     Qt::Key_A,      Qt::Key_Escape, Qt::Key_P,    Qt::Key_V,
        Qt::Key_O,    Qt::Key_Plus,  Qt::Key_Minus,  Qt::Key_S,      Qt::Key_S};
};

/// The picture has to be of the steps that the cursor is on, in the recording that is now the session's.
QString stalenessOf(Driver& user) {
    const Workspace& workspace = user.workspace;
    const Steps steps = workspace.session.steps();
    const Comparison* comparison = workspace.presenter.comparison();
    const int current = workspace.cursor.current();
    const Sides<int> pair = current == none ? Sides<int>{none, none} : workspace.cursor.pairAt(current);
    const bool hasSnapshots = current != none && steps.function->snapshotAfter(pair.before) &&
                              steps.function->snapshotAfter(pair.after);
    if (user.pane(Side::After)->scene() != (comparison ? &comparison->scenes.after : nullptr))
        return "the pane has another picture than the presenter";
    if (comparison && comparison->ordering)
        return workspace.comparing.isOn() && workspace.presenter.isCurrent()
                   ? ""
                   : "a comparison has outlived itself";
    if (!hasSnapshots)
        return comparison ? "a picture without a step" : "";
    const Sides<PackedSnapshot> wanted{steps.function->snapshotAfter(pair.before),
                                       steps.function->snapshotAfter(pair.after)};
    return comparison && comparison->recipe ==
                             Recipe{wanted, workspace.options.detail(), workspace.options.folding()}
               ? ""
               : "the picture is of another step";
}

} // namespace

class MonkeyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void nothingCrashesFreezesOrGoesStale_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= std::max(3, qEnvironmentVariableIntValue("LANESCOPE_MONKEYS")); ++seed)
            QTest::addRow("%d", seed) << seed;
    }
    void nothingCrashesFreezesOrGoesStale() {
        QFETCH(int, seed);
        Monkey monkey(seed);
        for (int action = 1; action <= actions; ++action) {
            monkey.act();
            QCoreApplication::processEvents();
            if (action % 20 == 0) {
                monkey.user.workspace.wave.setPlaying(false);
                monkey.user.settle();
                QCOMPARE(stalenessOf(monkey.user), "");
            }
        }
    }
};

QTEST_MAIN(MonkeyTest)
#include "monkey_test.moc"
