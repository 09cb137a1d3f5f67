#include "core/engine/exec/ir/registers.h"

namespace lanescope::exec::ir {

std::unique_ptr<Registers> RegisterPool::take(const Function& function, const Rules& rules) {
    if (free_.empty())
        free_.push_back(std::make_unique<Registers>());
    std::unique_ptr<Registers> registers = std::move(free_.back());
    free_.pop_back();
    const std::size_t slots = function.slotCount + function.returnTypes.size();
    if (registers->rows.size() < slots) {
        registers->rows = std::vector<Registers::Row>(slots + slots / 2);
        registers->constantsOf = 0;
    }
    if (rules.bounded.any() && registers->highs.size() < slots)
        registers->highs.resize(slots);
    registers->taints.assign(slots, {.poison = allLanes});
    const bool hasConstants = std::exchange(registers->constantsOf, function.serial) == function.serial;
    for (const auto& [slot, word] : function.constants) {
        if (!hasConstants)
            registers->rows[slot].words.fill(word);
        registers->taints[slot] = {};
    }
    for (const auto& [slot, bits] : function.undefs) {
        registers->rows[slot].words.fill(rules.undef.value_or(0) & maskOfWidth(bits));
        registers->taints[slot] =
            rules.undef ? Taint() : Taint{.poison = allLanes, .uninitialized = allLanes};
    }
    return registers;
}

} // namespace lanescope::exec::ir
