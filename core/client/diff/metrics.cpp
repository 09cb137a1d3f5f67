#include "core/client/diff/metrics.h"

#include "core/model/code_text.h"
#include "core/model/hash.h"

#include <cmath>

namespace lanescope {
namespace {

enum Metric : std::uint8_t {
    Blocks,
    FlowBlocks,
    Phis,
    LiveOuts,
    Instructions,
    Sgprs,
    Vgprs,
    Occupancy,
    Utilisation
};

void readAssembly(std::string_view assembly, Metrics& metrics) {
    Hash hash;
    Hash branches;
    int instructions = 0;
    for (std::string_view code = assembly.substr(0, assembly.find("\n.Lfunc_end")); !code.empty();) {
        const std::string_view line = code.substr(0, code.find('\n'));
        code.remove_prefix(std::min(line.size() + 1, code.size()));
        if (line.starts_with(".LBB"))
            hash.add(instructions);
        if (line.starts_with(".LBB") || line.starts_with("; %bb."))
            branches.add(0);
        if (line.size() < 2 || line[0] != '\t' || line[1] < 'a' || line[1] > 'z')
            continue;
        ++instructions;
        const std::string_view instruction = line.substr(0, line.find(" ;"));
        const std::size_t label = instruction.find(".LBB");
        hash.add(instruction.substr(0, label));
        if (label != std::string_view::npos) {
            hash.add(instruction.substr(instruction.rfind('_')));
            branches.add(instruction.substr(instruction.rfind('_')));
        }
    }
    metrics.codeHash = hash.value();
    metrics.branchHash = branches.value();
    metrics.values[Instructions] = instructions;
}

} // namespace

std::span<const MetricInfo, metricCount> allMetrics() {
    static constexpr MetricInfo all[] = {
        {"blocks", "Blocks", "In the last IR"},
        {"flow_blocks", "Flow blocks", "In the last IR"},
        {"phis", "Phis", "In the last IR"},
        {"live_outs", "Live out of loops",
         "Values of the last IR that are used outside the cycle which defines them"},
        {"instructions", "Instructions", "In the assembly; without any, in the last step"},
        {"sgprs", "SGPRs", "Scalar registers"},
        {"vgprs", "VGPRs", "Vector registers"},
        {"occupancy", "Occupancy", "Waves that fit on one SIMD", true},
        {"lane_utilisation", "Lane utilisation", "Of one wave through the last IR, on the same input", true,
         "%"}};
    return all;
}

Metrics Metrics::of(const FunctionTrace& function, std::string_view assembly) {
    Metrics metrics;
    if (function.stepCount() == 0)
        return metrics;
    const int last = function.lastIrStep() == none ? function.stepCount() - 1 : function.lastIrStep();
    const Counts& counts = function.stateAfter(last).counts;
    metrics.values = {counts.blocks, counts.flowBlocks, counts.phis, std::nullopt, counts.instructions};
    if (function.stateAfter(last).level == Level::Assembly)
        metrics.values[FlowBlocks] = metrics.values[Phis] = std::nullopt;
    if (const auto& measured = function.measured()) {
        metrics.values[LiveOuts] = measured->liveOuts;
        if (measured->utilisation)
            metrics.values[Utilisation] = std::lround(100 * *measured->utilisation);
    }
    if (const auto& resources = function.resources()) {
        metrics.values[Sgprs] = resources->sgprs;
        metrics.values[Vgprs] = resources->vgprs;
        metrics.values[Occupancy] = resources->occupancy;
    }
    if (!assembly.empty())
        readAssembly(assembly, metrics);
    return metrics;
}

int Metrics::instructions() const {
    return values[Instructions].value_or(0);
}

bool Metrics::hasBlocksOf(const Metrics& other) const {
    return values[Blocks] == other.values[Blocks] && values[FlowBlocks] == other.values[FlowBlocks];
}

std::string Metrics::text(std::size_t metric) const {
    return values[metric] ? std::to_string(*values[metric]) + allMetrics()[metric].unit : "–";
}

std::string describeChange(const Metrics& before, const Metrics& after, std::size_t metric) {
    return before.values[metric] == after.values[metric] ? after.text(metric)
                                                         : before.text(metric) + " → " + after.text(metric);
}

double lossIn(const Metrics& before, const Metrics& after, std::size_t metric) {
    if (!before.values[metric] || !after.values[metric])
        return 0;
    const double growth =
        (*after.values[metric] - *before.values[metric]) / std::max(1.0, 1.0 * *before.values[metric]);
    return allMetrics()[metric].moreIsBetter ? -growth : growth;
}

} // namespace lanescope
