// Routes the segments between two rows: down, along a horizontal track, and down again.
#pragma once

#include "core/client/layout/groups.h"
#include "core/client/layout/spacing.h"

#include <cstdint>
#include <functional>

namespace lanescope::layout {

/// Runs that share a `bottom` have one target, and share a track. Other bottoms lie a clearance apart.
struct Run {
    double top = 0; ///< The x of each end.
    double bottom = 0;
    double clearance = spacing::clearance; ///< Around `top`; less where a block is too narrow for its ports.

    int track = none;       ///< Counted from above; none for a run that is straight.
    int secondTrack = none; ///< For a run that has to step aside to `detour` on its way.
    double detour = 0;
};

class BandRouter {
public:
    /// The x of each rail that passes through the band. Asked for only when a detour is needed.
    using PassingRails = std::function<std::vector<double>()>;

    /// Gives tracks to the runs named in `members`, which it reorders, and returns how many it used.
    int route(std::vector<Run>& runs, std::span<int> members, const PassingRails& passingRails);

private:
    enum class State : std::uint8_t { Waiting, Open, Done };

    struct Bundle {
        std::span<const int> runs;
        double bottom = 0;
        double left = 0; ///< The extent of the tops, with their clearance.
        double right = 0;
        int direction = 0; ///< 1 to the right, -1 to the left, 0 from both sides.
        int track = none;
        int secondTrack = none;
        double detour = 0;
        State state = State::Waiting;
        int blockersDone = 0;
    };

    struct Blocker {
        int above;
        int below;
    };

    struct Step {
        double from; ///< The skyline has this height from here to the next step.
        int height;
    };

    void gather(const std::vector<Run>& runs, std::span<int> members);
    void findBlockers(const std::vector<Run>& runs);
    void lay(int first, const std::function<double(double)>& freeLineNear);
    int claim(double left, double right, double x);

    std::vector<Bundle> bundles_;
    std::vector<Blocker> blockers_;
    Groups blockersOf_;
    std::vector<Step> skyline_;
    std::vector<int> path_;
    int trackCount_ = 0;
};

} // namespace lanescope::layout
