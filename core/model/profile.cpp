#include "core/model/profile.h"

#include <algorithm>

namespace lanescope {

bool Profile::isConsistent() const {
    using std::ranges::all_of;
    const auto isIn = [](int index, const auto& list) { return index >= 0 && index < std::ssize(list); };
    const auto isCharge = [&](const Charge& each) {
        return each.branch == none || isIn(each.branch, instructions);
    };
    return waveSize > 0 && waveSize <= maxLanes &&
           all_of(blocks, [&](const CountedBlock& each) { return isIn(each.function, functions); }) &&
           all_of(instructions, [&](const CountedInstruction& each) {
               return isIn(each.block, blocks) && all_of(each.idle, isCharge);
           });
}

} // namespace lanescope
