#include "app/commands/reduce.h"

#include "app/commands/commands.h"
#include "app/commands/fault_report.h"
#include "app/commands/json_output.h"
#include "app/commands/progress_line.h"
#include "app/commands/verdict_output.h"
#include "core/client/session/source_file.h"

#include <QDir>

#include <iostream>

namespace lanescope {

std::expected<Reduced, ReductionError> reduceWithProgress(const Request& request, TimeLimit limit,
                                                          const std::string& key) {
    Reduction reduction(request, limit, key);
    ProgressLine progress;
    QObject::connect(&reduction, &Reduction::progressed,
                     [&](const std::string& status) { progress.show(status); });
    reduction.wait();
    return reduction.result();
}

ExitCode runReduce(const Invocation& invocation) {
    if (invocation.output.isEmpty())
        return reportError("reduce needs a file to write: -o OUT.ll");
    const QFileInfo output(invocation.output);
    // Better said now than after minutes of work.
    if (!output.dir().exists() || output.isDir())
        return reportError("cannot write " + invocation.output.toStdString() +
                           (output.isDir() ? ": it is a folder" : ": there is no such folder"));
    if (const QDir report(invocation.reportFolder);
        !invocation.reportFolder.isEmpty() && (!report.mkpath(".") || !report.isEmpty()))
        return reportError("--report needs a new or empty folder, which " +
                           invocation.reportFolder.toStdString() + " is not");
    auto source = readSource(invocation.path);
    if (const auto* failure = std::get_if<Failure>(&source))
        return reportError(failure->message);

    const auto reduced = reduceWithProgress({.source = std::get<Source>(std::move(source)),
                                             .options = invocation.options,
                                             .function = invocation.function,
                                             .input = invocation.input},
                                            invocation.limit, invocation.expected);
    if (!reduced)
        return reportError(reduced.error().message,
                           reduced.error().isBadInput ? ExitCode::BadInput : ExitCode::Undecided);
    if (!saveOrReport(invocation.output, reduced->test) ||
        (!invocation.reportFolder.isEmpty() && !writeFaultReport(invocation, *reduced)))
        return ExitCode::BadInput;
    if (invocation.json)
        printJson({{"output", invocation.output}, {"finding", toJson(reduced->finding)}});
    else
        printVerdict(std::cout, invocation.output.toStdString(), {.findings = {reduced->finding}});
    return ExitCode::Done;
}

} // namespace lanescope
