// What a disassembled line says of itself, for people and for the interpreter.
#pragma once

#include <string_view>

namespace lanescope {

/// Before gfx10, an image instruction has only the first register of its address in its encoding.
constexpr std::string_view unknownAddressSize = " ; the address may go on";

} // namespace lanescope
