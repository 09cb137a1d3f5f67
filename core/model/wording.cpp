#include "core/model/wording.h"

#include <algorithm>
#include <cmath>

namespace lanescope {

std::string counted(long long count, std::string_view noun) {
    return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
    std::string text;
    for (const std::string& part : parts)
        text.append(&part == parts.data() ? "" : separator).append(part);
    return text;
}

std::string someOf(std::vector<std::string> parts, std::size_t most, std::string_view separator) {
    if (const std::size_t count = parts.size(); count > most) {
        parts.resize(most);
        parts.push_back("and " + std::to_string(count - most) + " more");
    }
    return joined(parts, separator);
}

std::string withCommas(std::uint64_t number) {
    std::string text = std::to_string(number);
    for (auto at = std::ssize(text) - 3; at > 0; at -= 3)
        text.insert(at, ",");
    return text;
}

std::string percent(double share) {
    const long whole = std::lround(100 * share);
    if (whole == 0 && share > 0)
        return "<1%";
    return std::to_string(whole == 100 && share < 1 ? 99 : whole) + '%';
}

std::string sourcePlace(std::string_view file, int line) {
    if (line == 0)
        return {};
    return (file.empty() ? "line " : std::string(file) + ':') + std::to_string(line);
}

std::string sourcePlace(const Snapshot& snapshot, InstructionRef at) {
    return sourcePlace(snapshot.sourceFile, snapshot.lineNear(at));
}

std::vector<std::string> blockNames(const Snapshot& snapshot, const std::vector<int>& blocks) {
    std::vector<std::string> names;
    names.reserve(blocks.size());
    for (const int block : blocks)
        names.push_back(snapshot.blocks[block].name);
    return names;
}

std::string_view nameOf(Level level) {
    switch (level) {
    case Level::Ir: return "ir";
    case Level::Mir: return "mir";
    case Level::Assembly: return "asm";
    }
    return {};
}

std::string_view nameOf(Role role) {
    switch (role) {
    case Role::Original: return "original block";
    case Role::Flow: return "Flow block";
    case Role::IrreducibleGuard: return "irreducible guard";
    case Role::LoopExitGuard: return "loop-exit guard";
    case Role::UnifiedExit: return "unified exit";
    case Role::Added: return "added block";
    }
    return {};
}

std::string_view letterOf(EdgeKind kind) {
    return std::array{"", "T", "F", "", "D"}[std::to_underlying(kind)];
}

std::string_view nameOf(MaskOp op) {
    switch (op) {
    case MaskOp::None: return {};
    case MaskOp::If: return "if";
    case MaskOp::Else: return "else";
    case MaskOp::IfBreak: return "if.break";
    case MaskOp::Loop: return "loop";
    case MaskOp::EndCf: return "end.cf";
    case MaskOp::ExecWrite: return "exec";
    }
    return {};
}

std::vector<std::string> markNames(unsigned flags) {
    std::vector<std::string> names;
    if (flags & Instruction::StructurizerUniform)
        names.emplace_back("structurizecfg.uniform");
    if (flags & Instruction::AmdgpuUniform)
        names.emplace_back("amdgpu.uniform");
    return names;
}

std::string describe(LiveRegisters live) {
    return 's' + std::to_string(live.sgprs) + " v" + std::to_string(live.vgprs) +
           (live.agprs == 0 ? "" : " a" + std::to_string(live.agprs));
}

std::vector<std::string> describe(const Cycle& cycle) {
    std::vector<std::string> words{cycle.isReducible() ? "loop" : "irreducible"};
    if (cycle.assumedDivergent)
        words.emplace_back("assumed divergent");
    if (cycle.divergentExit)
        words.emplace_back("divergent exit");
    return words;
}

std::string SummaryPart::withSign(std::string_view minus) const {
    if (change == 0)
        return text;
    return std::string(change > 0 ? "+" : minus) + text;
}

std::vector<std::string> summarize(const FunctionTrace& function, int step) {
    std::vector<std::string> texts;
    for (const SummaryPart& part : summaryOf(function, step))
        texts.push_back(part.withSign());
    return texts;
}

std::vector<SummaryPart> summaryOf(const FunctionTrace& function, int step) {
    const State& before = function.stateBefore(step);
    const State& after = function.stateAfter(step);
    const Counts& was = before.counts;
    const Counts& is = after.counts;
    if (const StepStatus status = function.steps()[step].status; status != StepStatus::Seen)
        return {{status == StepStatus::Skipped ? "skipped" : "not shown in the log"}};
    if (is.blocks == 0)
        return {{"deleted"}};
    if (step == 0 || before.level != after.level)
        return {{counted(is.blocks, "block")}, {std::to_string(is.instructions) + " instr"}};
    if (!function.changed(step))
        return {};

    using enum SummaryPart::Topic;
    std::vector<SummaryPart> parts;
    const auto note = [&](int change, std::string_view noun, bool takesPlural = false,
                          SummaryPart::Topic topic = Other) {
        const int size = std::abs(change);
        if (change != 0)
            parts.push_back(
                {takesPlural ? counted(size, noun) : std::to_string(size).append(" ").append(noun), topic,
                 change});
    };
    const auto plainBlocks = [](const Counts& t) { return t.blocks - t.flowBlocks - t.guardBlocks; };
    const auto plainInstructions = [](const Counts& t) { return t.instructions - t.phis - t.maskOps; };
    note(is.flowBlocks - was.flowBlocks, "Flow", false, FlowBlocks);
    note(is.guardBlocks - was.guardBlocks, "guard", true, Guards);
    note(plainBlocks(is) - plainBlocks(was), "block", true);
    if (parts.empty() && before.graphHash != after.graphHash)
        parts.emplace_back("rewired");
    else if (parts.empty() && before.orderHash != after.orderHash)
        parts.emplace_back("reordered");
    note(is.maskOps - was.maskOps, "mask op", true);
    note(is.phis - was.phis, "phi");
    note(is.uniformMarks - was.uniformMarks, "uniform", false, UniformMarks);
    note(plainInstructions(is) - plainInstructions(was), "instr");
    if (parts.empty())
        parts.emplace_back("edited");
    return parts;
}

std::string nameOfLlvm(const Opened& opened) {
    if (opened.origin == Opened::Origin::Finished)
        return opened.sourceKind == Source::Kind::Binary ? "binary" : "assembly";
    return opened.origin == Opened::Origin::Log ? "log" : "LLVM " + opened.llvmVersion;
}

std::string describeAnalysis(const Opened& opened) {
    if (opened.origin == Opened::Origin::Finished)
        return "no uniformity";
    if (opened.origin == Opened::Origin::OtherBuild && opened.analysisVersion.empty())
        return "that build prints no uniformity";
    return "uniformity by " + std::string(opened.origin == Opened::Origin::Log ? "the linked " : "") +
           "LLVM " + opened.analysisVersion;
}

} // namespace lanescope
