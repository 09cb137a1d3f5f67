// Every action of the window: how long it takes, and for how long at a time the window does not answer.
#include "app/window/workspace_actions.h"
#include "core/client/profile/cost_wording.h"
#include "tests/bench/subjects.h"
#include "tests/bench/tables.h"
#include "tests/bench/timing.h"
#include "tests/support/inputs.h"
#include "tests/window/driver.h"

namespace lanescope::bench {
namespace {

constexpr double longestStall = 100;

struct Action {
    const char* label;
    std::function<void()> action;
    QString output; ///< A file that it has to write.
    std::function<void()> prepare;
};

struct Cost {
    double whole = 0;
    double stall = 0;
};

Cost costOf(test::Driver& user, const Action& action) {
    if (action.prepare)
        action.prepare();
    if (!action.output.isEmpty())
        QFile::remove(action.output);
    Cost cost;
    QTimer beat; // or the loop would sleep through work that ends without an event
    beat.start(1);
    const auto turn = [&](const std::function<void()>& work) {
        cost.stall = std::max(cost.stall, timeOf(work));
    };
    cost.whole = timeOf([&] {
        turn(action.action);
        do
            turn([] { QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents); });
        while (!user.isSettled() || !(action.output.isEmpty() || QFileInfo::exists(action.output)));
    });
    // The inspector follows a little later.
    for (const QDeadlineTimer end(60); !end.hasExpired();)
        turn([] { QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents); });
    return cost;
}

Action exporting(test::Driver& user, const char* label, Qt::Key pressed, Qt::KeyboardModifiers modifiers,
                 const QString& name) {
    const QString path = test::scratchPath(name);
    return Action{label,
                  [path] {
                      auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
                      dialog->findChild<QLineEdit*>("fileNameEdit")->setText(path);
                      static_cast<QDialog*>(dialog)->accept();
                  },
                  path,
                  [&user, pressed, modifiers] {
                      user.activate();
                      user.press(pressed, modifiers);
                      if (pressed == Qt::Key_P)
                          user.fillDialog({});
                  }};
}

std::vector<Action> actionsOn(test::Driver& user, const Subject& subject) {
    Workspace& workspace = user.workspace;
    const auto key = [&user](Qt::Key pressed, Qt::KeyboardModifiers modifiers = {}) {
        return [&user, pressed, modifiers] { QTest::keyClick(user.pane(Side::After), pressed, modifiers); };
    };
    const auto trigger = [&user](const char* name) {
        return [&user, name] { user.find<QAction>(name)->trigger(); };
    };
    const auto middle = [&workspace] {
        return static_cast<int>(workspace.presenter.comparison()->snapshots.after.blocks.size() / 2);
    };
    const auto control = Qt::ControlModifier;
    return {
        {"Open the file, to the last step of every function",
         [&] { workspace.session.open(subject.path, {}, subject.function.toStdString()); }},
        {"Next step", key(Qt::Key_Right)},
        {"Last step", key(Qt::Key_End)},
        {"Go to a pass", [&workspace] { workspace.cursor.goTo("structurizecfg"); }},
        {"Show all code", key(Qt::Key_3)},
        {"Fit both graphs, as an overview", key(Qt::Key_0)},
        {"Unfold all", key(Qt::Key_U)},
        {"Draw regions", trigger("region")},
        {"Zoom back", key(Qt::Key_0, control), {}, trigger("region")},
        {"Select a block, and explain it",
         [&workspace, middle] { workspace.selection.select(Side::After, middle()); }},
        {"Next change", key(Qt::Key_N)},
        {"Fold", key(Qt::Key_Z)},
        {"Fold all that did not change", key(Qt::Key_C)},
        {"Search the instructions",
         [&user] { user.find<QLineEdit>("search")->setText("xor i"); },
         {},
         [&user] { user.press(Qt::Key_U); }},
        {"List unchanged passes",
         [&user] { user.find<QCheckBox>("showUnchanged")->click(); },
         {},
         [&user] {
             user.find<QLineEdit>("search")->clear();
             user.press(Qt::Key_1);
         }},
        {"Switch to the dark palette", trigger("appearanceDark")},
        {"Run a wave", key(Qt::Key_W)},
        {"Next block of the wave", key(Qt::Key_Period)},
        {"Profile", key(Qt::Key_P)},
        {"List the profile's claims",
         [&user] { user.find<QTabBar>("costTopics")->setCurrentIndex(static_cast<int>(CostTopic::Claims)); }},
        {"Presentation mode", key(Qt::Key_F11), {}, [&workspace] { workspace.profiling.setOn(false); }},
        {"Check the function",
         key(Qt::Key_F7),
         {},
         [&user] {
             user.press(Qt::Key_F11);
             user.press(Qt::Key_W);
         }},
        {"Check all functions", key(Qt::Key_F7, Qt::ShiftModifier)},
        exporting(user, "Export the picture as SVG", Qt::Key_E, control, "action.svg"),
        exporting(user, "Export the picture as PNG", Qt::Key_E, control, "action.png"),
        exporting(user, "Export the report", Qt::Key_E, control | Qt::ShiftModifier, "action.html"),
        {"Keep the view as a slide", key(Qt::Key_S), {}, [&user] { user.activate(); }},
        exporting(user, "Save the workspace", Qt::Key_S, control | Qt::AltModifier, "action.lanescope"),
        {"Open the workspace, with its check of all functions",
         [&user] { user.window->workspaces().open(test::scratchPath("action.lanescope")); }},
        {"Switch to the layout for reviewing",
         key(Qt::Key_5, Qt::AltModifier),
         {},
         [&user] { user.activate(); }},
        {"Open the source",
         key(Qt::Key_E),
         {},
         [&user] {
             user.activate();
             user.press(Qt::Key_1, Qt::AltModifier);
             user.workspace.deck.load({}, false);
             user.click("showUnchanged");
         }},
        {"Type in the source, to the last step",
         [&user] { QTest::keyClick(user.find<QWidget>("editor"), Qt::Key_Return); }},
        exporting(user, "Export every listed step as slides", Qt::Key_P, control | Qt::ShiftModifier,
                  "action.pdf"),
        {"Compare -O1 with -O2",
         [&workspace] {
             workspace.comparing.start(
                 {{workspace.session.path(), workspace.session.path()}, {{.optLevel = 1}, {}}});
         }},
        {"Change the processor",
         [&workspace] { workspace.session.setOptions({.processor = "gfx1100"}); },
         {},
         [&workspace] { workspace.comparing.stop(); }},
    };
}

} // namespace

Table measureActions(const QString& real) {
    QStringList headings{"Action"};
    QList<QStringList> rows;
    for (const Subject& subject : threeSizes(real)) {
        headings << subject.label;
        test::Driver user;
        user.workspace.options.setGlides(false);
        for (int index = 0; const Action& action : actionsOn(user, subject)) {
            const Cost cost = costOf(user, action);
            (index < rows.size() ? rows[index] : rows.emplace_back(action.label))
                << duration(cost.whole) + ", " + duration(cost.stall) +
                       (cost.stall > longestStall ? " **missed**" : "");
            ++index;
        }
    }
    Table table(headings);
    for (const QStringList& row : rows)
        table.add(row);
    return table;
}

} // namespace lanescope::bench
