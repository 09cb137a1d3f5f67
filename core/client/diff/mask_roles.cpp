#include "core/client/diff/mask_roles.h"

#include "core/client/diff/plain_mir.h"

#include <algorithm>
#include <deque>
#include <ranges>
#include <set>

namespace lanescope {
namespace {

/// A scalar instruction, in the words that MIR and assembly share.
struct Scalar {
    bool is(std::string_view stem) const { return opcode.starts_with(stem); }
    bool reads(std::string_view name) const { return std::ranges::contains(sources, name); }
    bool isCopy() const { return opcode == "copy" || is("s_mov_b"); }
    /// The source that is not exec.
    std::string other() const {
        const auto found =
            std::ranges::find_if(sources, [](const std::string& each) { return each != "exec"; });
        return found == sources.end() ? "" : *found;
    }

    std::string opcode;
    std::string result;
    std::vector<std::string> sources;
};

/// "%5" for "killed %5:sreg_64", and "exec" for "$exec_lo".
std::string registerIn(std::string_view operand) {
    operand = operand.substr(0, operand.find_last_not_of(' ') + 1);
    operand = operand.substr(operand.rfind(' ') + 1);
    if (operand.starts_with("exec") || operand.starts_with("$exec"))
        return "exec";
    return std::string(operand.starts_with('%') ? operand.substr(0, operand.find_first_of(":(")) : operand);
}

Scalar scalarIn(std::string_view line, Level level) {
    const std::string_view opcode = opcodeIn(line);
    Scalar scalar;
    for (const char each : opcode)
        scalar.opcode += static_cast<char>(std::tolower(each));
    if (const std::size_t at = scalar.opcode.find("_not1"); at != std::string::npos)
        scalar.opcode.replace(at, 5, "n2");
    const std::size_t start = opcode.data() - line.data();
    const std::string_view operands = line.substr(start + opcode.size());
    for (const auto operand : std::views::split(operands.substr(0, operands.find("implicit")), ','))
        scalar.sources.push_back(registerIn(std::string_view(operand)));
    std::erase(scalar.sources, "");
    if (level == Level::Mir) {
        scalar.result = line.contains(" = ") ? registerIn(line.substr(0, line.find(" = "))) : "";
    } else if (!scalar.sources.empty() && !scalar.is("s_cmp") && !scalar.is("v_cmpx") &&
               !scalar.is("s_cbranch")) {
        scalar.result = scalar.sources.front();
        scalar.sources.erase(scalar.sources.begin());
    }
    return scalar;
}

class RoleFinder {
public:
    explicit RoleFinder(const Snapshot& snapshot) : snapshot_(snapshot) {
        for (const Block& block : snapshot.blocks)
            for (auto& scalars = code_.emplace_back(); const Instruction& instruction : block.instructions)
                scalars.push_back(scalarIn(snapshot.text(instruction), snapshot.level));
    }

    std::vector<MaskRole> run() && {
        for (int block = 0; block < code_.size(); ++block)
            for (int index = 0; index < code_[block].size(); ++index)
                if (snapshot_.blocks[block].instructions[index].maskOp != MaskOp::None)
                    classify({block, index});
        for (MaskRole& each : roles_)
            if (each.role != MaskOp::EndCf && !each.mask.empty())
                each.restoredBy = restorerOf(each);
        std::ranges::sort(roles_, {},
                          [](const MaskRole& each) { return std::pair(each.at.block, each.at.instruction); });
        return std::move(roles_);
    }

private:
    static bool admitsLanes(const Scalar& scalar) {
        return (scalar.is("s_or_b") && scalar.result == "exec" && scalar.reads("exec")) ||
               ((scalar.is("s_or_saveexec") || scalar.is("s_andn2_saveexec")) && !scalar.reads("-1"));
    }

    /// The last of the block's instructions before this one that passes the test.
    template <typename Test>
    const Scalar* lastBefore(InstructionRef at, const Test& test) const {
        const auto earlier = std::span(code_[at.block]).first(at.instruction) | std::views::reverse;
        const auto found = std::ranges::find_if(earlier, test);
        return found == earlier.end() ? nullptr : &*found;
    }

    /// An `if` that has an `else` takes its own lanes out of the saved mask first.
    std::string waitingLanes(InstructionRef at, const std::string& saved) const {
        const Scalar* others =
            lastBefore(at, [&](const Scalar& each) { return each.is("s_xor_b") && each.reads(saved); });
        return others ? others->result : saved;
    }

    void classify(InstructionRef at) {
        const Scalar& scalar = code_[at.block][at.instruction];
        const auto add = [&](MaskOp role, std::string mask) {
            roles_.push_back({at, role, std::move(mask)});
        };
        const Scalar* saved =
            lastBefore(at, [](const Scalar& each) { return each.isCopy() && each.reads("exec"); });
        const Scalar* source =
            lastBefore(at, [&](const Scalar& each) { return each.result == scalar.other(); });
        const bool narrows = scalar.result == "exec" &&
                             (scalar.is("s_and_b") || (scalar.isCopy() && source && source->is("s_and_b")));
        if (admitsLanes(scalar)) {
            add(scalar.result == "exec" ? MaskOp::EndCf : MaskOp::Else,
                scalar.result == "exec" ? scalar.other() : scalar.result);
        } else if (scalar.is("s_and_saveexec")) {
            add(MaskOp::If, scalar.result);
        } else if (narrows || scalar.is("v_cmpx")) {
            add(MaskOp::If, saved ? waitingLanes(at, saved->result) : "");
        } else if (scalar.is("s_xor_b") && scalar.result == "exec") {
            // A loop over the different values of an operand ends in this way too.
            const bool goesRound = std::ranges::any_of(code_[at.block], [](const Scalar& each) {
                return each.is("s_cbranch_execnz") || each.is("si_waterfall");
            });
            add(goesRound && snapshot_.blocks[at.block].cycle != none ? MaskOp::Loop : MaskOp::Else,
                scalar.other());
        } else if (scalar.is("s_andn2_b") && scalar.result == "exec") {
            add(MaskOp::Loop, scalar.other());
            if (source && source->is("s_or_b"))
                roles_.push_back({{at.block, static_cast<int>(source - code_[at.block].data())},
                                  MaskOp::IfBreak,
                                  source->result});
        }
    }

    /// Follows the mask forward through its copies.
    InstructionRef restorerOf(const MaskRole& role) const {
        std::deque<std::pair<InstructionRef, std::set<std::string>>> pending{
            {{role.at.block, role.at.instruction + 1}, {role.mask}}};
        std::vector<bool> isSeen(code_.size());
        for (; !pending.empty(); pending.pop_front()) {
            auto& [at, holders] = pending.front();
            for (; at.instruction < code_[at.block].size(); ++at.instruction) {
                const Scalar& scalar = code_[at.block][at.instruction];
                const bool readsMask = holders.contains(scalar.other()) ||
                                       (scalar.is("s_xor_b") &&
                                        std::ranges::any_of(scalar.sources, [&](const std::string& each) {
                                            return holders.contains(each);
                                        }));
                if (readsMask && admitsLanes(scalar))
                    return at;
                if (readsMask && scalar.result != "exec" &&
                    (scalar.isCopy() || scalar.is("s_xor_b") || scalar.is("s_and_b")))
                    holders.insert(scalar.result);
                else if (!scalar.reads(scalar.result))
                    holders.erase(scalar.result);
            }
            for (const Successor& successor : snapshot_.blocks[at.block].successors)
                if (!holders.empty() && !isSeen[successor.block]) {
                    isSeen[successor.block] = true;
                    pending.push_back({{successor.block, 0}, holders});
                }
        }
        return {};
    }

    const Snapshot& snapshot_;
    std::vector<std::vector<Scalar>> code_;
    std::vector<MaskRole> roles_;
};

} // namespace

std::vector<MaskRole> findMaskRoles(const Snapshot& snapshot) {
    return snapshot.level == Level::Ir ? std::vector<MaskRole>() : RoleFinder(snapshot).run();
}

} // namespace lanescope
