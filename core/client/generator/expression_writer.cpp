#include "core/client/generator/expression_writer.h"

#include <algorithm>
#include <array>
#include <functional>
#include <ranges>

namespace lanescope {
namespace {

using std::format;
using Kind = ValueType::Kind;

constexpr int tableSize = 32;

/// `element` gives the text of each.
std::string vectorOf(const ValueType& type, const std::function<std::string()>& element) {
    if (type.elements == 1)
        return element();
    std::string text;
    for (int index = 0; index < type.elements; ++index)
        text += format("{}{} {}", index == 0 ? "<" : ", ", type.times(1).name(), element());
    return text + '>';
}

std::string splat(const ValueType& type, std::int64_t number) {
    const int unused = std::max(0, 64 - type.bits);
    return vectorOf(type, [&] {
        if (type.isFloat())
            return format("{}.0", number);
        return std::to_string(static_cast<std::int64_t>(static_cast<std::uint64_t>(number) << unused) >>
                              unused);
    });
}

std::string_view takeUntil(std::string_view& text, char end) {
    const std::string_view taken = text.substr(0, text.find(end));
    text.remove_prefix(taken.size() + 1);
    return taken;
}

std::uint64_t floatEdge(const ValueType& type, int index) {
    const int halfBits = type.kind == Kind::Float ? 10 : 7;
    const int wideBits = type.bits == 32 ? 23 : 52;
    const int fraction = type.bits == 16 ? halfBits : wideBits;
    const std::uint64_t unit = 1ULL << fraction;
    const std::uint64_t infinity = (1ULL << (type.bits - 1)) - unit;
    const std::uint64_t one = (infinity >> 1) & ~(unit - 1);
    const auto power = [&](int exponent) { return std::min(infinity - unit, one + exponent * unit); };
    const std::array<std::uint64_t, tableSize / 2> magnitudes{0,
                                                              1,
                                                              unit - 1,
                                                              unit,
                                                              one - unit - 1,
                                                              one - unit,
                                                              one - 1,
                                                              one,
                                                              one + unit / 2,
                                                              power(1) + unit / 4,
                                                              power(fraction) - 1,
                                                              power(15) - 1,
                                                              power(31),
                                                              infinity - 1,
                                                              infinity,
                                                              infinity + unit / 2};
    return magnitudes[index / 2] | static_cast<std::uint64_t>(index % 2) << (type.bits - 1);
}

std::uint64_t integerEdge(const ValueType& type, int index) {
    const std::array shifts{0, 1, 7, 8, 15, 23, 24, 31, 32, type.bits - 1};
    const std::uint64_t power = 1ULL << shifts[index / 3 % shifts.size()] % type.bits;
    return std::array{power, power - 1, -power}[index % 3];
}

std::string tableOf(const ValueType& type) {
    return "@edges." + type.times(1).name();
}

} // namespace

Choices::Choices(const MixedRecipe& recipe) : random_(recipe.seed), recipe_(recipe) {
    for (std::size_t feature = 0; feature < features_.size(); ++feature)
        features_[feature] = chance(feature <= static_cast<int>(Feature::Target) ? 45 : 18);
    if (recipe.isPortable) // a descriptor's size was 32 bits
        features_.reset(static_cast<int>(Feature::Buffers));
}

bool Choices::allows(std::string_view pattern) const {
    const auto hasAny = [&](std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(words, [&](std::string_view word) { return pattern.contains(word); });
    };
    return !(recipe_.isForGlobalIsel && hasAny({"fptoui;.sat", "scmp"})) &&
           !(recipe_.isPortable && hasAny({"imumnum", "wave.reduce", "usub_", "scmp"}));
}

ValueType Choices::integerType() {
    if (has(Feature::OddWidths) && !recipe_.isForGlobalIsel && chance(25))
        return {among({4, 7, 12, 24, 31, 33, 48, 63})};
    return {among({8, 16, 16, 32, 32, 32, 64, 64})};
}

ValueType Choices::floatType() {
    if (has(Feature::OddWidths) && !recipe_.isForGlobalIsel && chance(25))
        return {16, Kind::BrainFloat};
    return {among({16, 16, 32, 32, 32, 64}), Kind::Float};
}

int Choices::elementCount() {
    return has(Feature::OddWidths) && !recipe_.isForGlobalIsel ? among({2, 3, 4, 5, 8}) : among({2, 2, 2, 4});
}

ValueType Choices::anyType() {
    const ValueType element = has(Feature::Floats) && chance(60) ? floatType() : integerType();
    return element.times(has(Feature::Vectors) && chance(40) ? elementCount() : 1);
}

std::string ExpressionWriter::emit(const std::string& instruction) {
    std::string name = freshName();
    line(name + " = " + instruction);
    return name;
}

std::int64_t ExpressionWriter::boundaryOf(int bits) {
    if (choices_.chance(25))
        return choices_.below(81) - 16; // what fits into an instruction
    if (choices_.chance(15)) {
        const std::uint64_t high = choices_.below(INT32_MAX);
        return static_cast<std::int64_t>(high << 33 ^ 3ULL * choices_.below(INT32_MAX));
    }
    if (choices_.chance(30))
        return static_cast<std::int64_t>((1ULL << choices_.below(bits)) - choices_.below(2));
    return static_cast<std::int64_t>(integerEdge({bits}, choices_.below(tableSize)));
}

std::string ExpressionWriter::constant(const ValueType& type) {
    const auto element = [&]() -> std::string {
        if (!type.isFloat())
            return splat(type.times(1), boundaryOf(type.bits));
        return choices_.among({"0.0", "-0.0", "1.0", "-1.0", "0.5", "-0.5", "2.0", "-2.0", "4.0", "3.0",
                               "0.25", "255.0", "-1024.0", "0x7FF0000000000000", "0xFFF0000000000000",
                               "0x7FF8000000000000"});
    };
    std::string same = element();
    return choices_.chance(50) ? vectorOf(type, element) : vectorOf(type, [&] { return same; });
}

std::string ExpressionWriter::input(const ValueType& type) {
    const auto known = values | std::views::filter([&](const Value& each) { return each.type == type; }) |
                       std::ranges::to<std::vector>();
    if (!known.empty() && choices_.chance(50))
        return choices_.among(known).name;
    if (type.isBool())
        return expand("[icmp $?slt|ugt|ne; $I $i, $?$i|$8;]", type, 0);
    const ValueType stored{static_cast<int>(std::bit_ceil(std::max<unsigned>(type.bits, 8))), type.kind,
                           type.elements};
    const std::string turn = emit(format("mul i32 {}, {}", choices_.chance(uniformPercent) ? "%turn" : "%mix",
                                         2 * choices_.below(1 << 29) + 1));
    const std::string index = emit(format("lshr i32 {}, 27", turn));
    const bool isEdge = choices_.chance(60);
    const std::string pointer = isEdge ? "ptr addrspace(4) " : "ptr addrspace(1) ";
    const std::string place = emit(format("getelementptr {}, {}{}, i32 {}", stored.times(1).name(), pointer,
                                          isEdge ? tableOf(stored) : "%in", index));
    std::string name =
        emit(format("load {}, {}{}, align {}", stored.name(), pointer, place, stored.bits / 8));
    if (stored != type)
        name = emit(format("trunc {} {} to {}", stored.name(), name, type.name()));
    values.push_back({type, name});
    return name;
}

std::optional<ValueType> ExpressionWriter::typeFor(char letter, const ValueType& type) {
    const auto alike = [&] {
        return (type.isFloat() ? choices_.floatType() : choices_.integerType()).times(type.elements);
    };
    const auto firstThat = [&](const auto& make, const auto& fits) -> std::optional<ValueType> {
        for (int attempt = 0; attempt < 8; ++attempt)
            if (const ValueType made = make(); fits(made))
                return made;
        return std::nullopt;
    };
    const int size = type.bits * type.elements;
    switch (letter) {
    case 'B': return boolType.times(type.elements);
    case 'I': return choices_.integerType().times(type.elements);
    case 'F': return choices_.floatType().times(type.elements);
    case 'W': return firstThat(alike, [&](const ValueType& each) { return each.bits > type.bits; });
    case 'N': return firstThat(alike, [&](const ValueType& each) { return each.bits < type.bits; });
    case 'E': return type.times(1);
    case 'V': return type.times(choices_.elementCount());
    case 'S': return type.asInteger();
    case 'K':
        return firstThat(
            [&] {
                const ValueType element = choices_.integerType();
                return element.times(size / element.bits);
            },
            [&](const ValueType& each) {
                return each != type && each.bits * each.elements == size && each.elements <= 8;
            });
    default: return type;
    }
}

std::string ExpressionWriter::expression(const ValueType& type, int depth) {
    if (depth <= 0 || choices_.chance(15))
        return input(type);
    std::vector<std::string_view> patterns;
    for (const PatternGroup& group : patternGroups())
        if (choices_.has(group.feature) && group.gives(type))
            std::ranges::copy_if(group.patterns, std::back_inserter(patterns),
                                 [&](std::string_view each) { return choices_.allows(each); });
    // Some patterns need a wider type, say, and there may be none.
    while (true)
        if (std::string name = expand(choices_.among(patterns), type, depth - 1); !name.empty())
            return name;
}

std::string ExpressionWriter::expand(std::string_view pattern, const ValueType& type, int depth) {
    Bindings bindings{type, depth};
    for (const char letter : std::string_view("TBIFWNEVSK")) {
        const bool isUsed = pattern.contains(std::string{'$', letter});
        if (const auto bound = isUsed ? typeFor(letter, type) : type)
            bindings.types[letter] = *bound;
        else
            return {};
    }
    return expandUntilBracket(pattern, bindings);
}

std::string ExpressionWriter::expandUntilBracket(std::string_view& pattern, Bindings& bindings) {
    std::string text;
    while (!pattern.empty()) {
        const char next = pattern.front();
        pattern.remove_prefix(1);
        if (next == ']')
            break;
        if (next == '[')
            text += emit(expandUntilBracket(pattern, bindings));
        else
            text += next == '$' ? placeholder(pattern, bindings) : std::string{next};
    }
    return text;
}

std::string ExpressionWriter::placeholder(std::string_view& pattern, Bindings& bindings) {
    const char letter = pattern.front();
    pattern.remove_prefix(1);
    if (letter == '?') {
        std::string_view chosen(choices_.among(takeUntil(pattern, ';') | std::views::split('|') |
                                               std::ranges::to<std::vector>()));
        return expandUntilBracket(chosen, bindings);
    }
    if (letter == '(')
        return expression({std::stoi(std::string(takeUntil(pattern, ')').substr(1)))}, bindings.depth);
    if (letter == '=') {
        std::size_t length = 0;
        const int number = std::stoi(std::string(pattern), &length);
        pattern.remove_prefix(length);
        return splat(bindings.type, number);
    }
    if (std::isdigit(letter) || letter == 'h')
        return constantFor(letter, bindings);
    if (std::isupper(letter))
        return bindings.types.at(letter).name();
    if (!std::string_view("acg").contains(letter))
        return expression(bindings.types.at(static_cast<char>(std::toupper(letter))), bindings.depth);
    if (!bindings.values.contains(letter))
        bindings.values[letter] = expression(bindings.types.at(letter == 'g' ? 'F' : 'T'), bindings.depth);
    return bindings.values[letter];
}

std::string ExpressionWriter::constantFor(char digit, Bindings& bindings) {
    const ValueType& type = bindings.type;
    const int shift = choices_.chance(50) ? choices_.below(type.bits)
                                          : choices_.among({1, 8, 16, 24, 32, type.bits - 1}) % type.bits;
    switch (digit) {
    case '1': return splat(type, shift);
    case '2': return splat(type, static_cast<std::int64_t>((1ULL << std::max(shift, 1)) - 1));
    case '3':
        return splat(type, choices_.among({2, 3, 5, 7, -2, -3, -7, 1 << std::clamp(shift, 1, 30),
                                           (1 << std::clamp(shift, 2, 30)) + 1}));
    case '4': return splat(type, type.bits - 1);
    case '5': return std::to_string(choices_.below(bindings.types.at('V').elements));
    case '6': {
        const ValueType indices = wordType.times(type.elements);
        return indices.name() + ' ' + vectorOf(indices, [&] {
                   return std::to_string(choices_.below(2 * bindings.types.at('V').elements));
               });
    }
    case '7': return std::to_string(choices_.below(type.elements));
    case '8': return constant(bindings.types.at('I'));
    case '9': {
        std::uint64_t mask = 0;
        for (int byte = 0; byte < 8; ++byte)
            mask = mask << 8 | (choices_.chance(50) ? 0xff : 0);
        return splat(type, static_cast<std::int64_t>(mask));
    }
    default: return constant(bindings.types.at(digit == 'h' ? 'F' : 'T'));
    }
}

std::string boundaryTables() {
    constexpr int size = tableSize + 8; // a vector may start at the last
    std::string text;
    for (const ValueType& type : {ValueType{8},
                                  {16},
                                  {32},
                                  {64},
                                  {16, Kind::BrainFloat},
                                  {16, Kind::Float},
                                  {32, Kind::Float},
                                  {64, Kind::Float}}) {
        text += format("{} = internal addrspace(4) constant [{} x i{}] ", tableOf(type), size, type.bits);
        for (int index = 0; index < size; ++index) {
            const std::uint64_t edge =
                (type.isFloat() ? floatEdge : integerEdge)(type, index * 5 % tableSize);
            text += format("{}i{} {}", index == 0 ? "[" : ", ", type.bits,
                           splat({type.bits}, static_cast<std::int64_t>(edge)));
        }
        text += "], align 8\n";
    }
    return text;
}

} // namespace lanescope
