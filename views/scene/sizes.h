// Sizes in a picture, in pixels at 100% zoom. All its text is monospaced, so measuring needs no font:
// a scene can be built on any thread, with no display, and comes out the same on every machine.
#pragma once

#include <string>
#include <string_view>

namespace lanescope::sizes {

constexpr double advance = 0.6; ///< A character's width for each pixel of text size.

constexpr double titleText = 12.5;
constexpr double codeText = 11;
constexpr double captionText = 10;
constexpr double badgeText = 9.5;

constexpr double titleHeight = 28;
constexpr double rowHeight = 16;
constexpr double captionHeight = 14;
constexpr double padding = 10;
constexpr double gutter = 30; ///< Left of an instruction: its change, then its badge.
constexpr double badgeSize = 13;
constexpr double badgeGap = 4;

/// Characters, not bytes.
int columns(std::string_view utf8);
/// The longest start of the text that has at most so many characters.
std::string_view firstColumns(std::string_view utf8, int count);
/// With "…" in place of the middle if it is longer than `limit`, as names differ most at their ends.
std::string shortened(std::string_view utf8, int limit);

inline double textWidth(std::string_view utf8, double size) {
    return columns(utf8) * size * advance;
}

} // namespace lanescope::sizes
