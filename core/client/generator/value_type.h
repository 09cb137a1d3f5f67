// The types of the values in a generated kernel.
#pragma once

#include <format>
#include <string>

namespace lanescope {

struct ValueType {
    enum class Kind : std::uint8_t { Integer, Float, BrainFloat };

    int bits = 32;
    Kind kind = Kind::Integer;
    int elements = 1;

    bool operator==(const ValueType&) const = default;
    bool isFloat() const { return kind != Kind::Integer; }
    bool isBool() const { return bits == 1; }
    ValueType times(int count) const { return {bits, kind, count}; }
    ValueType asInteger() const { return {bits, Kind::Integer, elements}; }

    std::string name() const {
        if (elements > 1)
            return std::format("<{} x {}>", elements, times(1).name());
        if (!isFloat())
            return std::format("i{}", bits);
        if (bits == 16)
            return kind == Kind::Float ? "half" : "bfloat";
        return bits == 32 ? "float" : "double";
    }
};

constexpr ValueType boolType{1};
constexpr ValueType wordType{32};

} // namespace lanescope
