#include "core/model/wording.h"

#include <algorithm>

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

std::string shellWord(std::string_view text) {
    const auto isPlain = [](unsigned char c) {
        return c < 128 &&
               (std::isalnum(c) != 0 || std::string_view("_@%+=:,./-").find(c) != std::string_view::npos);
    };
    if (!text.empty() && std::ranges::all_of(text, isPlain))
        return std::string(text);
    std::string quoted = "'";
    for (const char c : text)
        quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return quoted + '\'';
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

std::vector<std::string> describe(const Cycle& cycle) {
    std::vector<std::string> words{cycle.isReducible() ? "loop" : "irreducible"};
    if (cycle.assumedDivergent)
        words.emplace_back("assumed divergent");
    if (cycle.divergentExit)
        words.emplace_back("divergent exit");
    return words;
}

std::vector<std::string> summarize(const FunctionTrace& function, int step) {
    const State& before = function.stateBefore(step);
    const State& after = function.stateAfter(step);
    const Tally& was = before.tally;
    const Tally& is = after.tally;
    if (const Sight sight = function.steps()[step].sight; sight != Sight::Seen)
        return {sight == Sight::Skipped ? "skipped" : "not shown in the log"};
    if (is.blocks == 0)
        return {"deleted"};
    if (step == 0 || before.level != after.level)
        return {counted(is.blocks, "block"), std::to_string(is.instructions) + " instr"};
    if (!function.changed(step))
        return {};

    std::vector<std::string> parts;
    const auto note = [&](int delta, std::string_view noun, bool takesPlural = false) {
        const int size = std::abs(delta);
        if (delta != 0)
            parts.push_back((delta > 0 ? "+" : "-") + (takesPlural
                                                           ? counted(size, noun)
                                                           : std::to_string(size).append(" ").append(noun)));
    };
    const auto plainBlocks = [](const Tally& t) { return t.blocks - t.flowBlocks - t.guardBlocks; };
    const auto plainInstructions = [](const Tally& t) { return t.instructions - t.phis - t.maskOps; };
    note(is.flowBlocks - was.flowBlocks, "Flow");
    note(is.guardBlocks - was.guardBlocks, "guard", true);
    note(plainBlocks(is) - plainBlocks(was), "block", true);
    if (parts.empty() && before.graphHash != after.graphHash)
        parts.emplace_back("rewired");
    else if (parts.empty() && before.orderHash != after.orderHash)
        parts.emplace_back("reordered");
    note(is.maskOps - was.maskOps, "mask op", true);
    note(is.phis - was.phis, "phi");
    note(is.uniformMarks - was.uniformMarks, "uniform");
    note(plainInstructions(is) - plainInstructions(was), "instr");
    if (parts.empty())
        parts.emplace_back("edited");
    return parts;
}

std::string nameOfLlvm(const Opened& opened) {
    return opened.origin == Opened::Origin::Log ? "log" : "LLVM " + opened.llvmVersion;
}

std::string describeAnalysis(const Opened& opened) {
    if (opened.origin == Opened::Origin::OtherBuild && opened.analysisVersion.empty())
        return "that build prints no uniformity";
    return "uniformity by " + std::string(opened.origin == Opened::Origin::Log ? "the linked " : "") +
           "LLVM " + opened.analysisVersion;
}

std::vector<std::string> optionWords(const Options& options) {
    std::vector<std::string> words;
    const auto add = [&](const char* name, const std::string& value) {
        if (!value.empty())
            words.insert(words.end(), {name, value});
    };
    add("--llvm", options.llvm);
    add("--run", options.runLine == 0 ? "" : std::to_string(options.runLine));
    add("--mtriple", options.triple);
    add("--mcpu", options.processor);
    if (options.hasOptLevel || options.optLevel != Options().optLevel)
        words.push_back("-O" + std::to_string(options.optLevel));
    for (const auto& [isSet, name] : {std::pair(options.globalIsel, "--global-isel"),
                                      {options.skipUniformRegions, "--skip-uniform-regions"},
                                      {options.middleEnd, "--middle-end"},
                                      {options.drawsInvalid, "--draw-invalid"}})
        if (isSet)
            words.emplace_back(name);
    add("--passes", options.passes);
    add("--clang", options.clang);
    for (const auto& [name, values] : {std::pair("--mllvm", &options.llvmOptions),
                                       {"--clang-flag", &options.clangFlags},
                                       {"--order-inside-loop", &options.orderInside}})
        for (const std::string& value : *values)
            add(name, value);
    return words;
}

std::string describe(const Trace& trace, const Failure& failure) {
    const std::string more = details(failure);
    return headline(trace, failure) + (more.empty() ? "" : "\n" + more);
}

std::string describe(const Trace& trace, const Progress& progress) {
    if (progress.phase == Progress::Phase::Loading)
        return "reading the input";
    std::string text = trace.pass(progress.pass).name;
    if (progress.phase == Progress::Phase::Analysing)
        text.insert(0, "the analysis after ");
    if (progress.function)
        text += " on " + trace.function(*progress.function).info().name;
    return text;
}

std::string headline(const Trace& trace, const Failure& failure) {
    const std::string where = describe(trace, failure.during);
    switch (failure.kind) {
    case Failure::Kind::Error: return "LLVM reported an error in " + where;
    case Failure::Kind::Crash: return "LLVM crashed in " + where;
    case Failure::Kind::Timeout: return "Timed out in " + where;
    case Failure::Kind::Cancelled: return "Cancelled in " + where;
    case Failure::Kind::BadInput: break;
    }
    std::string place;
    if (const auto& at = failure.location)
        place = at->path + ':' + std::to_string(at->line) + ':' + std::to_string(at->column) + ": ";
    return place + failure.message.substr(0, failure.message.find('\n'));
}

std::string details(const Failure& failure) {
    if (failure.kind != Failure::Kind::BadInput)
        return failure.message;
    std::vector<std::string> parts;
    if (const auto& at = failure.location; at && !at->lineText.empty()) {
        // Tabs stay, so that the caret lines up however wide they are drawn.
        constexpr std::size_t reach = 70;
        const std::size_t column = std::min<std::size_t>(std::max(at->column - 1, 0), at->lineText.size());
        const std::size_t first = column - std::min(column, reach);
        std::string indent = at->lineText.substr(first, column - first);
        std::ranges::replace_if(indent, [](char c) { return c != '\t'; }, ' ');
        parts = {at->lineText.substr(first, 2 * reach), indent + '^'};
    }
    if (const std::size_t firstBreak = failure.message.find('\n'); firstBreak != std::string::npos)
        parts.push_back(failure.message.substr(firstBreak + 1));
    return joined(parts, "\n");
}

} // namespace lanescope
