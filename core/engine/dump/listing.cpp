#include "core/engine/dump/listing.h"

#include "core/engine/analysis/classify.h"
#include "core/engine/dump/text_search.h"
#include "core/model/code_text.h"
#include "core/model/hash.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace lanescope {
namespace {

using llvm::StringRef;

bool lineHas(StringRef line, std::string_view what) {
    return std::string_view(line).contains(what);
}

bool isDebugInfo(StringRef line) {
    return line.starts_with("#dbg_") || lineHas(line.take_front(32), "call void @llvm.dbg.");
}

struct Target {
    std::string name;
    EdgeKind kind = EdgeKind::Always;
};

Instruction classifyIr(StringRef line) {
    Instruction instruction;
    const StringRef operation =
        line.starts_with("%") ? line.substr(leadingName(line.substr(1)).size() + 4) : line;
    if (operation.starts_with("phi "))
        instruction.flags |= Instruction::Phi;
    else if (const std::size_t callee = operation.find('@'); callee != StringRef::npos)
        instruction.maskOp = maskOpOfIntrinsicName(leadingName(operation.substr(callee + 1)));
    if (instruction.is(Instruction::Phi)
            ? !operation.starts_with("phi i1 ")
            : operation.starts_with("extractvalue ") && operation.split(", !").first.ends_with(", 1"))
        instruction.flags |= Instruction::PassesOnMask;
    const StringRef attachments = line.substr(line.find('!'));
    if (lineHas(attachments, "!amdgpu.uniform "))
        instruction.flags |= Instruction::AmdgpuUniform;
    if (lineHas(attachments, "!structurizecfg.uniform "))
        instruction.flags |= Instruction::StructurizerUniform;
    return instruction;
}

std::vector<Target> finishIrBlock(Block& block, const Listing::BlockText& text) {
    std::vector<Target> targets;
    if (block.instructions.empty())
        return targets;
    block.instructions.back().flags |= Instruction::Terminator;
    const StringRef terminator = text.instructions.back();
    const bool isBranch = terminator.starts_with("br i1");
    const bool isSwitch = terminator.starts_with("switch");
    std::string_view condition;
    for (const std::string_view name : localNamesIn(terminator, false).used)
        if (!terminator.take_front(name.data() - terminator.data()).ends_with("label %"))
            condition = name;
        else if (isBranch)
            targets.push_back({std::string(name), targets.empty() ? EdgeKind::True : EdgeKind::False});
        else if (isSwitch)
            targets.push_back({std::string(name), targets.empty() ? EdgeKind::Default : EdgeKind::Case});
        else
            targets.push_back({std::string(name), EdgeKind::Always});
    if (isBranch || isSwitch)
        for (const auto [line, instruction] : llvm::zip(text.instructions, block.instructions))
            if (line.starts_with('%') && leadingName(std::string_view(line).substr(1)) == condition)
                instruction.flags |= Instruction::Condition;
    return targets;
}

/// The first word in capitals.
StringRef opcodeOf(StringRef line) {
    for (const StringRef word : llvm::split(line, ' '))
        if (!word.empty() && llvm::isUpper(word.front()))
            return word;
    return {};
}

/// Those before the opcode, and the implicit ones. Each runs on to the end of the line.
llvm::SmallVector<StringRef, 4> physicalResultsOf(StringRef line, StringRef opcode) {
    llvm::SmallVector<StringRef, 4> results;
    for (std::size_t at = line.find('$'); at != StringRef::npos; at = line.find('$', at + 1)) {
        const StringRef before = line.take_front(at);
        if (before.end() < opcode.begin() || before.ends_with("def ") || before.ends_with("def dead "))
            results.push_back(line.substr(at + 1));
    }
    return results;
}

Instruction classifyMir(StringRef line) {
    const StringRef opcode = opcodeOf(line);
    Instruction instruction{.maskOp = maskOpOfOpcode(opcode)};
    const bool branches = instruction.maskOp == MaskOp::If || instruction.maskOp == MaskOp::Else ||
                          instruction.maskOp == MaskOp::Loop;
    if (opcode == "PHI" || opcode == "G_PHI")
        instruction.flags |= Instruction::Phi | Instruction::PassesOnMask;
    if (lineHas(line, "= COPY %"))
        instruction.flags |= Instruction::PassesOnMask;
    if (branches || lineHas(opcode, "BRANCH") || opcode.ends_with("_term") || opcode.starts_with("G_BR") ||
        opcode.starts_with("S_ENDPGM") || opcode.starts_with("SI_RETURN") || opcode.starts_with("S_SETPC"))
        instruction.flags |= Instruction::Terminator;
    if (opcode.starts_with("G_INTRINSIC"))
        instruction.maskOp = maskOpOfIntrinsicName(leadingName(line.split('@').second));
    else if (instruction.maskOp == MaskOp::None && writesExec(opcode, physicalResultsOf(line, opcode)))
        instruction.maskOp = MaskOp::ExecWrite;
    return instruction;
}

std::vector<Target> finishMirBlock(const Block& block, const Listing::BlockText& text) {
    std::vector<Target> targets;
    if (!text.preamble.empty() && text.preamble.front().starts_with("successors:"))
        for (const std::string_view name : localNamesIn(text.preamble.front(), true).used)
            targets.push_back({std::string(name)});
    for (const auto [line, instruction] : llvm::zip(text.instructions, block.instructions))
        if (targets.size() == 2 && instruction.is(Instruction::Terminator) && lineHas(line, "%bb.")) {
            // SI_IF, SI_ELSE and SI_LOOP name the block that their IR branch went to on false.
            const bool firstIsTaken = llvm::is_contained(localNamesIn(line, true).used, targets[0].name);
            const bool firstIsTrue = firstIsTaken == (instruction.maskOp == MaskOp::None);
            targets[0].kind = firstIsTrue ? EdgeKind::True : EdgeKind::False;
            targets[1].kind = firstIsTrue ? EdgeKind::False : EdgeKind::True;
            break;
        }
    return targets;
}

void addInstruction(Listing& listing, StringRef line, const Instruction& instruction) {
    listing.blocks.back().instructions.push_back(instruction);
    listing.texts.back().instructions.push_back(line.str());
}

void readIr(Listing& listing, StringRef text) {
    const auto [definition, body] = text.split('\n');
    listing.header.push_back(definition.str());
    for (const StringRef line : llvm::split(body, '\n')) {
        const StringRef trimmed = line.trim();
        if (trimmed.empty() || line == "}" || trimmed.starts_with(";") || isDebugInfo(trimmed))
            continue;
        const bool isLabel = !line.starts_with(" ");
        if (isLabel || listing.blocks.empty()) {
            listing.blocks.push_back(
                {.name = isLabel ? std::string(leadingName(line)) : unlabelledEntryOf(definition)});
            listing.texts.emplace_back();
        }
        if (auto& earlier = listing.texts.back().instructions;
            !earlier.empty() && (line.starts_with("   ") || line.starts_with("  ]"))) {
            earlier.back().append(" ").append(trimmed);
            listing.blocks.back().instructions.back().flags |= classifyIr(trimmed).flags;
        } else if (!isLabel) {
            addInstruction(listing, trimmed, classifyIr(trimmed));
        }
    }
}

void readMir(Listing& listing, StringRef text) {
    listing.header.push_back("; properties:" + text.split('\n').first.rsplit(':').second.str());
    for (StringRef line : llvm::split(text.split('\n').second, '\n')) {
        // While there are slot indexes, each line starts with one, or with only its tab.
        if (const std::size_t tab = line.take_front(12).find('\t'); tab != StringRef::npos)
            line = line.substr(tab + 1);
        const StringRef trimmed = line.trim();
        if (line.starts_with("bb.")) {
            const StringRef number = line.substr(3).take_while(llvm::isDigit);
            StringRef rest = line.substr(3 + number.size()).rtrim(':');
            const std::string irName = rest.consume_front(".")
                                           ? rest.split(" (").first.str()
                                           : plainName(leadingName(rest.split("%ir-block.").second));
            listing.blocks.push_back({.name = "bb." + number.str(), .irName = irName});
            listing.texts.emplace_back();
        } else if (listing.blocks.empty() &&
                   (trimmed.starts_with("fi#") || trimmed.starts_with("Frame Objects") ||
                    trimmed.starts_with("Function Live Ins"))) {
            listing.header.push_back(line.str());
        } else if (listing.blocks.empty() || !line.starts_with(" ") || trimmed.empty() || trimmed == "}" ||
                   trimmed.starts_with(";")) {
            continue;
        } else if (trimmed.starts_with("successors:") || trimmed.starts_with("liveins:")) {
            listing.texts.back().preamble.push_back(trimmed.split(';').first.str());
        } else {
            // A location stands before the memory accesses, and its source line after them.
            const auto [operands, rest] = trimmed.split(" debug-location !");
            const StringRef accesses = rest.drop_while(llvm::isDigit).split("; ").first;
            addInstruction(listing, (operands.rtrim(", {") + accesses.rtrim(" {")).str(),
                           classifyMir(operands));
        }
    }
}

} // namespace

std::string unlabelledEntryOf(StringRef definition) {
    // Types can have numbers too.
    return std::to_string(llvm::count_if(localNamesIn(definition, false).used, [&](std::string_view name) {
        const std::size_t at = name.data() - definition.data();
        return isNumber(name) && definition.take_front(at).ends_with(" %") &&
               definition.find_first_of(",)", at) == at + name.size();
    }));
}

std::vector<FunctionText> functionsIn(StringRef dump) {
    std::vector<FunctionText> functions;
    constexpr StringRef machineStart = "# Machine code for function ";
    if (const std::size_t start = positionOf(dump.take_front(256), machineStart); start != StringRef::npos) {
        const StringRef text = dump.slice(start, positionOf(dump, "\n# End machine code", start));
        const StringRef name = text.substr(machineStart.size()).split('\n').first.rsplit(':').first;
        if (text.end() != dump.end() && !name.empty())
            functions.push_back({name.str(), text, Level::Mir});
        return functions;
    }
    for (std::size_t start = dump.starts_with("define ") ? 0 : positionOf(dump, "\ndefine ");
         start != StringRef::npos;) {
        const std::size_t end = positionOf(dump, "\n}", start);
        if (end == StringRef::npos)
            break;
        const StringRef text = dump.slice(start, end + 2).ltrim('\n');
        functions.push_back({plainName(leadingName(text.split('@').second)), text});
        start = positionOf(dump, "\ndefine ", end);
    }
    return functions;
}

Listing::Listing(const FunctionText& function) : level(function.level) {
    (level == Level::Ir ? readIr : readMir)(*this, function.text);
    llvm::StringMap<int> indexOf;
    for (const auto [index, block] : llvm::enumerate(blocks))
        indexOf[block.name] = static_cast<int>(index);
    Hash hash;
    for (auto [block, text] : llvm::zip(blocks, texts)) {
        for (const Target& target :
             level == Level::Ir ? finishIrBlock(block, text) : finishMirBlock(block, text))
            if (const auto found = indexOf.find(target.name); found != indexOf.end())
                block.successors.push_back({found->second, target.kind});
        hash.add(block.name);
        for (const auto* lines : {&text.preamble, &text.instructions})
            for (const std::string& line : *lines)
                if (StringRef(line).contains('!') || StringRef(line).contains('#'))
                    hash.add(withoutNumbers(line, "!#"));
                else
                    hash.add(line);
    }
    digest = hash.add(level).value();
}

} // namespace lanescope
