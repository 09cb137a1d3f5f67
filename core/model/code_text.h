// The names in a line of IR or MIR, as LLVM prints it.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace lanescope {

/// The name at the start of the text, with its quotes if it has any.
std::string_view leadingName(std::string_view text);
/// Without its quotes, and with its escapes undone.
std::string plainName(std::string_view printed);
/// Whether LLVM made the name up by counting.
bool isNumber(std::string_view name);

/// Local values, virtual registers and blocks, without the "%". Each is a part of the line.
struct LocalNames {
    std::vector<std::string_view> defined;
    std::vector<std::string_view> used;
};
LocalNames localNamesIn(std::string_view line, bool isMachineCode);

/// The line without the numbers behind the given signs, such as "!#" for metadata and attribute groups.
std::string withoutNumbers(std::string_view line, std::string_view signs);

/// Each function's part of what llc prints, by its plain name.
std::map<std::string, std::string_view> splitAssembly(std::string_view assembly);

} // namespace lanescope
