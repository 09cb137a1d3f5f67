// A counter's operations end in their order, save scalar loads. So a wait for n retires all but the newest n.
#include "core/engine/exec/machine/waits.h"

#include <map>
#include <set>

namespace lanescope::exec::machine {
namespace {

using llvm::StringRef;

enum Queue : std::uint8_t { VectorLoads, Samples, Lds, ScalarLoads };
constexpr std::array queues{VectorLoads, Samples, Lds, ScalarLoads};
constexpr int oldest = 64;
/// Stands for every register, at the start of a function that is called.
constexpr Slot anySlot = -1;

struct Pending {
    int age; ///< The fewest operations that have joined its queue since.
    int load;
};
using State = std::map<std::pair<Slot, Queue>, Pending>;

/// Gives whether `into` has changed.
bool merge(State& into, const State& from) {
    bool hasChanged = false;
    for (const auto& [key, pending] : from) {
        const auto [known, isNew] = into.insert({key, pending});
        hasChanged |= isNew || pending.age < known->second.age;
        known->second.age = std::min(known->second.age, pending.age);
    }
    return hasChanged;
}

class WaitCheck {
public:
    explicit WaitCheck(const Function& function)
        : function_(function), generation_(function.subtarget.generation) {}

    void pass(int index, State& state) {
        const InstructionInfo& info = function_.instructions[index];
        const StringRef name = info.source->name;
        if (name.starts_with("s_wait"))
            return wait(*info.source, state);
        const std::optional<Queue> queue = queueOf(info);
        for (const Use& use : info.reads)
            require(index, use.operand, state, false, std::nullopt);
        for (const Use& use : info.writes)
            require(index, use.operand, state, true, queue == ScalarLoads ? std::nullopt : queue);
        const bool returns = name == "si_return" ||
                             (name.starts_with("s_setpc") && (*info.source)[0].slot == slots::returnAddress);
        for (const auto& [key, pending] : returns ? state : State())
            note(index, pending, key.second,
                 pending.load == none ? "a register"
                                      : function_.instructions[pending.load].writes.front().operand.text,
                 false);
        if (name == "s_swappc_b64" || name == "si_call") // the callee waits
            state.clear();
        if (queue)
            issue(index, *queue, state);
    }

    std::optional<MissingWait> first;

private:
    std::optional<Queue> queueOf(const InstructionInfo& info) const {
        const StringRef name = info.source->name;
        const StringRef unit = name.split('_').first;
        if (unit == "s")
            return info.loads ? std::optional(ScalarLoads) : std::nullopt;
        if (unit == "ds")
            return Lds;
        if (!llvm::is_contained({"global", "flat", "scratch", "buffer", "tbuffer", "image"}, unit))
            return std::nullopt;
        // From gfx10 on, stores have a counter of their own.
        if (generation_ >= 10 && info.stores && !info.loads)
            return std::nullopt;
        const bool samples = name.contains("sample") || name.contains("gather") || name.contains("get_lod") ||
                             name.contains("msaa");
        return generation_ >= 12 && samples ? Samples : VectorLoads;
    }

    void issue(int index, Queue queue, State& state) const {
        const InstructionInfo& info = function_.instructions[index];
        const bool isFlat = info.source->name.starts_with("flat");
        for (auto& [key, pending] : state)
            if (key.first != anySlot && queue != ScalarLoads &&
                (key.second == queue || (isFlat && key.second == Lds)))
                pending.age = std::min(pending.age + 1, oldest);
        for (const Use& use : info.writes)
            // From gfx11 on, the other half of the register may be in use meanwhile.
            for (int dword = 0;
                 dword < use.operand.dwords && (generation_ < 11 || use.operand.half == Operand::Half::Both);
                 ++dword)
                state[{use.operand.slot + dword, queue}] = {0, index};
    }

    void wait(const Instruction& instruction, State& state) const {
        const auto retire = [&](Queue queue, std::optional<std::int64_t> count) {
            std::erase_if(state, [&](const auto& each) {
                return count && each.first.second == queue && each.second.age >= *count;
            });
        };
        const StringRef name = instruction.name;
        const std::int64_t bits = instruction.operands.empty() ? 0 : instruction.operands.back().value;
        if (name == "s_waitcnt") {
            std::optional vector = instruction.find("vmcnt");
            std::optional other = instruction.find("lgkmcnt");
            if (!instruction.operands.empty()) {
                vector = generation_ >= 11 ? bits >> 10 & 63 : (bits & 15) | (bits >> 14 & 3) << 4;
                other = generation_ >= 11 ? bits >> 4 & 63 : bits >> 8 & 63;
            }
            retire(VectorLoads, vector);
            retire(Lds, other);
            retire(ScalarLoads, other);
        } else if (name.ends_with("cnt_dscnt")) {
            retire(Lds, bits & 63);
            retire(VectorLoads, name.contains("load") ? std::optional(bits >> 8 & 63) : std::nullopt);
        } else {
            for (const Queue queue : queues)
                retire(queue, name.ends_with(counterOf(queue)) ? std::optional(bits) : std::nullopt);
        }
    }

    StringRef counterOf(Queue queue) const {
        return (generation_ >= 12 ? std::array{"loadcnt", "samplecnt", "dscnt", "kmcnt"}
                                  : std::array{"vmcnt", "vmcnt", "lgkmcnt", "lgkmcnt"})[queue];
    }

    void note(int index, const Pending& pending, Queue queue, StringRef name, bool overwrites) {
        if (!first || index < first->instruction)
            first = {index, pending.load, name, counterOf(queue), overwrites};
    }

    /// A load may overwrite what an earlier one of its own queue will fill.
    void require(int index, const Operand& operand, const State& state, bool overwrites,
                 std::optional<Queue> own) {
        const auto check = [&](Slot begin, Slot end) {
            for (auto each = state.lower_bound({begin, VectorLoads});
                 each != state.end() && each->first.first < end; ++each)
                if (each->first.second != own)
                    note(index, each->second, each->first.second, operand.text, overwrites);
        };
        check(operand.slot, operand.slot + operand.dwords);
        if (operand.isVector())
            check(anySlot, 0);
    }

    const Function& function_;
    int generation_;
};

} // namespace

std::optional<MissingWait> findMissingWait(const Function& function, bool isCalled) {
    if (function.blocks.empty())
        return std::nullopt;
    std::vector<std::optional<State>> atEntry(function.blocks.size());
    State& start = atEntry.front().emplace();
    for (const Queue queue : queues)
        if (isCalled && queue != ScalarLoads && (queue != Samples || function.subtarget.generation >= 12))
            start[{anySlot, queue}] = {0, none};
    WaitCheck check(function);
    for (std::set<int> unsettled{0}; !unsettled.empty();) {
        const int number = unsettled.extract(unsettled.begin()).value();
        const BasicBlock& block = function.blocks[number];
        State state = atEntry[number].value_or(State());
        for (int index = block.firstInstruction; index < block.endInstruction; ++index)
            check.pass(index, state);
        for (const int successor : block.successors) {
            const bool isNew = !atEntry[successor];
            if (merge(isNew ? atEntry[successor].emplace() : *atEntry[successor], state) || isNew)
                unsettled.insert(successor);
        }
    }
    return check.first;
}

} // namespace lanescope::exec::machine
