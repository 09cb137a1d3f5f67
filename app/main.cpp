// lanescope: the window, and the commands that need none.
#include "app/commands/commands.h"
#include "app/window/run_window.h"

#include <QGuiApplication>
#include <QLoggingCategory>

#include <ios>
#include <span>

namespace lanescope {
namespace {

ExitCode runCommand(const Invocation& invocation, int& argc, char** argv) {
    std::unique_ptr<QCoreApplication> application;
    if (needsFonts(invocation)) {
        // The minimal platform has no fonts. The offscreen one has, and would warn of a missing session.
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qputenv("QT_QPA_PLATFORMTHEME", "none");
        QLoggingCategory::setFilterRules("default.warning=false");
        application = std::make_unique<QGuiApplication>(argc, argv);
    } else {
        application = std::make_unique<QCoreApplication>(argc, argv);
    }
    if (!prepareEngines(invocation))
        return ExitCode::BadInput;
    switch (invocation.command) {
    case Invocation::Command::BuildEngine: return runBuildEngine(invocation);
    case Invocation::Command::Steps: return runSteps(invocation);
    case Invocation::Command::Show: return runShow(invocation);
    case Invocation::Command::Run: return runWave(invocation);
    case Invocation::Command::Profile: return runProfile(invocation);
    case Invocation::Command::Check: return runCheck(invocation);
    case Invocation::Command::Reduce: return runReduce(invocation);
    case Invocation::Command::Hunt: return runHunt(invocation);
    case Invocation::Command::Compare: return runCompare(invocation);
    case Invocation::Command::Explain: return runExplain(invocation);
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
    const ExitCode code = (invocation.command == Invocation::Command::Window ? runWindow : runCommand)(
        invocation, onlyTheName, argv);
    return invocation.bisects && code > ExitCode::Found ? ExitCode::Skip : code;
}

} // namespace
} // namespace lanescope

int main(int argc, char** argv) {
    std::ios::sync_with_stdio(false);
    return static_cast<int>(lanescope::run(argc, argv));
}
