// Each bundle of runs takes the highest track below all earlier bundles that it overlaps. The order decides
// the crossings: bundles fed from both sides go first, and of two that go the same way, the one that goes
// further. That adds no crossing to those that the order of the columns implies.
//
// One rule overrides it. A run that comes down where another bundle leaves must turn off above that bundle,
// or the two would share a line. Where such demands form a cycle, one bundle steps aside to a free line and
// uses two tracks.
#include "core/client/layout/band_router.h"

#include <algorithm>
#include <cmath>

namespace lanescope::layout {
namespace {

/// Takes the line nearest to `x` that is clear of the sorted `lines`, but never one left of them all.
double takeFreeLine(std::vector<double>& lines, double x) {
    double best = std::ceil(lines.back()) + spacing::clearance;
    for (int gap = 1; gap < lines.size(); ++gap) {
        const double low = std::ceil(lines[gap - 1]) + spacing::clearance;
        const double high = std::floor(lines[gap]) - spacing::clearance;
        if (low <= high && std::abs(std::clamp(x, low, high) - x) < std::abs(best - x))
            best = std::clamp(x, low, high);
    }
    lines.insert(std::ranges::lower_bound(lines, best), best);
    return best;
}

} // namespace

int BandRouter::route(std::vector<Run>& runs, std::span<int> members, const PassingRails& passingRails) {
    gather(runs, members);
    if (bundles_.empty())
        return 0;
    findBlockers(runs);

    std::vector<double> lines;
    const auto findLine = [&](double x) {
        if (lines.empty()) {
            lines = passingRails();
            for (const int member : members)
                lines.insert(lines.end(), {runs[member].top, runs[member].bottom});
            std::ranges::sort(lines);
        }
        return takeFreeLine(lines, x);
    };
    const std::function<double(double)> freeLineNear = std::ref(findLine);

    skyline_ = {{-spacing::infinity, 0}};
    trackCount_ = 0;
    const int count = bundles_.size();
    for (const int direction : {0, 1, -1})
        for (int step = 0; step < count; ++step)
            if (const int bundle = direction > 0 ? count - 1 - step : step;
                bundles_[bundle].direction == direction)
                lay(bundle, freeLineNear);

    for (const Bundle& bundle : bundles_) {
        for (const int member : bundle.runs) {
            Run& run = runs[member];
            if (run.top == run.bottom)
                continue;
            run.track = bundle.track;
            run.secondTrack = bundle.secondTrack;
            run.detour = bundle.detour;
        }
    }
    return trackCount_;
}

/// Forms the bundles, from left to right by their bottoms. Runs that are straight need none.
void BandRouter::gather(const std::vector<Run>& runs, std::span<int> members) {
    bundles_.clear();
    const auto bent =
        std::ranges::partition(members, [&](int run) { return runs[run].top == runs[run].bottom; });
    std::ranges::sort(bent, {}, [&](int run) { return runs[run].bottom; });
    for (auto first = bent.begin(); first != bent.end();) {
        Bundle bundle{.bottom = runs[*first].bottom, .left = spacing::infinity, .right = -spacing::infinity};
        bool fromLeft = false;
        bool fromRight = false;
        auto last = first;
        for (; last != bent.end() && runs[*last].bottom == bundle.bottom; ++last) {
            const Run& run = runs[*last];
            bundle.left = std::min(bundle.left, run.top - run.clearance / 2);
            bundle.right = std::max(bundle.right, run.top + run.clearance / 2);
            (run.top < run.bottom ? fromLeft : fromRight) = true;
        }
        bundle.runs = {first, last};
        bundle.direction = int{fromLeft} - int{fromRight};
        bundles_.push_back(bundle);
        first = last;
    }
}

void BandRouter::findBlockers(const std::vector<Run>& runs) {
    blockers_.clear();
    for (int above = 0; above < bundles_.size(); ++above) {
        for (const int member : bundles_[above].runs) {
            const Run& run = runs[member];
            int below = std::ranges::upper_bound(bundles_, run.top - run.clearance, {}, &Bundle::bottom) -
                        bundles_.begin();
            for (; below < bundles_.size() && bundles_[below].bottom < run.top + run.clearance; ++below)
                if (below != above)
                    blockers_.push_back({above, below});
        }
    }
    if (blockers_.empty())
        return;
    std::ranges::sort(blockers_, {}, &Blocker::above);
    blockersOf_ =
        Groups(bundles_.size(), blockers_.size(), [&](int index) { return blockers_[index].below; });
}

/// Gives a track to a bundle, and before that to all that must lie above it.
void BandRouter::lay(int first, const std::function<double(double)>& freeLineNear) {
    if (bundles_[first].state == State::Waiting)
        path_.push_back(first);
    while (!path_.empty()) {
        Bundle& bundle = bundles_[path_.back()];
        bundle.state = State::Open;
        if (!blockers_.empty() && bundle.blockersDone < blockersOf_[path_.back()].size()) {
            const int index = blockers_[blockersOf_[path_.back()][bundle.blockersDone++]].above;
            Bundle& above = bundles_[index];
            if (above.state == State::Waiting) {
                path_.push_back(index);
            } else if (above.track == none) {
                above.detour = freeLineNear(std::round((above.left + above.right + 2 * above.bottom) / 4));
                above.track = claim(above.left, above.right, above.detour);
            }
            continue;
        }
        constexpr double half = spacing::clearance / 2;
        if (bundle.track == none)
            bundle.track = claim(bundle.left, bundle.right, bundle.bottom);
        else
            bundle.secondTrack = claim(bundle.detour - half, bundle.detour + half, bundle.bottom);
        bundle.state = State::Done;
        path_.pop_back();
    }
}

/// The highest track that is free between `left` and `right` and on to the line `x`.
int BandRouter::claim(double left, double right, double x) {
    left = std::min(left, x - spacing::trackEnd);
    right = std::max(right, x + spacing::trackEnd);
    const auto first = std::ranges::upper_bound(skyline_, left, {}, &Step::from);
    const auto last = std::ranges::lower_bound(skyline_, right, {}, &Step::from);
    const int track = std::ranges::max_element(first - 1, last, {}, &Step::height)->height;
    const bool endsAtStep = last != skyline_.end() && last->from == right;
    const Step after{right, (last - 1)->height};
    auto place = skyline_.erase((first - 1)->from == left ? first - 1 : first, last);
    if (!endsAtStep)
        place = skyline_.insert(place, after);
    skyline_.insert(place, {left, track + 1});
    trackCount_ = std::max(trackCount_, track + 1);
    return track;
}

} // namespace lanescope::layout
