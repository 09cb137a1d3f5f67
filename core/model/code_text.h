// The names in a line of IR or MIR, as LLVM prints it.
#pragma once

#include <charconv>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lanescope {

constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

/// Of a name that needs no quotes.
constexpr bool isNamePart(char c) {
    return isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '.' ||
           c == '$' || c == '-';
}

/// Nothing unless the number is all of the text.
template <typename Number>
std::optional<Number> toNumber(std::string_view text, int base = 10) {
    Number number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number, base);
    return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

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

/// The text without any attachment that starts with `lead`, such as ", !dbg !", and goes on with a number.
std::string withoutAttachment(std::string_view text, std::string_view lead);

/// Each function's part of what llc prints, by its plain name.
std::map<std::string, std::string_view> splitAssembly(std::string_view assembly);

} // namespace lanescope
