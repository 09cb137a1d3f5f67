// Follows the finding's lane backward from its symptom. An operand is suspect if the same instruction of the
// right run read another value from it or, failing that, if the right run never had its value at all.
#include "core/engine/check/machine_provenance.h"

#include "core/engine/check/difference.h"
#include "core/engine/exec/ir/wave.h"
#include "core/engine/exec/machine/report.h"
#include "core/engine/exec/machine/wave.h"
#include "core/engine/llvm/releases.h"
#include "core/model/hash.h"

#include <llvm/ADT/SmallVectorExtras.h>

#include <format>
#include <unordered_set>

namespace lanescope::check {
namespace {

using namespace exec;
using machine::Use;

constexpr std::size_t maxExecutions = 200'000;
using Values = std::unordered_set<Word>;

struct Seen {
    Use use;
    Word word;
    int writer = none; ///< The execution that a read got it from.
};
struct Execution {
    Location location;
    Word identity; ///< The same for its counterpart in another step.
    bool isPhi;
    bool isCopy;
    bool stores;
    llvm::SmallVector<Seen, 3> reads;
    llvm::SmallVector<Seen, 1> writes;
};

void insert(Values& values, Word word) {
    values.insert({word & maskOfWidth(32), word >> 32});
}
bool contains(const Values& values, Word word) {
    return values.contains(word & maskOfWidth(32)) && values.contains(word >> 32);
}

/// What one lane read and wrote, instruction by instruction.
class LaneTrace : public Observer {
public:
    explicit LaneTrace(WorkItem item) : Observer({Instructions}), item_(item) {}

    void executing(const exec::Wave& base, int index) override {
        const auto& wave = machine::Wave::from(base);
        const machine::InstructionInfo& info = wave.function().instructions[index];
        const auto isVector = [](const Use& use) { return use.operand.isVector(); };
        const bool isByLane =
            info.stores || (llvm::any_of(info.writes, isVector) && info.source->name != "si_end_cf");
        if (wave.index != item_.wave() || executions.size() == maxExecutions ||
            (isByLane && !hasLane(wave.exec, item_.lane())))
            return;
        current_ = &info;
        const Word identity = identityOf(wave.function(), info);
        const std::string& name = info.source->name;
        Execution& execution = executions.emplace_back(
            Execution{{wave.function().symbol, index},
                      hashOf(identity, turns_[identity]++),
                      name.ends_with("phi"),
                      llvm::is_contained({"copy", "reg_sequence", "phi", "g_phi", "si_end_cf"}, name),
                      info.stores});
        for (const Use& use : info.reads)
            for (const Use& piece : piecesOf(use))
                execution.reads.push_back(
                    {piece, valueOf(wave, piece),
                     releases::lookupOr(writers_, keyOf(execution, piece.operand.slot), none)});
    }

    void executed(const exec::Wave& base, int) override {
        const machine::InstructionInfo* info = std::exchange(current_, nullptr);
        for (const Use& use : info ? llvm::ArrayRef(info->writes) : llvm::ArrayRef<Use>())
            for (const Use& piece : piecesOf(use)) {
                executions.back().writes.push_back({piece, valueOf(machine::Wave::from(base), piece)});
                for (int dword = 0; dword < piece.operand.dwords; ++dword)
                    writers_[keyOf(executions.back(), piece.operand.slot + dword)] =
                        static_cast<int>(executions.size()) - 1;
            }
    }

    std::vector<Execution> executions;

private:
    static std::pair<int, int> keyOf(const Execution& execution, machine::Slot slot) {
        return {slot < machine::slots::firstOwn ? none : execution.location.function, slot};
    }
    /// A virtual register keeps its name through most passes, whatever defines it.
    static Word identityOf(const machine::Function& function, const machine::InstructionInfo& info) {
        const std::string_view result = info.writes.empty() ? "" : info.writes.back().operand.text;
        return hashOf(function.symbol, result,
                      result.starts_with('%') ? "" : std::string_view(info.source->name));
    }
    Word valueOf(const machine::Wave& wave, const Use& use) const {
        const Word word = machine::valueIn(wave, use, item_.lane());
        return isLaneMask(use) ? hasLane(word, item_.lane()) : word;
    }

    WorkItem item_;
    const machine::InstructionInfo* current_ = nullptr;
    llvm::DenseMap<std::pair<int, int>, int> writers_;
    std::unordered_map<Word, int> turns_;
};

class IrValues : public Observer {
public:
    IrValues(WorkItem item, Values& values) : Observer({Instructions}), item_(item), values_(values) {}

    void executed(const exec::Wave& base, int index) override {
        const auto& wave = ir::Wave::from(base);
        if (wave.index != item_.wave() || !hasLane(wave.exec, item_.lane()))
            return;
        const ir::InstructionInfo& info = wave.function().instructions[index];
        for (const ir::Slot slot : info.results)
            insert(values_, wave[slot][item_.lane()]);
        for (const auto& operand : info.operands)
            insert(values_, wave[operand.slot][item_.lane()]);
    }

private:
    WorkItem item_;
    Values& values_;
};

/// An execution that wrote a wrong value.
struct Link {
    int execution;
    machine::Slot slot = none;
    std::optional<Word> expected;
    const Execution* witness = nullptr; ///< What wrote that in the right run.
};

class Slice {
public:
    Slice(const std::vector<Execution>& wrong, const std::vector<Execution>& right, Values values)
        : wrong_(wrong), right_(right), values_(std::move(values)) {
        for (const Execution& execution : right) {
            counterparts_[execution.identity] = &execution;
            for (const Seen& seen : llvm::concat<const Seen>(execution.reads, execution.writes))
                insert(values_, seen.word);
        }
    }

    const Execution* counterpartOf(const Execution& execution) const {
        const auto found = counterparts_.find(execution.identity);
        return found == counterparts_.end() ? nullptr : found->second;
    }

    /// For a symptom that has no instruction, such as a store that is lost.
    std::optional<Link> firstDifference(bool (*matters)(const Seen&) = nullptr) const {
        for (const auto [index, execution] : llvm::enumerate(wrong_))
            if (const Execution* counterpart = counterpartOf(execution))
                for (const auto& [seen, expected] : llvm::zip(execution.writes, counterpart->writes))
                    if (seen.word != expected.word && (!matters || matters(seen)))
                        return endOfChain(
                            {static_cast<int>(index), seen.use.operand.slot, expected.word, counterpart});
        return std::nullopt;
    }

    Link rootOf(Link link) const {
        const Link end = endOfChain(link);
        // A copy makes no wrong value, so the lane has come to it by another way.
        if (wrong_[end.execution].isCopy)
            if (const auto turn = firstDifference(isCondition); turn && turn->execution < end.execution)
                return *turn;
        return end;
    }

    /// Selection makes values that the IR never had, so a strange one proves little. This goes past the
    /// instruction that gave the stored value only to one that made a strange value out of right ones.
    Link rootAfterSelection(const Seen& stored) const {
        const Link giver = pastCopies(stored);
        for (const Seen& read : wrong_[giver.execution].reads) {
            const auto isRight = [&](const Seen& each) {
                return each.writer == none || contains(values_, each.word);
            };
            if (isRight(read))
                continue;
            const Link earlier = pastCopies(read);
            if (const auto& reads = wrong_[earlier.execution].reads;
                reads.size() > 1 && llvm::all_of(reads, isRight))
                return earlier;
        }
        return giver;
    }

private:
    static bool isCondition(const Seen& seen) {
        return seen.use.isMask || seen.use.operand.slot == machine::slots::scc;
    }

    Link endOfChain(Link link) const {
        for (std::optional next = link; next; next = follow(link))
            link = *next;
        return link;
    }

    Link pastCopies(const Seen& read) const {
        const Execution& writer = wrong_[read.writer];
        const auto* source = llvm::find_if(writer.reads, [&](const Seen& each) {
            return each.writer != none && (each.word & maskOfWidth(32)) == (read.word & maskOfWidth(32));
        });
        return writer.isCopy && source != writer.reads.end() ? pastCopies(*source)
                                                             : Link{read.writer, read.use.operand.slot};
    }

    /// What the counterpart read from the register of this name. The pieces of a wide one share theirs.
    static const Seen* sameRead(const Execution& counterpart, const Seen& read) {
        const auto isNamesake = [&](const Seen& each) {
            return each.use.operand.text == read.use.operand.text;
        };
        return llvm::count_if(counterpart.reads, isNamesake) == 1
                   ? llvm::find_if(counterpart.reads, isNamesake)
                   : nullptr;
    }

    /// Otherwise the reader has been moved to where the register holds another of its values.
    bool wroteWrongly(const Execution& writer) const {
        const Execution* counterpart = counterpartOf(writer);
        return !counterpart ||
               !std::ranges::equal(writer.writes, counterpart->writes, {}, &Seen::word, &Seen::word);
    }

    std::optional<Link> follow(const Link& link) const {
        const Execution& execution = wrong_[link.execution];
        const Execution* counterpart = counterpartOf(execution);
        // A new instruction has overwritten what a later one still needs.
        if (!counterpart && link.witness)
            return std::nullopt;
        auto reads = llvm::to_vector(llvm::make_filter_range(execution.reads, [&](const Seen& read) {
            const auto isPassedOn = [&](const Seen& result) { return result.word == read.word; };
            return read.writer != none && (!execution.isPhi || llvm::any_of(execution.writes, isPassedOn));
        }));
        // Conditions come first, as addresses on the stack differ from step to step with no harm.
        std::ranges::stable_partition(reads, isCondition);
        for (const Seen& read : reads)
            if (const Seen* expected = counterpart ? sameRead(*counterpart, read) : nullptr;
                expected && expected->word != read.word && wroteWrongly(wrong_[read.writer]))
                return Link{read.writer, read.use.operand.slot, expected->word,
                            expected->writer == none ? nullptr : &right_[expected->writer]};
        for (const Seen& read : reads)
            if (!contains(values_, read.word))
                return Link{read.writer, read.use.operand.slot};
        return std::nullopt;
    }

    const std::vector<Execution>& wrong_;
    const std::vector<Execution>& right_;
    Values values_;
    std::unordered_map<Word, const Execution*> counterparts_;
};

/// Of the operands of a store, the one that the finding shows.
const Seen* storedIn(const Execution& execution, const Finding& finding) {
    const auto* found = llvm::find_if(execution.reads, [&](const Seen& read) {
        const Word low = read.word & maskOfWidth(32);
        return read.writer != none && read.use.operand.isVector() &&
               llvm::is_contained({format(low, int32Type), format(low, floatType),
                                   format(read.word, {.bits = 64}), format(read.word, doubleType)},
                                  finding.actual);
    });
    return found == execution.reads.end() ? nullptr : found;
}

std::optional<Link> findRoot(const Finding& finding, const machine::Executable& wrong,
                             const std::vector<Execution>& executions, const Slice& slice,
                             bool followsSelection) {
    const CodeLocation& shown = finding.location;
    for (const auto [index, execution] : llvm::enumerate(executions)) {
        if (!execution.writes.empty())
            continue;
        // A store that is lost has no place, and may have gone to a wrong address.
        const CodeLocation at = wrong.describe(execution.location);
        if (shown.blockIndex == none ? !execution.stores
                                     : std::tie(at.function, at.blockIndex, at.instructionIndex) !=
                                           std::tie(shown.function, shown.blockIndex, shown.instructionIndex))
            continue;
        const Seen* stored = storedIn(execution, finding);
        if (const Link root = slice.rootOf({static_cast<int>(index)}); !followsSelection && root.slot != none)
            return root;
        // The lane should not have come here at all.
        if (const auto turn = slice.counterpartOf(execution) ? std::nullopt : slice.firstDifference();
            turn && turn->execution < index)
            return turn;
        if (stored)
            return followsSelection ? slice.rootAfterSelection(*stored)
                                    : slice.rootOf({stored->writer, stored->use.operand.slot});
    }
    return slice.firstDifference();
}

} // namespace

void addMachineProvenance(Finding& finding, const machine::Executable& wrong,
                          const machine::Executable* right, const ir::Executable& ir, const Launch& launch,
                          Word budget) {
    const WorkItem item(finding.wave, finding.lane);
    LaneTrace wrongTrace(item);
    LaneTrace rightTrace(item);
    Values values{0, 1};
    IrValues irValues(item, values);
    run(wrong, launch, {.budget = budget, .observers = {&wrongTrace}});
    if (right)
        run(*right, launch, {.budget = budget, .observers = {&rightTrace}});
    else
        run(ir, launch, {.budget = budget, .observers = {&irValues}});
    const std::vector<Execution>& executions = wrongTrace.executions;
    const Slice slice(executions, rightTrace.executions, std::move(values));

    const std::optional<Link> root = findRoot(finding, wrong, executions, slice, right == nullptr);
    if (!root)
        return;
    const Execution& execution = executions[root->execution];
    const Seen& result = *llvm::find_if(execution.writes, [&](const Seen& each) {
        return each.use.operand.slot <= root->slot &&
               root->slot < each.use.operand.slot + each.use.operand.dwords;
    });
    const Scalar type = machine::typeOf(result.use);
    // A pair of SGPRs is nearly always a lane mask or an address.
    const bool isHex = type.bits == 64 && type.kind == Scalar::Kind::Integer &&
                       !result.use.operand.isVector() && !result.use.isMask;
    const auto textOf = [&](Word word) { return isHex ? std::format("{:#x}", word) : format(word, type); };
    RootCause cause{.actual = textOf(result.word), .registerName = result.use.operand.text.str()};
    if (root->expected)
        cause.expected = textOf(*root->expected & maskOfWidth(type.bits));
    else if (cause.actual == finding.actual)
        cause.expected = finding.expected;
    if (root->witness && right)
        cause.counterpart = right->describe(root->witness->location);
    finding.cause = std::move(cause);
    setLocation(finding, wrong.describe(execution.location));
}

} // namespace lanescope::check
