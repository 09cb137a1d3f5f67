#include "app/commands/recorded_run.h"

#include "core/client/session/qt_text.h"
#include "core/client/session/source_file.h"
#include "core/model/failure_wording.h"
#include "core/model/wording.h"

#include <iostream>

namespace lanescope {

std::unique_ptr<Recording> record(const Invocation& invocation, Capture capture,
                                  std::vector<std::string> steps, bool oneFunction) {
    return record(invocation, readSource(invocation.path), capture, std::move(steps), oneFunction);
}

std::unique_ptr<Recording> record(const Invocation& invocation, std::variant<Source, Failure> source,
                                  Capture capture, std::vector<std::string> steps, bool oneFunction) {
    if (auto* failure = std::get_if<Failure>(&source))
        return std::make_unique<Recording>(std::move(*failure));
    auto recording = std::make_unique<Recording>(
        Request{.source = std::get<Source>(std::move(source)),
                .options = invocation.options,
                .function = invocation.function,
                .scope = oneFunction || !invocation.function.empty() ? Scope::Function : Scope::Module,
                .capture = capture,
                .steps = std::move(steps),
                .job = invocation.command == Invocation::Command::Run ? Job::Run : Job::Record,
                .input = invocation.input},
        invocation.limit);
    recording->wait();
    return recording;
}

std::unique_ptr<ProfileRun> profile(const Invocation& invocation, const Source& source,
                                    const std::string& step) {
    auto run = std::make_unique<ProfileRun>(std::nullopt,
                                            Request{.source = source,
                                                    .options = invocation.options,
                                                    .function = invocation.function,
                                                    .steps = {step},
                                                    .input = invocation.input,
                                                    .choosesInput = !invocation.hasSeed},
                                            invocation.limit);
    run->wait();
    return run;
}

ExitCode exitCodeOf(Ending ending) {
    if (ending == Ending::Unsupported)
        return ExitCode::Undecided;
    return ending == Ending::Finished ? ExitCode::Done : ExitCode::Found;
}

ExitCode conclude(const Recording& recording) {
    std::cout.flush();
    const Trace& trace = recording.trace();
    const auto preparation = EnginePreparation::of(trace.opened() ? trace.opened()->options : Options());
    const QStringList notesOfEngine = preparation->engine() ? preparation->engine()->notes : QStringList();
    if (trace.opened())
        for (const std::string& note : trace.opened()->notes)
            if (!notesOfEngine.contains(toQt(note))) // which were given when it was prepared
                reportError("note: " + note);
    const auto& failure = trace.failure();
    if (!failure) {
        std::cerr << recording.log().toStdString();
        return std::cout ? ExitCode::Done : reportError("cannot write to standard output");
    }
    if (failure->kind == Failure::Kind::Killed)
        return reportError(describe(trace, *failure), ExitCode::Undecided);
    return reportError(describe(trace, *failure),
                       failure->kind == Failure::Kind::BadInput ? ExitCode::BadInput : ExitCode::Found);
}

} // namespace lanescope
