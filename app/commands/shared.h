// What all commands share: running the engine to its end, and reporting how that went.
#pragma once

#include "app/commands/invocation.h"
#include "views/export/report.h"

#include <QJsonObject>

namespace lanescope {

/// Records the invocation's file. Without `oneFunction`, every function is covered unless one was named.
std::unique_ptr<Recording> record(const Invocation& invocation, Capture capture,
                                  std::vector<std::string> steps = {}, bool oneFunction = false);

/// Writes LLVM's warnings, and the failure if there is one, to standard error.
ExitCode conclude(const Recording& recording);

Style styleOf(const Invocation& invocation);

/// Prints a document, with the format's version added.
void printJson(QJsonObject document);
/// Also adds the target and the failure.
void printJson(QJsonObject document, const Trace& trace);

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text);
}

} // namespace lanescope
