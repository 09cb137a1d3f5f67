// Makes snapshots from two recordings comparable.
#pragma once

#include "core/client/diff/step_diff.h"

namespace lanescope {

/// For each block of the second recording's input, by identity, its partner in the first one's.
using BlockPairing = std::unordered_map<BlockId, BlockId>;
BlockPairing pairBlocks(const Sides<Snapshot>& inputs);

/// Gives them one store of lines, and matched blocks the identity that they have on the second side.
Sides<Snapshot> align(Sides<Snapshot> snapshots, const BlockPairing& pairing);

/// A Flow block or a guard, also in a file that was saved with it.
bool onlyCarriesOrder(const Block& block);

enum class Similarity : std::uint8_t { Same, TextDiffers, GraphDiffers };
Similarity similarityOf(Sides<Snapshot> snapshots, const BlockPairing& pairing);

} // namespace lanescope
