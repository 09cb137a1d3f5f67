// Another build takes many times as long to print all its steps as to compile. So a check of much code first
// asks it for only a few of them, and then for all steps of the functions that were not clean.
#pragma once

#include "core/model/request.h"

#include <algorithm>

namespace lanescope {

/// With one of llc's -start and -stop options.
inline bool runsPartOfPipeline(const Options& options) {
    return std::ranges::any_of(options.llvmOptions, [](std::string_view option) {
        option.remove_prefix(std::min(option.find_first_not_of('-'), option.size()));
        return option.starts_with("start-") || option.starts_with("stop-");
    });
}

/// For a request that another build's llc answers, on IR of this size.
inline bool asksForFewDumps(const Request& request, std::size_t bytesOfIr) {
    constexpr std::size_t largestTest = 16 << 10;
    const Options& options = request.options;
    return !runsPartOfPipeline(options) && request.job == Job::Check && request.capture == Capture::Nothing &&
           request.group.empty() && !options.everyStep && options.through.empty() && options.passes.empty() &&
           bytesOfIr > largestTest;
}

} // namespace lanescope
