// Two steps of a function, with their diff and their scenes: all that the window or an export draws.
#pragma once

#include "core/diff/alignment.h"
#include "core/model/trace.h"
#include "views/scene/scene.h"

namespace lanescope {

/// All that a comparison depends on. Cheap to copy, and safe to hand to another thread.
struct Recipe {
    Sides<PackedSnapshot> snapshots;
    Detail detail = Detail::Names;
    Folding folding;
    /// Set where the snapshots come from two recordings.
    std::shared_ptr<const Kinship> kinship;

    bool operator==(const Recipe&) const = default;
};

struct Comparison {
    explicit Comparison(Recipe made);
    Comparison(const Comparison&) = delete;
    Comparison& operator=(const Comparison&) = delete;

    const Recipe recipe;
    const Sides<Snapshot> snapshots;
    const StepDiff diff;
    const std::optional<Ordering> ordering; ///< Between two recordings.
    const Sides<Scene> scenes;
};

/// What stands above a graph.
struct Caption {
    std::string step;  ///< "structurizecfg"
    std::string facts; ///< "step 56 · IR · 9 blocks"
    std::string rival; ///< Between two recordings, what sets this one apart.
    bool operator==(const Caption&) const = default;
};

Caption captionOf(const Trace& trace, const FunctionTrace& function, int step);
/// "Before", "After", "Baseline" or "Patched".
std::string roleOf(const Caption& caption, Side side);
/// What the reader must know not to misread the picture; usually nothing.
std::string caveatOf(const Snapshot& snapshot);

} // namespace lanescope
