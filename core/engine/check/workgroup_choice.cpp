#include "core/engine/check/workgroup_choice.h"

#include "core/engine/check/reference.h"

namespace lanescope::check {
namespace {

using namespace exec;

/// From small to large.
std::vector<Dim3> commonSizes(const Signature& signature) {
    const int wave = signature.waveSize;
    std::vector<Dim3> sizes{{wave, 1, 1}, {2 * wave, 1, 1}, {256, 1, 1}, {512, 1, 1}, {1024, 1, 1}};
    if (signature.itemDimensions == 2)
        sizes = {{8, wave / 8, 1}, {16, 8, 1}, {16, 16, 1}, {32, 8, 1}, {32, 16, 1}, {32, 32, 1}};
    if (signature.itemDimensions == 3)
        sizes = {{4, 4, wave / 16}, {8, 4, 4}, {8, 8, 4}, {16, 16, 1}, {8, 8, 8}};
    if (llvm::none_of(sizes, [&](Dim3 size) { return signature.allowsWorkgroup(size); }))
        sizes = {{signature.maxWorkItems, 1, 1}};
    std::erase_if(sizes, [&](Dim3 size) { return !signature.allowsWorkgroup(size); });
    return sizes;
}

struct LaunchScore {
    std::array<int, 3> faults; ///< The lower the better, and all zeros if nothing is amiss.
    bool storesOutsideLds;
};

LaunchScore scoreLaunch(const ir::Executable& executable, const Launch& launch, Word budgetPerWave) {
    std::vector<Warning> warnings;
    const Reference reference =
        runReference(executable, launch, {.budget = budgetPerWave * launch.waveCount()}, &warnings);
    const Outcome& outcome = reference.outcome;
    const auto uncompared =
        llvm::count_if(outcome.results, [](const auto& each) { return !each.second.isCompared(); });
    const bool losesAll = !outcome.hasFinished() || (launch.lanesOf(0) & ~outcome.droppedLanes) == 0;
    return {{losesAll + !reference.isWhole(), static_cast<int>(uncompared) + outcome.results.empty(),
             static_cast<int>(warnings.size())},
            llvm::any_of(outcome.memory.visibleWrites(),
                         [](Place place) { return place.object().kind != Object::Kind::Lds; })};
}

} // namespace

std::vector<Dim3> plausibleWorkgroups(const Signature& signature) {
    std::vector<Dim3> sizes = commonSizes(signature);
    sizes.insert(sizes.end(), {{32, 1, 1}, {16, 1, 1}, {1, 1, 1}});
    if (signature.itemDimensions > 1)
        sizes.insert(sizes.end(), {{64, 1, 1},
                                   {32, 4, 1},
                                   {64, 4, 1},
                                   {128, 4, 1},
                                   {128, 8, 1},
                                   {256, 4, 1},
                                   {64, 16, 1},
                                   {4, 4, 1}});
    std::erase_if(sizes, [&](Dim3 size) { return !signature.allowsWorkgroup(size); });
    return sizes;
}

WorkgroupChoice chooseWorkgroup(const ir::Executable& executable, const Signature& signature,
                                const WaveInput& given, Word budgetPerWave) {
    WorkgroupChoice choice;
    if (given.workgroup || signature.requiredSize)
        return choice;
    const std::vector<Dim3> sizes = commonSizes(signature);
    const auto larger = llvm::find_if(sizes, [&](Dim3 size) { return volumeOf(size) > signature.waveSize; });
    if (larger != sizes.end() && signature.minWorkItems <= signature.waveSize)
        choice.ofSeveralWaves = *larger;
    if (!signature.sharesWithinGroup)
        return choice;
    std::optional<std::array<int, 3>> fewest;

    std::vector<Dim3> tried = sizes;
    if (signature.itemDimensions == 1)
        tried.insert(tried.end(), {{32, 1, 1}, {16, 1, 1}});
    // A separable filter shares one row or one column.
    if (signature.itemDimensions == 2)
        tried.insert(tried.begin() + 1, {{signature.waveSize, 1, 1}, {1, signature.waveSize, 1}});
    for (const Dim3 size : tried) {
        // Less than a wave would only hide a fault that the larger sizes can run with.
        if (volumeOf(size) < signature.waveSize && fewest && (*fewest)[0] < 2)
            break;
        // With this seed, sizes among the arguments are past a wave's, and all lanes have the same.
        WaveInput input = given;
        input.seed = 2;
        input.workgroup = size;
        const auto launch = llvm::expectedToOptional(Launch::create(signature, input));
        if (!launch)
            continue;
        const auto [faults, stores] = scoreLaunch(executable, *launch, budgetPerWave);

        // One row may be free of faults only because a stencil skips its border.
        const bool isRow = signature.itemDimensions == 2 && (size[0] == 1 || size[1] == 1);
        if (!fewest || (faults < *fewest && (stores || !isRow))) {
            fewest = faults;
            choice.usual = size;
        }
        if (fewest == std::array{0, 0, 0})
            break;
    }
    if (choice.usual && volumeOf(*choice.usual) > signature.waveSize)
        choice.ofSeveralWaves.reset();
    return choice;
}

} // namespace lanescope::check
