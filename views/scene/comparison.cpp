#include "views/scene/comparison.h"

namespace lanescope {

namespace {

Sides<Snapshot> snapshotsFor(const Recipe& recipe) {
    Sides<Snapshot> snapshots{recipe.snapshots.before.unpack(), recipe.snapshots.after.unpack()};
    return recipe.pairing ? align(std::move(snapshots), *recipe.pairing) : std::move(snapshots);
}

} // namespace

Comparison::Comparison(Recipe made)
    : recipe(std::move(made)), snapshots(snapshotsFor(recipe)),
      diff(diffSteps(snapshots.before, snapshots.after)),
      ordering(recipe.pairing ? std::optional(Ordering(snapshots)) : std::nullopt),
      scenes{Scene(snapshots.before, diff.blocks.before, Side::Before, recipe.detail, recipe.folding,
                   ordering ? &*ordering : nullptr),
             Scene(snapshots.after, diff.blocks.after, Side::After, recipe.detail, recipe.folding,
                   ordering ? &*ordering : nullptr)} {}

} // namespace lanescope
