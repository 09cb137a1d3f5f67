#include "views/scene/sizes.h"

#include <algorithm>

namespace lanescope::sizes {
namespace {

bool startsCharacter(char byte) {
    return (byte & 0xc0) != 0x80;
}

} // namespace

int columns(std::string_view utf8) {
    return static_cast<int>(std::ranges::count_if(utf8, startsCharacter));
}

std::string_view firstColumns(std::string_view utf8, int count) {
    const auto end =
        std::ranges::find_if(utf8, [&](char byte) { return startsCharacter(byte) && count-- == 0; });
    return {utf8.begin(), end};
}

std::string shortened(std::string_view utf8, int limit) {
    const int length = columns(utf8);
    if (length <= limit)
        return std::string(utf8);
    const int tail = (limit - 1) / 2;
    return std::string(firstColumns(utf8, limit - 1 - tail))
        .append("…")
        .append(utf8.substr(firstColumns(utf8, length - tail).size()));
}

} // namespace lanescope::sizes
