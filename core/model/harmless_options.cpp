#include "core/model/harmless_options.h"

#include <algorithm>
#include <array>
#include <ranges>

namespace lanescope {
namespace {

bool startsWithOneOf(std::string_view name, std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); });
}

} // namespace

bool onlyTunesPasses(std::string_view option) {
    option.remove_prefix(std::min(option.find_first_not_of('-'), option.size()));
    const std::string_view name = option.substr(0, option.find('='));
    const auto leadsOutside = [](const auto& part) {
        const std::string_view word(part);
        return startsWithOneOf(word, {"print", "dump", "view", "file", "path"}) || word.ends_with("file") ||
               word == "dir" || word == "directory" || word == "ml";
    };
    return (name.ends_with("regalloc") ||
            startsWithOneOf(name, {"amdgpu-", "amdgcn-", "amdhsa-", "structurizecfg-", "simplifycfg-",
                                   "global-isel", "verify-", "enable-", "disable-", "unroll-", "denormal-",
                                   "fp-contract", "start-", "stop-", "tail-", "misched", "machine-",
                                   "frame-pointer", "new-reg-bank-select"})) &&
           std::ranges::none_of(std::views::split(name, '-'), leadsOutside);
}

bool passReachesOutside(std::string_view pipeline) {
    return std::ranges::any_of(std::array{"view", "dot-", "gcov", "export"},
                               [&](const char* part) { return pipeline.contains(part); });
}

} // namespace lanescope
