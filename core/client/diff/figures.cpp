#include "core/client/diff/figures.h"

#include "core/model/code_text.h"
#include "core/model/hash.h"

#include <charconv>
#include <cmath>

namespace lanescope {
namespace {

enum Figure : std::uint8_t {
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

/// Nothing where llc leaves it to the assembler, as it does for a function with calls.
std::optional<int> numberBehind(std::string_view label, std::string_view assembly) {
    const std::size_t at = assembly.find(label);
    if (at == std::string_view::npos)
        return std::nullopt;
    int number = 0;
    const auto [end, error] = std::from_chars(assembly.data() + at + label.size(), assembly.end(), number);
    return error == std::errc() && end != assembly.end() && *end == '\n' ? std::optional(number)
                                                                         : std::nullopt;
}

void readAssembly(std::string_view assembly, Figures& figures) {
    Hash hash;
    int instructions = 0;
    for (std::string_view code = assembly.substr(0, assembly.find("\n.Lfunc_end")); !code.empty();) {
        const std::string_view line = code.substr(0, code.find('\n'));
        code.remove_prefix(std::min(line.size() + 1, code.size()));
        if (line.starts_with(".LBB"))
            hash.add(instructions);
        if (line.size() < 2 || line[0] != '\t' || line[1] < 'a' || line[1] > 'z')
            continue;
        ++instructions;
        const std::string_view instruction = line.substr(0, line.find(" ;"));
        const std::size_t label = instruction.find(".LBB");
        hash.add(instruction.substr(0, label));
        if (label != std::string_view::npos)
            hash.add(instruction.substr(instruction.rfind('_')));
    }
    figures.codeHash = hash.value();
    figures.values[Instructions] = instructions;
    figures.values[Sgprs] = numberBehind("NumSgprs: ", assembly);
    figures.values[Vgprs] = numberBehind("; NumVgprs: ", assembly);
    figures.values[Occupancy] = numberBehind("; Occupancy: ", assembly);
}

} // namespace

std::span<const FigureInfo, figureCount> allFigures() {
    static constexpr FigureInfo all[] = {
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

Figures Figures::of(const FunctionTrace& function, std::string_view assembly) {
    Figures figures;
    if (function.stepCount() == 0)
        return figures;
    const int last = function.lastIrStep() == none ? function.stepCount() - 1 : function.lastIrStep();
    const Tally& tally = function.stateAfter(last).tally;
    figures.values = {tally.blocks, tally.flowBlocks, tally.phis, std::nullopt, tally.instructions};
    if (const auto& measured = function.measured()) {
        figures.values[LiveOuts] = measured->liveOuts;
        if (measured->utilisation)
            figures.values[Utilisation] = std::lround(100 * *measured->utilisation);
    }
    if (!assembly.empty())
        readAssembly(assembly, figures);
    return figures;
}

bool Figures::hasBlocksOf(const Figures& other) const {
    return values[Blocks] == other.values[Blocks] && values[FlowBlocks] == other.values[FlowBlocks];
}

std::string Figures::text(std::size_t figure) const {
    return values[figure] ? std::to_string(*values[figure]) + allFigures()[figure].unit : "–";
}

std::string describeChange(const Figures& before, const Figures& after, std::size_t figure) {
    return before.values[figure] == after.values[figure] ? after.text(figure)
                                                         : before.text(figure) + " → " + after.text(figure);
}

double lossIn(const Figures& before, const Figures& after, std::size_t figure) {
    if (!before.values[figure] || !after.values[figure])
        return 0;
    const double growth =
        (*after.values[figure] - *before.values[figure]) / std::max(1.0, 1.0 * *before.values[figure]);
    return allFigures()[figure].moreIsBetter ? -growth : growth;
}

} // namespace lanescope
