// The numbers by which two compilations of a function are judged.
#pragma once

#include "core/model/trace.h"

#include <array>
#include <span>

namespace lanescope {

struct MetricInfo {
    const char* key;
    const char* name;
    const char* meaning;
    bool moreIsBetter = false;
    const char* unit = "";
};
constexpr std::size_t metricCount = 9;
std::span<const MetricInfo, metricCount> allMetrics();

struct Metrics {
    /// `assembly` is the function's own, and empty where the pipeline makes none.
    static Metrics of(const FunctionTrace& function, std::string_view assembly);

    std::array<std::optional<int>, metricCount> values; ///< In the order of `allMetrics`.
    std::optional<std::uint64_t> codeHash;              ///< Of the assembly's instructions.
    std::uint64_t branchHash = 0; ///< Of its blocks and the targets of its branches alone.

    std::string text(std::size_t metric) const;
    int instructions() const;
    /// As many blocks, and as many Flow blocks.
    bool hasBlocksOf(const Metrics& other) const;
    bool operator==(const Metrics&) const = default;
};

/// "12", or "12 → 14".
std::string describeChange(const Metrics& before, const Metrics& after, std::size_t metric);
/// Above 0 where the metric got worse, as a share of what it was.
double lossIn(const Metrics& before, const Metrics& after, std::size_t metric);

} // namespace lanescope
