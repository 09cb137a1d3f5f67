#include "core/client/generator/mutation.h"

#include <algorithm>
#include <random>
#include <ranges>
#include <vector>

namespace lanescope {
namespace {

using Words = std::vector<std::string_view>;

/// One of a family may stand for any other, whatever its operands.
const std::vector<Words> families{
    {"add", "sub", "mul", "and", "or", "xor"},
    {"shl", "lshr", "ashr"},
    {"udiv", "urem", "sdiv", "srem"},
    {"zext", "sext"},
    {"sitofp", "uitofp"},
    {"fadd", "fsub", "fmul"},
    {"icmp eq", "icmp ne", "icmp ult", "icmp ule", "icmp ugt", "icmp uge", "icmp slt", "icmp sle", "icmp sgt",
     "icmp sge"},
};
const Words integerFlags{"nuw ", "nsw ", "nneg ", "exact ", "disjoint ", "samesign "};
/// These fit 32 bits and more.
const Words boundaries{"0",     "1",       "-1",       "255",        "256",
                       "65535", "8388607", "16777215", "2147483647", "-2147483648"};

std::string mutateLine(std::string line, std::mt19937& random) {
    const std::size_t start = line.find(" = ") + 3;
    std::string original = line;
    for (const std::string_view flag : integerFlags)
        if (const std::size_t at = line.find(' ' + std::string(flag), start); at != std::string::npos)
            line.erase(at + 1, flag.size());
    for (const Words& family : families)
        for (const std::string_view word : family) {
            if (!std::string_view(line).substr(start).starts_with(std::string(word) + ' '))
                continue;
            const std::size_t comma = line.find(", ", start);
            const bool takesBoundary = (&family == &families.front() || &family == &families.back()) &&
                                       (line.contains(" i32 %") || line.contains(" i64 %")) &&
                                       !line.contains('"');
            if (takesBoundary && random() % 3 == 0)
                return line.substr(0, comma + 2).append(boundaries[random() % boundaries.size()]);
            return line.replace(start, word.size(), family[random() % family.size()]);
        }
    return original;
}

} // namespace

std::string mutate(std::string_view module, std::uint32_t seed) {
    std::mt19937 random(seed);
    const unsigned oneIn = 3 + random() % 20;
    std::string text;
    for (const auto piece : std::views::split(module, '\n')) {
        const std::string line(piece.begin(), piece.end());
        const bool isChosen = line.starts_with("  %") && !line.starts_with("  %\"") && line.contains(" = ") &&
                              random() % oneIn == 0;
        text += (isChosen ? mutateLine(line, random) : line) + '\n';
    }
    return text;
}

} // namespace lanescope
