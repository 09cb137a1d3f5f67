// What a hunt checks for each seed: a generated kernel or a mutant, and the options that it is compiled with.
#pragma once

#include "core/model/request.h"

namespace lanescope {

struct Quarry {
    /// So many seeds in a row have the same options.
    static constexpr std::uint32_t seedsInBatch = 40;

    Options options; ///< What these leave open is varied.
    bool hasSelector = false;
    bool isPortable = false; ///< Another build compiles them, which may be older.
    /// The user's modules, as LLVM prints them. With any, each seed gives a mutant of one.
    std::vector<Source> originals;

    std::uint32_t batchOf(std::uint32_t seed) const { return originals.empty() ? seed / seedsInBatch : seed; }
    /// The seeds from this one up to that are compiled together. A crash costs the rest of them a second run.
    std::uint64_t endOfModule(std::uint32_t seed) const;
    /// The seeds have to be of one batch.
    Request requestFor(std::uint32_t firstSeed, std::uint32_t count) const;
    /// Of a function in a request that starts at `firstSeed`.
    std::uint32_t seedOf(const std::string& function, std::uint32_t firstSeed) const;
};

} // namespace lanescope
