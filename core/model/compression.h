// Steps repeat themselves, and most are never looked at, so they travel and wait compressed.
#pragma once

#include <string>
#include <string_view>

namespace lanescope {

std::string compress(std::string_view bytes);
/// Both throw `wire::Malformed` for bytes that `compress` did not write.
std::size_t decompressedSize(std::string_view compressed);
std::string decompress(std::string_view compressed);

} // namespace lanescope
