// Notices that a wave has come round to a state that it was in, so that a hang need not use up its budget.
#pragma once

#include "core/engine/exec/ir/registers.h"

namespace lanescope::exec::ir {

/// By Brent's method: the state is noted at ever longer intervals, and each later one is compared with that.
class Repetition {
public:
    /// All that decides a wave's way besides its registers.
    struct Place {
        int block = none;
        int position = 0;
        std::array<LaneMask, 4> masks{};

        bool operator==(const Place&) const = default;
    };

    /// The wave has read memory or changed its frame, so the same state need not lead the same way.
    void forget() {
        entries_ = 0;
        place_.block = none;
    }
    /// Call it at the start of each block.
    bool isBack(const Place& place, const std::vector<LaneMask>& waiting, const Registers& registers) {
        // A copy costs as much as there are registers, so none is made before as many blocks have run.
        if (++entries_ < 64 + registers.rows.size())
            return false;
        return compare(place, waiting, registers);
    }

private:
    bool compare(const Place& place, const std::vector<LaneMask>& waiting, const Registers& registers);

    Word entries_ = 0;
    Word nextNote_ = 0;
    Place place_;
    std::vector<LaneMask> waiting_;
    Registers registers_;
    std::size_t lastUnlike_ = 0; ///< A loop's counter differs every time, so it is looked at first.
};

} // namespace lanescope::exec::ir
