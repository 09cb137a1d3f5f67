#include "core/client/hunt/quarry.h"

#include "core/client/generator/kernel_generator.h"
#include "core/client/generator/mixed_generator.h"
#include "core/client/generator/mutation.h"

#include <array>
#include <random>

namespace lanescope {
namespace {

constexpr std::string_view stem = "seed";
constexpr std::uint32_t kernelsPerTangledOne = 8;

/// One of each family that has instructions of its own.
constexpr std::array processors{"gfx803",  "gfx900",  "gfx90a",  "gfx942",  "gfx950",
                                "gfx1010", "gfx1030", "gfx1100", "gfx1150", "gfx1201"};

Options vary(const Quarry& quarry, std::uint32_t batch) {
    Options options = quarry.options;
    std::mt19937 random(batch);
    const std::string processor = processors[random() % processors.size()];
    const bool hasWideWaves = random() % 3 == 0;
    const int level = std::array{0, 1, 2, 2, 3}[random() % 5];
    // A user's code was compiled for its own processor.
    if (options.processor.empty() && quarry.originals.empty()) {
        options.processor = quarry.isPortable && processor == "gfx950" ? "gfx942" : processor;
        if (options.features.empty() && hasWideWaves && processor.starts_with("gfx1"))
            options.features = "+wavefrontsize64";
    }
    if (!options.passes.empty())
        return options;
    options.optLevel = std::exchange(options.hasOptLevel, true) ? options.optLevel : level;
    options.globalIsel |= !quarry.hasSelector && random() % 4 == 0;
    return options;
}

} // namespace

std::uint64_t Quarry::endOfModule(std::uint32_t seed) const {
    // GlobalISel often gives up on a kernel.
    const std::uint64_t generated = vary(*this, batchOf(seed)).globalIsel ? seedsInBatch / 4 : seedsInBatch;
    const std::uint64_t seeds = originals.empty() ? generated : 1;
    return (seed / seeds + 1) * seeds;
}

Request Quarry::requestFor(std::uint32_t firstSeed, std::uint32_t count) const {
    Request request{.options = vary(*this, batchOf(firstSeed))};
    if (!originals.empty()) {
        const Source& original = originals[firstSeed % originals.size()];
        request.source = {"a mutant of " + original.path, mutate(original.bytes, firstSeed)};
        return request;
    }
    // Generated kernels pick their own boundary values, in each lane.
    request.takesFewInputs = true;
    request.source = {"generated kernels", kernelPreamble + mixedPreamble()};
    for (std::uint32_t seed = firstSeed; count-- > 0; ++seed) {
        const std::string name = std::string(stem) + std::to_string(seed);
        // Passes over the IR alone are mostly those for control flow.
        const std::uint32_t period = options.passes.empty() ? kernelsPerTangledOne : 1;
        request.source.bytes +=
            '\n' + (seed % period == 0
                        ? generateSmallKernel(name, seed / period)
                        : generateMixedKernel(name, {seed, request.options.globalIsel, isPortable}));
    }
    return request;
}

std::uint32_t Quarry::seedOf(const std::string& function, std::uint32_t firstSeed) const {
    return originals.empty() ? static_cast<std::uint32_t>(std::stoul(function.substr(stem.size())))
                             : firstSeed;
}

} // namespace lanescope
