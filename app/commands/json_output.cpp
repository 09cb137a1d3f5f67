#include "app/commands/json_output.h"

#include <QJsonDocument>

#include <iostream>

namespace lanescope {
namespace {

QString nameOf(Failure::Kind kind) {
    switch (kind) {
    case Failure::Kind::BadInput: return "bad-input";
    case Failure::Kind::Error: return "error";
    case Failure::Kind::Crash: return "crash";
    case Failure::Kind::Killed: return "killed";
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
