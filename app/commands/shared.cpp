#include "app/commands/shared.h"

#include "core/client/source_file.h"
#include "core/model/wording.h"

#include <QJsonDocument>

#include <iostream>

namespace lanescope {
namespace {

QString nameOf(Failure::Kind kind) {
    switch (kind) {
    case Failure::Kind::BadInput: return "bad-input";
    case Failure::Kind::Error: return "error";
    case Failure::Kind::Crash: return "crash";
    case Failure::Kind::Timeout: return "timeout";
    case Failure::Kind::Cancelled: return "cancelled";
    }
    return {};
}

QJsonObject toJson(const Failure& failure, const Trace& trace) {
    QJsonObject object{{"kind", nameOf(failure.kind)}, {"message", toQt(failure.message)}};
    if (failure.kind != Failure::Kind::BadInput && failure.during.phase != Progress::Phase::Loading) {
        object["pass"] = toQt(trace.pass(failure.during.pass).name);
        if (failure.during.function)
            object["function"] = toQt(trace.function(*failure.during.function).info().name);
    }
    if (const auto& at = failure.location) {
        object["file"] = toQt(at->path);
        object["line"] = at->line;
        object["column"] = at->column;
    }
    return object;
}

} // namespace

std::unique_ptr<Recording> record(const Invocation& invocation, Capture capture,
                                  std::vector<std::string> steps, bool oneFunction) {
    auto source = readSource(invocation.path);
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

ExitCode conclude(const Recording& recording) {
    std::cout.flush();
    const Trace& trace = recording.trace();
    if (trace.opened())
        for (const std::string& note : trace.opened()->notes)
            complain("note: " + note);
    const auto& failure = trace.failure();
    if (!failure) {
        std::cerr << recording.log().toStdString();
        return std::cout ? ExitCode::Done : complain("cannot write to standard output");
    }
    return complain(describe(trace, *failure),
                    failure->kind == Failure::Kind::BadInput ? ExitCode::BadInput : ExitCode::Found);
}

Style styleOf(const Invocation& invocation) {
    Style style{{invocation.dark ? &Theme::dark() : &Theme::light()},
                invocation.detail == "instructions"   ? Detail::Instructions
                : invocation.detail == "control-flow" ? Detail::ControlFlow
                                                      : Detail::Names,
                invocation.onlyChanged,
                invocation.graphChanges};
    style.look.highlights.set(Highlight::Region, invocation.regions);
    return style;
}

void printJson(QJsonObject document) {
    document["format"] = 1;
    const QByteArray text = QJsonDocument(document).toJson(QJsonDocument::Compact);
    std::cout.write(text.data(), text.size()) << '\n';
}

void printJson(QJsonObject document, const Trace& trace) {
    if (const auto& opened = trace.opened()) {
        document["llvm"] = toQt(opened->llvmVersion);
        document["uniformity_by"] = toQt(opened->analysisVersion);
        document["triple"] = toQt(opened->triple);
        document["processor"] = toQt(opened->processor);
    }
    if (trace.failure())
        document["failure"] = toJson(*trace.failure(), trace);
    printJson(std::move(document));
}

} // namespace lanescope
