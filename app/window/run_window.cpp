#include "app/window/run_window.h"

#include "app/commands/workspace_input.h"
#include "app/window/appearance.h"
#include "app/window/examples.h"
#include "app/window/recovery.h"
#include "app/window/workspace_actions.h"

#include <QApplication>
#include <QScreen>
#include <QStandardPaths>

namespace lanescope {

ExitCode runWindow(const Invocation& invocation, int& argc, char** argv) {
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                            qEnvironmentVariableIsEmpty))
        return reportError(
            "there is no display to open a window on\nThe commands in 'lanescope --help' need none.");
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("lanescope");
    QApplication::setApplicationName("lanescope");

    QApplication::setDesktopFileName("lanescope");

    // The engine works while the window is being built.
    Workspace workspace;
    workspace.session.setTimeLimit(invocation.limit);
    const auto examples = bundledExamples();
    Options options = invocation.options;
    if (options.clang.empty())
        options.clang = QSettings().value("clang").toString().toStdString();
    if (!invocation.spec && !invocation.workspace && (!invocation.path.isEmpty() || !examples.empty()))
        workspace.session.open(invocation.path.isEmpty() ? examples.front().path : invocation.path, options,
                               invocation.function);
    workspace.cursor.goTo(invocation.step);
    workspace.cursor.pin(Side::Before, invocation.before);
    workspace.wave.setInput(invocation.input);
    workspace.wave.setOn(invocation.hasInput);

    workspace.profiling.setOn(invocation.profiles);
    setUpStyle();
    const QSize titleBar(0, 40);
    MainWindow window(workspace,
                      QSize(1560, 980).boundedTo(QApplication::primaryScreen()->availableSize() - titleBar));
    window.show();
    new Recovery(window, workspace,
                 QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) +
                     "/lanescope/recovery");
    if (invocation.path.isEmpty())
        window.greet();
    workspace.comparing.setInput(invocation.input);
    if (invocation.workspace)
        window.workspaces().load(
            {viewOf(invocation, invocation.workspace->view), invocation.workspace->slides},
            invocation.inputAt(0).workspace,
            invocation.isTrusted ? std::nullopt : std::optional(invocation.givenOptions));
    else if (invocation.spec && QFileInfo(invocation.path).isDir())
        workspace.folder.start(*invocation.spec, invocation.input, invocation.limit);
    else if (invocation.spec)
        workspace.comparing.start(*invocation.spec, invocation.function);
    QApplication::exec();
    return ExitCode::Done;
}

} // namespace lanescope
