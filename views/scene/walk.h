// Ways from one block to the next, for moving through a graph by keyboard.
#pragma once

#include "views/scene/comparison.h"

#include <functional>

namespace lanescope {

using Stop = std::pair<Side, int>;

/// The blocks that pass the test as they are drawn, a block and its counterpart counting once.
std::vector<Stop> fromTopToBottom(const Comparison& comparison, const std::function<bool(Side, int)>& test);
/// The stop after or before the selected block, going round; the first or last if that block is no stop.
std::optional<Stop> nextOf(const std::vector<Stop>& stops, Sides<int> selected, int direction);
/// The next block that the step added, removed or changed, from the selected one.
std::optional<Stop> nextChange(const Comparison& comparison, Sides<int> selected, int direction);

enum class Move : std::uint8_t { Down, Up, Left, Right, True, False };

/// The block that a move from `block` leads to, or `none`. Down and up follow the straightest edge; left
/// and right go to the other targets of the branch above.
int follow(const Scene& scene, int block, Move move);

} // namespace lanescope
