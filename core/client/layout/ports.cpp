#include "core/client/layout/ports.h"

#include <algorithm>
#include <cmath>

namespace lanescope::layout {
namespace {

struct Range {
    double low = 0;
    double high = 0;

    bool contains(double x) const { return low <= x && x <= high; }
};

class Ports {
public:
    Ports(const Body& body, const Columns& columns, const std::vector<double>& axes)
        : body_(body), columns_(columns), axes_(axes) {}

    std::vector<Run> place() {
        const std::vector<Segment>& segments = columns_.segments;
        runs_.reserve(segments.size());
        for (const Segment& segment : segments)
            runs_.push_back({at(segment.upper), at(segment.lower)});
        const auto byBlock = [&](End Segment::* end) {
            return Groups(body_.units.size(), segments.size(), [&](int index) {
                return segments[index].band != none && isPort(segments[index].*end)
                           ? (segments[index].*end).unit
                           : none;
            });
        };
        Groups leaving = byBlock(&Segment::upper);
        Groups arriving = byBlock(&Segment::lower);
        for (int unit = 0; unit < body_.units.size(); ++unit)
            if (!leaving[unit].empty())
                placeOutPorts(unit, leaving[unit]);
        for (int unit = 0; unit < body_.units.size(); ++unit)
            if (!arriving[unit].empty())
                placeInPorts(unit, arriving[unit]);
        return std::move(runs_);
    }

private:
    double at(const End& end) const { return axes_[end.column] + end.offset; }
    double axisOf(int unit) const { return axes_[columns_.of[unit]]; }
    bool isPort(const End& end) const { return end.unit != none && body_.units[end.unit].isBlock(); }

    Range border(int unit, double inset) const {
        const double reach = std::max(body_.units[unit].left - inset, std::floor(body_.units[unit].left / 2));
        return {axisOf(unit) - reach, axisOf(unit) + reach};
    }

    /// Where a segment can arrive without a bend.
    Range landing(int segment) const {
        const End& end = columns_.segments[segment].lower;
        return isPort(end) ? border(end.unit, 2 * spacing::corner) : Range{at(end), at(end)};
    }

    /// A port within `room` from which the segment runs straight, or else `fallback`.
    double straightOr(int segment, Range room, double fallback) const {
        const double x = std::max(room.low, std::min(runs_[segment].bottom, room.high));
        return landing(segment).contains(x) ? x : fallback;
    }

    void placeOutPorts(int unit, std::span<int> segments) {
        std::ranges::sort(segments, {}, [&](int segment) { return runs_[segment].bottom; });
        const int count = segments.size();
        const double axis = axisOf(unit);
        const Range room = border(unit, spacing::corner);
        const double pitch = pitchFor(count, std::max(room.high - room.low, 1.0));
        const auto roomFor = [&](int port) {
            return Range{room.low + port * pitch, room.high - (count - 1 - port) * pitch};
        };
        const auto top = [&](int port) -> double& { return runs_[segments[port]].top; };

        // The segment that ends nearest to the axis chooses first, and the others line up on both sides of
        // it.
        const int first =
            std::ranges::min_element(segments, {},
                                     [&](int segment) { return std::abs(runs_[segment].bottom - axis); }) -
            segments.begin();
        const Range firstRoom = roomFor(first);
        top(first) =
            straightOr(segments[first], firstRoom, std::max(firstRoom.low, std::min(axis, firstRoom.high)));
        for (int port = first + 1; port < count; ++port) {
            const double nearest = top(port - 1) + pitch;
            top(port) = straightOr(segments[port], {nearest, roomFor(port).high}, nearest);
        }
        for (int port = first - 1; port >= 0; --port) {
            const double nearest = top(port + 1) - pitch;
            top(port) = straightOr(segments[port], {roomFor(port).low, nearest}, nearest);
        }
        for (const int segment : segments)
            runs_[segment].clearance = std::min(pitch, spacing::clearance);
    }

    /// Whole pixels, or else a power of two, so that coordinates stay exact.
    static double pitchFor(int count, double width) {
        const double even = count > 1 ? width / (count - 1) : spacing::port;
        return even >= 1 ? std::min(std::floor(even), spacing::port) : std::exp2(std::floor(std::log2(even)));
    }

    /// Segments that come down above the block run straight in, and the others join the nearest of those.
    void placeInPorts(int unit, std::span<int> segments) {
        const double axis = axisOf(unit);
        const Range room = border(unit, spacing::corner);
        std::ranges::sort(segments, {}, [&](int segment) {
            return std::pair(std::abs(runs_[segment].top - axis), runs_[segment].top);
        });
        inPorts_.clear();
        for (const int segment : segments) {
            Run& run = runs_[segment];
            const auto distance = [&](double port) { return std::abs(port - run.top); };
            if (inPorts_.empty())
                inPorts_.push_back(room.contains(run.top) ? run.top : axis);
            run.bottom = std::ranges::min(inPorts_, {}, distance);
            if (room.contains(run.top) && distance(run.bottom) >= spacing::rail) {
                run.bottom = run.top;
                inPorts_.push_back(run.top);
            }
        }
    }

    const Body& body_;
    const Columns& columns_;
    const std::vector<double>& axes_;
    std::vector<Run> runs_;
    std::vector<double> inPorts_;
};

} // namespace

std::vector<Run> placePorts(const Body& body, const Columns& columns, const std::vector<double>& axes) {
    return Ports(body, columns, axes).place();
}

} // namespace lanescope::layout
