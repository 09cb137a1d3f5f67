#include "app/commands/commands.h"
#include "app/commands/json_output.h"
#include "app/commands/profile_output.h"
#include "app/commands/recorded_run.h"
#include "core/model/step_selector.h"
#include "core/model/wording.h"

#include <QJsonArray>

#include <format>
#include <iomanip>
#include <iostream>

namespace lanescope {
namespace {

bool isListed(const Invocation& invocation, const FunctionTrace& function, int step) {
    return !invocation.onlyChanged || step == 0 || function.changed(step) ||
           function.steps()[step].status == StepStatus::Unseen;
}

/// "   12   +3".
std::string figureAt(const Quantity& quantity, const FunctionTrace& function, int step) {
    const std::optional<int> figure = quantity.after(function, step);
    const int change = quantity.changeAt(function, step);
    return std::format("{:>6} {:>6}  ", figure ? std::to_string(*figure) : "",
                       change == 0 ? "" : std::format("{:+}", change));
}

void printEnd(const Invocation& invocation, const Trace& trace, const FunctionTrace& function) {
    if (const auto& resources = function.resources(); resources && !describeUse(*resources).empty())
        std::cout << "It takes " << describeUse(*resources) << (resources->occupancy ? "; " : "")
                  << describeOccupancy(*resources) << ".\n";
    if (const Quantity* followed = invocation.followed)
        if (const int worst = followed->worstStep(function); worst != none)
            std::cout << std::format("{}: the worst step is {}, with {:+}.\n", followed->name,
                                     trace.selectorOf(function, worst), followed->changeAt(function, worst));
}

void printText(const Invocation& invocation, const Trace& trace, const FunctionTrace& function) {
    const FunctionInfo& info = function.info();
    std::cout << (info.isKernel ? "kernel " : "function ") << info.name
              << (info.demangled == info.name ? "" : "  " + info.demangled) << '\n';
    std::map<std::string_view, int> runs;
    for (int step = 0; step < function.stepCount(); ++step) {
        const std::string& pass = trace.pass(function, step).name;
        const int run = ++runs[pass];
        if (!isListed(invocation, function, step))
            continue;
        const std::string summary = joined(summarize(function, step));
        std::cout << std::right << std::setw(5) << step << "  " << std::left << std::setw(5)
                  << nameOf(function.stateAfter(step).level)
                  << (invocation.followed ? figureAt(*invocation.followed, function, step) : "")
                  << std::setw(summary.empty() ? 0 : 38) << stepName(pass, run)
                  << (summary.empty() ? "" : "  ") << summary << '\n';
    }
    printEnd(invocation, trace, function);
}

QJsonObject toJson(const Invocation& invocation, const Trace& trace, const FunctionTrace& function) {
    QJsonArray steps;
    for (int step = 0; step < function.stepCount(); ++step) {
        if (!isListed(invocation, function, step))
            continue;
        const State& state = function.stateAfter(step);
        steps.append(QJsonObject{
            {"blocks", state.counts.blocks},
            {"phis", state.counts.phis},
            {"instructions", state.counts.instructions},
            {"resources",
             lanescope::toJson(state.level == Level::Assembly ? function.resources() : state.resources)},
            {"changed", function.changed(step)},
            {"changed_graph", function.changedGraph(step)},
            {"level", toQt(nameOf(state.level))},
            {"number", step},
            {"pass", toQt(trace.pass(function, step).name)},
            {"summary", toQt(joined(summarize(function, step)))}});
    }
    const FunctionInfo& info = function.info();
    return {{"name", toQt(info.name)},
            {"demangled", toQt(info.demangled)},
            {"kernel", info.isKernel},
            {"resources", lanescope::toJson(function.resources())},
            {"steps", steps}};
}

} // namespace

ExitCode runSteps(const Invocation& invocation) {
    const auto recording = record(invocation, Capture::Nothing);
    const Trace& trace = recording->trace();
    QJsonArray functions;
    const char* separator = "";
    for (const FunctionTrace& function : trace.functions()) {
        if (function.stepCount() == 0)
            continue;
        if (invocation.json) {
            functions.append(toJson(invocation, trace, function));
        } else {
            std::cout << std::exchange(separator, "\n");
            printText(invocation, trace, function);
        }
    }
    if (invocation.json)
        printJson({{"functions", functions}}, trace);
    return conclude(*recording);
}

} // namespace lanescope
