// lanescope: the window, and the commands that need none.
#include "app/commands/commands.h"
#include "app/window/appearance.h"
#include "app/window/examples.h"
#include "app/window/main_window.h"

#include <QApplication>
#include <QLoggingCategory>
#include <QScreen>

namespace lanescope {
namespace {

ExitCode runWindow(const Invocation& invocation, int& argc, char** argv) {
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                            qEnvironmentVariableIsEmpty))
        return complain(
            "there is no display to open a window on\nThe commands in 'lanescope --help' need none.");
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("lanescope");
    QApplication::setApplicationName("lanescope");
    QApplication::setApplicationVersion(LANESCOPE_VERSION);

    // The engine works while the window is being built.
    Workspace workspace;
    workspace.session.setTimeLimit(invocation.limit);
    const auto examples = bundledExamples();
    if (!invocation.path.isEmpty() || !examples.empty())
        workspace.session.open(invocation.path.isEmpty() ? examples.front().path : invocation.path,
                               invocation.options, invocation.function);
    workspace.cursor.goTo(invocation.step);
    workspace.cursor.pin(Side::Before, invocation.before);

    setUpStyle();
    MainWindow window(workspace, QSize(1560, 980).boundedTo(QApplication::primaryScreen()->availableSize()));
    window.show();
    QApplication::exec();
    return ExitCode::Done;
}

ExitCode runCommand(const Invocation& invocation, int& argc, char** argv) {
    std::unique_ptr<QCoreApplication> application;
    if (needsFonts(invocation)) {
        // The minimal platform has no fonts. The offscreen one has, and would complain of a missing session.
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qputenv("QT_QPA_PLATFORMTHEME", "none");
        QLoggingCategory::setFilterRules("default.warning=false");
        application = std::make_unique<QGuiApplication>(argc, argv);
    } else {
        application = std::make_unique<QCoreApplication>(argc, argv);
    }
    switch (invocation.command) {
    case Invocation::Command::Steps: return runSteps(invocation);
    case Invocation::Command::Show: return runShow(invocation);
    default: return runRender(invocation);
    }
}

ExitCode run(int argc, char** argv) {
    QStringList arguments;
    for (const char* argument : std::span(argv, argc))
        arguments << QString::fromLocal8Bit(argument);
    const auto parsed = parseArguments(arguments);
    if (const auto* code = std::get_if<ExitCode>(&parsed))
        return *code;
    const auto& invocation = *std::get_if<Invocation>(&parsed);
    int onlyTheName = 1; // Qt has options of its own, which ours must not be taken for
    return (invocation.command == Invocation::Command::Window ? runWindow : runCommand)(invocation,
                                                                                        onlyTheName, argv);
}

} // namespace
} // namespace lanescope

int main(int argc, char** argv) {
    std::ios::sync_with_stdio(false);
    return static_cast<int>(lanescope::run(argc, argv));
}
