#include "core/engine/check/provenance.h"

#include "core/engine/check/difference.h"
#include "core/engine/check/lane_path.h"
#include "core/engine/exec/narrow_addresses.h"
#include "core/engine/exec/outcome_wording.h"

#include <llvm/ADT/DenseSet.h>

namespace lanescope::check {
namespace {

using namespace exec;
using namespace exec::ir;
using Path = LanePath;
using Entry = LanePath::Entry;

bool isSame(const Datum& one, const Datum& other) {
    return one.isPoison() == other.isPoison() && (one.isPoison() || one.word == other.word);
}

/// The compiler chooses such addresses.
bool isMovable(const Datum& datum) {
    return datum.type.isPointer() && (isNarrow(datum.type.space) || datum.word >> 52 == apertureOf(0) >> 52);
}

bool allows(const Datum& expected, const Datum& actual) {
    if ((expected.state & BoundedByte) == 0 || expected.isIndefinite() || actual.isPoison())
        return expected.isIndefinite() || isMovable(expected) || isSame(expected, actual) ||
               (isNan(expected.word, expected.type) && isNan(actual.word, actual.type));
    const auto rank = [&](Word word) { return rankOf(word, expected.type.bits); };
    return rank(expected.word) <= rank(actual.word) && rank(actual.word) <= rank(expected.high);
}

void setBlock(Finding& finding, const Path& path, int block) {
    finding.location = {.function = path.function.name,
                        .block = path.function.blocks[block].name,
                        .instruction = finding.location.instruction,
                        .line = finding.location.line,
                        .blockIndex = block,
                        .file = path.function.sourceFile};
}

/// An instruction of the bad step that was given another operand than in the good one.
struct WrongOperand {
    int time;
    int operand;
    std::optional<Datum> expected;
    int expectedSource = none; ///< The instruction of the good step that gave it.
    int delivery = none;       ///< If that is a phi: the time at which it got the value.
};

std::optional<WrongOperand> firstWrongOperand(const Path& good, const Path& bad) {
    llvm::DenseMap<Word, std::deque<const Entry*>> executions;
    for (const Entry& entry : good.entries)
        if (entry.kind == Entry::Kind::Instruction)
            executions[good.function.instructions[entry.instruction].identity].push_back(&entry);
    for (const auto [time, entry] : llvm::enumerate(bad.entries)) {
        if (entry.kind != Entry::Kind::Instruction)
            continue;
        const InstructionInfo& info = bad.function.instructions[entry.instruction];
        auto& earlier = executions[info.identity];
        // Passes turn conditions round at will.
        const BasicBlock& block = bad.function.blocks[info.block];
        if (earlier.empty() ||
            (entry.instruction == block.terminator() && block.exit != BasicBlock::Exit::Return))
            continue;
        const Entry& partner = *earlier.front();
        const auto& right = partner.operands;
        earlier.pop_front();
        if (right.size() != entry.operands.size() ||
            std::ranges::is_permutation(right, entry.operands, isSame))
            continue;
        const auto wrong = std::ranges::mismatch(right, entry.operands, allows).in1;
        if (wrong == right.end())
            continue;
        const auto operand = static_cast<int>(wrong - right.begin());
        const InstructionInfo::Operand& source =
            good.function.instructions[partner.instruction].operands[operand];
        return WrongOperand{static_cast<int>(time), operand, *wrong, source.instruction,
                            good.deliveryOf(source.slot, static_cast<int>(&partner - good.entries.data()))};
    }
    return std::nullopt;
}

/// The time at which the lane enters a block of both steps that it did not enter at that point before.
int firstWrongTurn(const Path& good, const Path& bad) {
    const auto identitiesOf = [](const Function& function) {
        llvm::DenseSet<Word> identities;
        for (const BasicBlock& block : function.blocks)
            identities.insert(block.identity);
        return identities;
    };
    const auto leadsInto = [](const Path& path, const Entry& entry, const llvm::DenseSet<Word>& blocks) {
        return entry.kind == Entry::Kind::Edge && blocks.contains(path.function.blocks[entry.to].identity);
    };
    const llvm::DenseSet<Word> inGood = identitiesOf(good.function);
    const llvm::DenseSet<Word> inBad = identitiesOf(bad.function);
    auto right = good.entries.begin();
    for (const auto [time, entry] : llvm::enumerate(bad.entries)) {
        if (!leadsInto(bad, entry, inGood))
            continue;
        right = std::find_if(right, good.entries.end(),
                             [&](const Entry& each) { return leadsInto(good, each, inBad); });
        if (right == good.entries.end() ||
            good.function.blocks[right->to].identity != bad.function.blocks[entry.to].identity)
            return static_cast<int>(time);
        ++right;
    }
    return none;
}

/// Follows the operand back through phis. Returns false if no phi brought it.
bool blamePhi(Finding& finding, const Path& bad, const WrongOperand& mismatch) {
    const Entry& use = bad.entries[mismatch.time];
    const auto gives = [&](const Entry& each) {
        return mismatch.expected && llvm::any_of(each.results, [&](const Datum& result) {
                   return isSame(result, *mismatch.expected);
               });
    };
    const int computed = bad.lastBefore(mismatch.time, gives);
    const InstructionInfo::Operand& operand =
        bad.function.instructions[use.instruction].operands[mismatch.operand];

    const Entry* culprit = nullptr;
    for (int time = bad.deliveryOf(operand.slot, mismatch.time), reader = bad.edgeOf(mismatch.time),
             source = operand.instruction;
         ;) {
        // A phi's value is stale if the right one was computed after the phi last got any.
        if (time != none && time < computed && computed < reader) {
            finding.phi = bad.function.instructions[source].name;
            finding.cause = {RootCause::Kind::StalePhi, format(use.operands[mismatch.operand]),
                             format(*mismatch.expected)};
            culprit = &bad.entries[reader];
            break;
        }
        if (time == none)
            break;
        culprit = &bad.entries[time];
        finding.phi = bad.function.instructions[culprit->instruction].name;
        finding.cause = {RootCause::Kind::WrongIncoming, format(culprit->operands.front()),
                         mismatch.expected ? format(*mismatch.expected) : ""};
        reader = bad.edgeOf(time);
        source = culprit->move.source;
        time = bad.deliveryOf(culprit->move.from, reader);
    }
    if (!culprit)
        return false;
    finding.from = bad.function.blocks[culprit->from].name;
    setBlock(finding, bad, culprit->to);
    finding.location.line =
        bad.executable.describe({bad.function.symbol, bad.function.blocks[culprit->to].firstInstruction})
            .line;
    finding.location.instruction = finding.phi;
    return true;
}

/// Whether the instruction was given another value of the good step for its operand, and that is as it was.
bool takesOtherValue(const Path& good, const Path& bad, const WrongOperand& mismatch) {
    const Entry& use = bad.entries[mismatch.time];
    const int source = bad.function.instructions[use.instruction].operands[mismatch.operand].instruction;
    if (source == none)
        return false;
    const Word identity = bad.function.instructions[source].identity;
    if (mismatch.expectedSource != none &&
        good.function.instructions[mismatch.expectedSource].identity == identity)
        return false;
    const auto valuesOf = [&](const Path& path, std::size_t end) {
        std::vector<Word> words;
        for (const Entry& each : llvm::ArrayRef(path.entries).take_front(end))
            if (each.kind != Entry::Kind::Edge &&
                path.function.instructions[each.instruction].identity == identity)
                for (const Datum& datum :
                     each.kind == Entry::Kind::Phi ? llvm::ArrayRef(each.operands) : each.results)
                    words.push_back(datum.isPoison() ? 0 : datum.word);
        return words;
    };
    const std::vector<Word> before = valuesOf(good, good.entries.size());
    const std::vector<Word> now = valuesOf(bad, mismatch.time);
    return !now.empty() && now.size() <= before.size() && std::equal(now.begin(), now.end(), before.begin());
}

void blameInstruction(Finding& finding, const Executable& badStep, const Path& good, const Path& bad,
                      const WrongOperand& mismatch, bool takesOther) {
    const Entry& use = bad.entries[mismatch.time];
    const InstructionInfo& user = bad.function.instructions[use.instruction];
    const int source = user.operands[mismatch.operand].instruction;
    const int culprit = takesOther || source == none ? use.instruction : source;
    setLocation(finding, badStep.describe({bad.function.symbol, culprit}));
    RootCause& cause =
        finding.cause.emplace(source == none ? RootCause::Kind::WrongOperand : RootCause::Kind::WrongResult,
                              format(use.operands[mismatch.operand]), format(*mismatch.expected));
    if (!takesOther)
        return;
    cause.kind = RootCause::Kind::OtherOperand;
    cause.actualSource = bad.function.instructions[source].name;
    if (mismatch.expectedSource != none)
        cause.expectedSource = good.function.instructions[mismatch.expectedSource].name;
}

} // namespace

void addProvenance(Finding& finding, const Executable& goodStep, const Executable& badStep,
                   const Launch& launch, const Rules& reference) {
    const WorkItem item(finding.wave, finding.lane);
    const Path good(goodStep, launch, item, reference);
    const Path bad(badStep, launch, item, {.budget = reference.budget});
    const std::optional<WrongOperand> mismatch = firstWrongOperand(good, bad);
    const int turn = firstWrongTurn(good, bad);
    if (mismatch && (turn == none || mismatch->time < turn)) {
        const bool takesOther = takesOtherValue(good, bad, *mismatch);
        if (takesOther || !blamePhi(finding, bad, *mismatch)) {
            blameInstruction(finding, badStep, good, bad, *mismatch, takesOther);
        } else if (mismatch->delivery != none) {
            const Entry& delivery = good.entries[mismatch->delivery];
            finding.cause->counterpart = goodStep.describe({good.function.symbol, delivery.instruction});
            finding.cause->counterpartFrom = good.function.blocks[delivery.from].name;
        }
        return;
    }
    // The last condition that the lane met sent it the wrong way, or was poison.
    const bool stopsAtBranch = finding.kind == Finding::Kind::Undefined && turn == none;
    const int branch =
        bad.lastBefore(stopsAtBranch ? static_cast<int>(bad.entries.size()) : turn, [&](const Entry& each) {
            return each.kind == Entry::Kind::Instruction && !each.operands.empty() &&
                   each.instruction ==
                       bad.function.blocks[bad.function.instructions[each.instruction].block].terminator();
        });
    if (turn != none) {
        const Entry& edge = bad.entries[turn];
        setBlock(finding, bad, edge.to);
        finding.wrongTurn = {bad.function.blocks[edge.from].name, bad.function.blocks[edge.to].name};
    }
    if (branch >= 0)
        blamePhi(finding, bad, {branch, 0, std::nullopt});
    if (finding.location.blockIndex == none)
        setBlock(finding, bad, 0);
}

} // namespace lanescope::check
