// How users name a step: by number, by pass, or as `pass#2` for a pass's second run.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lanescope {

constexpr std::string_view inputStepName = "input";
constexpr std::string_view assemblyStepName = "asm";

/// `llc` and `opt` hyphenate some passes differently, so hyphens and case do not count.
bool isSamePass(std::string_view one, std::string_view other);

/// Equal for the spellings of one pass.
std::string passKey(std::string_view pass);

/// "sink", or "sink#2" for a later run.
std::string stepName(const std::string& pass, std::ptrdiff_t run);

class StepSelector {
public:
    explicit StepSelector(std::string_view text);

    /// Whether the step with this number, which is the `run`th of its pass counting from 1, is meant.
    bool matches(int number, std::string_view pass, int run) const;
    /// Empty when the step is given by number.
    const std::string& pass() const { return pass_; }

private:
    std::optional<int> number_;
    std::string pass_;
    int run_ = 1;
};

} // namespace lanescope
