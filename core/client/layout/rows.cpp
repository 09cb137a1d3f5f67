#include "core/client/layout/rows.h"

#include <algorithm>
#include <limits>
#include <ranges>
#include <stdexcept>

namespace lanescope::layout {
namespace {

/// Finishes all that one source leads to before it begins with the next, and begins with the start.
std::vector<int> topologicalOrder(const Body& body, const Groups& outgoing) {
    std::vector<int> waitingFor(body.units.size());
    for (const Link& link : body.links)
        if (link.from >= 0 && link.to >= 0)
            ++waitingFor[link.to];
    std::vector<int> ready;
    for (int unit = std::ssize(body.units) - 1; unit >= 0; --unit)
        if (waitingFor[unit] == 0 && unit != body.start)
            ready.push_back(unit);
    if (waitingFor[body.start] == 0)
        ready.push_back(body.start);

    std::vector<int> order;
    order.reserve(body.units.size());
    while (!ready.empty()) {
        order.push_back(ready.back());
        ready.pop_back();
        for (const int link : outgoing[order.back()])
            if (const int to = body.links[link].to; to >= 0 && --waitingFor[to] == 0)
                ready.push_back(to);
    }
    if (order.size() < body.units.size())
        throw std::invalid_argument("layout: the boxes do not match the graph's cycles");
    return order;
}

enum class Role : std::uint8_t {
    Detached, ///< Unreachable, and leads to nothing reachable.
    Feeding,  ///< Unreachable, but leads to something reachable.
    Reachable,
};

std::vector<Role> findRoles(const Body& body, const Groups& outgoing, const std::vector<int>& order) {
    std::vector<Role> roles(body.units.size(), Role::Detached);
    roles[body.start] = Role::Reachable;
    for (const int unit : order)
        for (const int link : outgoing[unit])
            if (const int to = body.links[link].to; to >= 0 && roles[unit] == Role::Reachable)
                roles[to] = Role::Reachable;
    for (const int unit : std::views::reverse(order))
        for (const int link : outgoing[unit])
            if (const int to = body.links[link].to; to >= 0 && roles[to] != Role::Detached)
                roles[unit] = std::max(roles[unit], Role::Feeding);
    return roles;
}

} // namespace

Rows assignRows(const Body& body) {
    Rows rows;
    rows.outgoing =
        Groups(body.units.size(), body.links.size(), [&](int link) { return body.links[link].from; });
    const std::vector<int> order = topologicalOrder(body, rows.outgoing);
    const std::vector<Role> roles = findRoles(body, rows.outgoing, order);

    rows.of.assign(body.units.size(), 1);
    const auto settle = [&](int unit) {
        rows.last = std::max(rows.last, rows.of[unit] + 1);
        for (const int link : rows.outgoing[unit])
            if (const int to = body.links[link].to; to >= 0)
                rows.of[to] = std::max(rows.of[to], rows.of[unit] + 1);
    };
    for (const int unit : order)
        if (roles[unit] != Role::Detached)
            settle(unit);

    // Unreachable code stands just above what it leads to, or else below all the rest.
    int firstDetachedRow = rows.last;
    for (const int unit : std::views::reverse(order)) {
        if (roles[unit] != Role::Feeding)
            continue;
        rows.of[unit] = std::numeric_limits<int>::max();
        for (const int link : rows.outgoing[unit])
            if (const int to = body.links[link].to; to >= 0 && roles[to] != Role::Detached)
                rows.of[unit] = std::min(rows.of[unit], rows.of[to] - 1);
    }
    for (const int unit : order) {
        if (roles[unit] != Role::Detached)
            continue;
        if (rows.of[unit] == 1)
            firstDetachedRow = rows.last;
        rows.of[unit] = std::max(rows.of[unit], firstDetachedRow);
        settle(unit);
    }

    rows.topDown = indices(body.units.size());
    std::ranges::sort(rows.topDown, {}, [&](int unit) { return std::pair(rows.of[unit], unit); });
    return rows;
}

} // namespace lanescope::layout
