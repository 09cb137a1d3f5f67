#include "app/commands/commands.h"
#include "app/commands/json_output.h"
#include "app/commands/profile_output.h"
#include "app/commands/recorded_run.h"
#include "core/client/session/source_file.h"
#include "core/model/step_selector.h"

namespace lanescope {

ExitCode runProfile(const Invocation& invocation) {
    auto read = readSource(invocation.path);
    if (auto* failure = std::get_if<Failure>(&read)) {
        const Recording refused(std::move(*failure));
        if (invocation.json)
            printJson({}, refused.trace());
        return conclude(refused);
    }
    const Source& source = std::get<Source>(read);
    auto run = profile(invocation, source,
                       invocation.step.empty() ? std::string(assemblyStepName) : invocation.step);
    // MIR, and a pipeline of the user's own, end before the assembly.
    if (const Trace& trace = run->recording().trace(); invocation.step.empty() && !run->report(Side::After) &&
                                                       trace.opened() && trace.failure() &&
                                                       trace.failure()->kind == Failure::Kind::BadInput)
        if (const FunctionTrace& function = trace.function(trace.opened()->chosen);
            function.stepCount() > 0 && !function.isComplete())
            run = profile(invocation, source, trace.selectorOf(function, function.stepCount() - 1));

    const CostReport* report = run->report(Side::After).get();
    if (invocation.json)
        printJson(report ? toJson(*report) : QJsonObject(), run->recording().trace());
    else if (report)
        printProfile(*report, SourceLines(source));
    if (const ExitCode code = conclude(run->recording()); code != ExitCode::Done)
        return code;
    return report ? exitCodeOf(report->profile->ending) : reportError(run->errorText(), ExitCode::Undecided);
}

} // namespace lanescope
