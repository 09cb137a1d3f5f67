#include "views/scene/comparison.h"

#include "core/client/diff/mask_roles.h"
#include "core/client/diff/plain_mir.h"

namespace lanescope {

namespace {

Sides<Snapshot> snapshotsFor(const Recipe& recipe) {
    Sides<Snapshot> snapshots{recipe.snapshots.before.unpack(), recipe.snapshots.after.unpack()};
    if (recipe.pairing)
        snapshots = align(std::move(snapshots), *recipe.pairing);
    for (const Side side : bothSides)
        for (const MaskRole& each : findMaskRoles(snapshots[side]))
            snapshots[side].blocks[each.at.block].instructions[each.at.instruction].maskOp = each.role;
    return recipe.showsAllOperands ? std::move(snapshots) : withPlainMir(std::move(snapshots));
}

} // namespace

Comparison::Comparison(Recipe made)
    : recipe(std::move(made)), snapshots(snapshotsFor(recipe)),
      diff(diffSteps(snapshots.before, snapshots.after)),
      ordering(recipe.pairing ? std::optional(Ordering(snapshots)) : std::nullopt),
      scenes{Scene(snapshots.before, diff.blocks.before, Side::Before, recipe.detail, recipe.folding,
                   ordering ? &*ordering : nullptr),
             Scene(snapshots.after, diff.blocks.after, Side::After, recipe.detail, recipe.folding,
                   ordering ? &*ordering : nullptr, &snapshots.before)} {}

} // namespace lanescope
