// Writes random expressions into the body of one function.
#pragma once

#include "core/client/generator/mixed_generator.h"
#include "core/client/generator/patterns.h"

#include <bitset>
#include <map>
#include <optional>
#include <random>

namespace lanescope {

/// The choices that hold for a kernel and its callees.
class Choices {
public:
    explicit Choices(const MixedRecipe& recipe);

    int below(int bound) { return static_cast<int>(random_() % bound); }
    bool chance(int percent) { return below(100) < percent; }
    template <typename Range>
    auto among(const Range& range) {
        return range[below(std::ssize(range))];
    }
    template <typename Item>
    Item among(std::initializer_list<Item> items) {
        return items.begin()[below(std::ssize(items))];
    }

    bool has(Feature feature) const {
        return feature == Feature::Count || features_[static_cast<int>(feature)];
    }
    bool allows(std::string_view pattern) const;
    ValueType integerType();
    ValueType floatType();
    int elementCount();
    ValueType anyType();

private:
    std::mt19937 random_;
    std::bitset<static_cast<int>(Feature::Count)> features_;
    MixedRecipe recipe_;
};

struct Value {
    ValueType type;
    std::string name;
};

class ExpressionWriter {
public:
    explicit ExpressionWriter(Choices& choices) : choices_(choices) {}

    /// Gives the name of the result.
    std::string emit(const std::string& instruction);
    void line(const std::string& text) { body += "  " + text + '\n'; }
    std::string freshName() { return "%v" + std::to_string(++names_); }
    /// `depth` patterns lie between it and its inputs, at most.
    std::string expression(const ValueType& type, int depth);
    std::string constant(const ValueType& type);
    /// A pattern whose T is `type`. One that is no instruction in brackets gives its text.
    std::string expand(std::string_view pattern, const ValueType& type, int depth);

    std::string body;
    std::vector<Value> values; ///< Those that dominate the place where the next instruction goes.
    int uniformPercent = 0;    ///< Of the inputs. An expression of uniform ones takes the scalar unit.

private:
    struct Bindings {
        ValueType type;
        int depth;
        std::map<char, ValueType> types{};
        std::map<char, std::string> values{};
    };

    std::string input(const ValueType& type);
    std::optional<ValueType> typeFor(char letter, const ValueType& type);
    std::string expandUntilBracket(std::string_view& pattern, Bindings& bindings);
    std::string placeholder(std::string_view& pattern, Bindings& bindings);
    std::string constantFor(char digit, Bindings& bindings);
    std::int64_t boundaryOf(int bits);

    Choices& choices_;
    int names_ = 0;
};

/// The tables of boundary values that expressions load from.
std::string boundaryTables();

} // namespace lanescope
