// Two steps of a function, with their diff and their scenes: all that the window or an export draws.
#pragma once

#include "core/client/diff/alignment.h"
#include "core/model/trace.h"
#include "views/scene/caption.h"
#include "views/scene/scene.h"

namespace lanescope {

/// All that a comparison depends on. Cheap to copy, and safe to hand to another thread.
struct Recipe {
    Sides<PackedSnapshot> snapshots;
    Detail detail = Detail::Names;
    Folding folding;
    /// Set where the snapshots come from two recordings.
    std::shared_ptr<const BlockPairing> pairing;
    bool showsAllOperands = false; ///< Of MIR, with its flags and live-ins.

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

} // namespace lanescope
