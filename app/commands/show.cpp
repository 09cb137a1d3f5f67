#include "app/commands/commands.h"
#include "app/commands/json_output.h"
#include "app/commands/recorded_run.h"
#include "app/commands/snapshot_output.h"
#include "core/client/session/llvm_command.h"
#include "core/model/step_selector.h"

#include <QJsonArray>

#include <iostream>

namespace lanescope {

ExitCode runShow(const Invocation& invocation) {
    const std::string wanted = invocation.step.empty() ? std::string(inputStepName) : invocation.step;
    const bool plainAssembly =
        wanted == assemblyStepName && !invocation.json && !invocation.options.countsLiveRegisters;
    const auto recording = record(invocation, plainAssembly ? Capture::Nothing : Capture::Selected, {wanted});
    const Trace& trace = recording->trace();
    if (plainAssembly) {
        std::cout << trace.output().value_or("");
        return conclude(*recording);
    }

    QJsonArray functions;
    const char* separator = "";
    for (const FunctionTrace& function : trace.functions()) {
        const int step = trace.findStep(function, wanted);
        if (step == none || !function.snapshotAfter(step))
            continue;
        const Snapshot snapshot = function.snapshotAfter(step).unpack();
        const QString command = llvmCommand(invocation.path, trace, function, step);
        if (invocation.json) {
            QJsonObject object = toJson(snapshot);
            object["name"] = toQt(function.info().name);
            object["step"] = step;
            object["pass"] = toQt(trace.pass(function, step).name);
            object["command"] = command;
            functions.append(object);
        } else {
            std::cout << std::exchange(separator, "\n") << "; " << function.info().name << " at step " << step
                      << ", " << trace.selectorOf(function, step) << "\n; " << command.toStdString() << '\n';
            printSnapshot(std::cout, snapshot);
        }
    }
    if (invocation.json) {
        QJsonObject document{{"functions", functions}};
        if (wanted == assemblyStepName && trace.output())
            document["assembly"] = toQt(*trace.output());
        printJson(document, trace);
    }
    return conclude(*recording);
}

} // namespace lanescope
