#include "core/engine/exec/ir/repetition.h"

namespace lanescope::exec::ir {

bool Repetition::compare(const Place& place, const std::vector<LaneMask>& waiting,
                         const Registers& registers) {
    if (place_.block == none || entries_ >= nextNote_) {
        nextNote_ = 2 * entries_;
        place_ = place;
        waiting_ = waiting;
        registers_ = registers;
        lastUnlike_ = 0;
        return false;
    }
    if (place != place_ || registers.rows[lastUnlike_].words != registers_.rows[lastUnlike_].words)
        return false;
    for (std::size_t slot = 0; slot < registers.rows.size(); ++slot)
        if (registers.rows[slot].words != registers_.rows[slot].words) {
            lastUnlike_ = slot;
            return false;
        }
    const auto fieldsOf = [](const Taint& each) {
        return std::array{each.poison, each.open, each.uninitialized, each.bounded};
    };
    return waiting == waiting_ &&
           std::ranges::equal(registers.taints, registers_.taints, {}, fieldsOf, fieldsOf) &&
           std::ranges::equal(registers.highs, registers_.highs, {}, &Registers::Row::words,
                              &Registers::Row::words);
}

} // namespace lanescope::exec::ir
