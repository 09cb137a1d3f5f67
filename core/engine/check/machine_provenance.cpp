// Follows the finding's lane backward from its symptom. An operand is suspect if the same instruction of the
// right run read another value from it or, failing that, if the right run never had its value at all.
#include "core/engine/check/machine_provenance.h"

#include "core/engine/check/difference.h"
#include "core/engine/exec/ir/wave.h"
#include "core/engine/exec/machine/report.h"
#include "core/engine/exec/machine/wave.h"
#include "core/model/hash.h"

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
        const bool isByLane = info.stores || (llvm::any_of(info.writes, isVector) && info.source->name != "si_end_cf");
        if (wave.index != item_.wave() || executions.size() == maxExecutions || (isByLane && !hasLane(wave.exec, item_.lane())))
            return;
        current_ = &info;
        const Word identity = identityOf(wave.function(), info);
        Execution& execution = executions.emplace_back(Execution{{wave.function().symbol, index}, hashOf(identity, turns_[identity]++), info.source->name.ends_with("phi")});
        for (const Use& use : info.reads)
            for (const Use& piece : piecesOf(use))
                execution.reads.push_back({piece, valueOf(wave, piece), writers_.lookup_or(keyOf(execution, piece.operand.slot), none)});
    }

    void executed(const exec::Wave& base, int) override {
        const machine::InstructionInfo* info = std::exchange(current_, nullptr);
        for (const Use& use : info ? llvm::ArrayRef(info->writes) : llvm::ArrayRef<Use>())
            for (const Use& piece : piecesOf(use)) {
                executions.back().writes.push_back({piece, valueOf(machine::Wave::from(base), piece)});
                for (int dword = 0; dword < piece.operand.dwords; ++dword)
                    writers_[keyOf(executions.back(), piece.operand.slot + dword)] = static_cast<int>(executions.size()) - 1;
            }
    }

    std::vector<Execution> executions;

private:
    static bool isMask(const Use& use) {
        return use.isMask || use.operand.bank == machine::Operand::Bank::Mask || use.operand.slot == machine::slots::exec;
    }
    static llvm::SmallVector<Use, 2> piecesOf(const Use& use) {
        if (use.operand.dwords <= 2)
            return {use};
        llvm::SmallVector<Use, 2> pieces;
        for (int dword = 0; dword < use.operand.dwords; ++dword)
            pieces.push_back({use.operand.part(dword)});
        return pieces;
    }
    static std::pair<int, int> keyOf(const Execution& execution, machine::Slot slot) {
        return {slot < machine::slots::firstOwn ? none : execution.location.function, slot};
    }
    /// A virtual register keeps its name through most passes, whatever defines it.
    static Word identityOf(const machine::Function& function, const machine::InstructionInfo& info) {
        const std::string_view result = info.writes.empty() ? "" : info.writes.back().operand.text;
        return hashOf(function.symbol, result, result.starts_with('%') ? "" : std::string_view(info.source->name));
    }
    Word valueOf(const machine::Wave& wave, const Use& use) const {
        const Word word = machine::valueIn(wave, use, item_.lane());
        return isMask(use) ? hasLane(word, item_.lane()) : word;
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

class Slice {
public:
    struct Link {
        int execution;
        machine::Slot slot = none; ///< The result that is wrong.
        std::optional<Word> expected;
        const Execution* witness = nullptr; ///< What wrote that in the right run.
    };

    Slice(const std::vector<Execution>& wrong, const std::vector<Execution>& right, Values values)
        : wrong_(wrong), right_(right), values_(std::move(values)) {
        for (const Execution& execution : right) {
            counterparts_[execution.identity] = &execution;
            for (const Seen& seen : llvm::concat<const Seen>(execution.reads, execution.writes))
                insert(values_, seen.word);
        }
    }

    /// For a symptom that has no instruction, such as a store that is lost.
    std::optional<Link> firstDifference() const {
        for (const auto [index, execution] : llvm::enumerate(wrong_))
            if (const Execution* counterpart = counterpartOf(execution))
                for (const auto& [seen, expected] : llvm::zip(execution.writes, counterpart->writes))
                    if (seen.word != expected.word)
                        return Link{static_cast<int>(index), seen.use.operand.slot, expected.word, counterpart};
        return std::nullopt;
    }

    Link rootOf(Link link) const {
        for (std::optional next = link; next; next = follow(link))
            link = *next;
        return link;
    }

private:
    const Execution* counterpartOf(const Execution& execution) const {
        const auto found = counterparts_.find(execution.identity);
        return found == counterparts_.end() ? nullptr : found->second;
    }

    std::optional<Link> follow(const Link& link) const {
        const Execution& execution = wrong_[link.execution];
        const Execution* counterpart = counterpartOf(execution);
        // A new instruction has overwritten what a later one still needs.
        if (!counterpart && link.expected)
            return std::nullopt;
        const auto reads = llvm::make_filter_range(execution.reads, [&](const Seen& read) {
            return read.writer != none && (!execution.isPhi || llvm::any_of(execution.writes, [&](const Seen& result) { return result.word == read.word; }));
        });
        for (const Seen& read : reads)
            for (const Seen& expected : counterpart ? llvm::ArrayRef(counterpart->reads) : llvm::ArrayRef<Seen>())
                if (expected.use.operand.text == read.use.operand.text && read.use.operand.dwords == expected.use.operand.dwords && isOnly(read, execution) && expected.word != read.word)
                    return Link{read.writer, read.use.operand.slot, expected.word, expected.writer == none ? nullptr : &right_[expected.writer]};
        for (const Seen& read : reads)
            if (!contains(values_, read.word))
                return Link{read.writer, read.use.operand.slot};
        return std::nullopt;
    }

    /// The pieces of a wide register share its name.
    static bool isOnly(const Seen& read, const Execution& execution) {
        return llvm::count_if(execution.reads, [&](const Seen& each) { return each.use.operand.text == read.use.operand.text; }) == 1;
    }

    const std::vector<Execution>& wrong_;
    const std::vector<Execution>& right_;
    Values values_;
    std::unordered_map<Word, const Execution*> counterparts_;
};

} // namespace

void addMachineProvenance(Finding& finding, const machine::Executable& wrong, const machine::Executable* right,
                          const ir::Executable& ir, const Launch& launch, Word budget) {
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

    std::optional<Slice::Link> root;
    for (const auto [index, execution] : llvm::enumerate(executions)) {
        if ((root && root->slot != none) || !execution.writes.empty())
            continue;
        const CodeLocation at = wrong.describe(execution.location);
        if (std::tie(at.function, at.blockIndex, at.instructionIndex) == std::tie(finding.location.function, finding.location.blockIndex, finding.location.instructionIndex))
            root = slice.rootOf({static_cast<int>(index)});
    }
    if (!root || root->slot == none)
        root = slice.firstDifference().transform([&](const Slice::Link& first) { return slice.rootOf(first); });
    if (!root)
        return;
    const Execution& execution = executions[root->execution];
    const Seen& result = *llvm::find_if(execution.writes, [&](const Seen& each) {
        return each.use.operand.slot <= root->slot && root->slot < each.use.operand.slot + each.use.operand.dwords;
    });
    const Scalar type = machine::typeOf(result.use);
    RootCause cause{.actual = format(result.word, type), .registerName = result.use.operand.text.str()};
    if (root->expected)
        cause.expected = format(*root->expected & maskOfWidth(type.bits), type);
    else if (cause.actual == finding.actual)
        cause.expected = finding.expected;
    if (root->witness && right)
        cause.counterpart = right->describe(root->witness->location);
    finding.cause = std::move(cause);
    setLocation(finding, wrong.describe(execution.location));
}

} // namespace lanescope::check
