#include "app/window/compile_menu.h"

#include "app/window/actions.h"
#include "app/window/compare_dialog.h"
#include "app/window/patch_dialog.h"
#include "app/window/settings_dialog.h"

namespace lanescope {
namespace {

void addOptionToggles(QMenu& menu, Session& session) {
    QAction* variables =
        addAction(menu, "sourceVariables", "Name the source's &variables", {}, [&session](bool on) {
            Options options = session.options();
            std::erase(options.clangFlags, "-g");
            if (on)
                options.clangFlags.emplace_back("-g");
            session.setOptions(options);
        });
    QAction* registers = addAction(menu, "liveRegisters", "Count &live registers", {}, [&session](bool on) {
        Options options = session.options();
        options.countsLiveRegisters = on;
        session.setOptions(options);
    });
    variables->setCheckable(true);
    registers->setCheckable(true);
    QObject::connect(&menu, &QMenu::aboutToShow, &menu, [&session, variables, registers] {
        variables->setEnabled(session.source().needsClang());
        variables->setChecked(std::ranges::contains(session.options().clangFlags, "-g"));
        registers->setChecked(session.options().countsLiveRegisters);
    });
}

} // namespace

QAction* fillCompileMenu(QMenu& menu, Workspace& workspace, FileActions& files) {
    QWidget* window = menu.parentWidget()->window();
    Session& session = workspace.session;
    Comparing& comparing = workspace.comparing;
    addAction(menu, "settings", "&Settings…", {Qt::CTRL | Qt::Key_Comma},
              [&session, window] { showSettings(session, window); });
    addOptionToggles(menu, session);
    menu.addSeparator();
    addAction(menu, "compare", "C&ompare…", {Qt::CTRL | Qt::Key_D}, [&, window] {
        askWhatToCompare(comparing.isOn() ? comparing.spec()
                                          : ComparisonSpec{{session.path(), session.path()},
                                                           {session.options(), session.options()}},
                         window, [&files](const ComparisonSpec& spec) { files.compare(spec); });
    });
    QAction* keep =
        addAction(menu, "keepBaseline", "&Keep this text as the baseline", {Qt::CTRL | Qt::Key_B}, [&] {
            workspace.document.flush();
            comparing.setInput(workspace.wave.input());
            comparing.start({{session.path(), session.path()},
                             {session.options(), session.options()},
                             std::make_shared<const Source>(session.source())});
        });
    keep->setToolTip("Then edit it, and see what that changes and gains (Ctrl+B)");
    keep->setEnabled(false);
    QObject::connect(&session, &Session::updated, keep, [&workspace, keep] {
        keep->setEnabled(workspace.session.steps().function && workspace.document.whyNotEditable().isEmpty());
    });
    addAction(menu, "reviewPatch", "&Review a patch…", {Qt::CTRL | Qt::SHIFT | Qt::Key_R}, [&, window] {
        askForPatch(session.options(), window, [&](const Options& patched) {
            Options baseline = patched;
            baseline.isUnpatched = true;
            comparing.stop();
            session.setOptions(patched);
            if (!patched.llvmSource.empty() && session.recording())
                comparing.start({{session.path(), session.path()}, {baseline, patched}});
        });
    });
    QAction* stop = addAction(menu, "stopComparing", "Sto&p comparing", {Qt::CTRL | Qt::SHIFT | Qt::Key_D},
                              [&] { comparing.stop(); });
    stop->setEnabled(false);
    QObject::connect(&comparing, &Comparing::changed, stop,
                     [&comparing, stop] { stop->setEnabled(comparing.isOn()); });
    menu.addSeparator();
    QAction* cancel =
        addAction(menu, "cancel", "&Cancel", {Qt::CTRL | Qt::Key_Period}, [&session] { session.cancel(); });
    cancel->setEnabled(false);
    QObject::connect(&session, &Session::updated, cancel,
                     [&session, cancel] { cancel->setEnabled(session.recording()->isRunning()); });
    return cancel;
}

} // namespace lanescope
