#include "core/model/step_selector.h"

#include "core/model/code_text.h"

#include <cctype>

namespace lanescope {

std::string passKey(std::string_view pass) {
    std::string key;
    for (const unsigned char c : pass)
        if (c != '-')
            key.push_back(static_cast<char>(std::tolower(c)));
    return key;
}

bool isSamePass(std::string_view one, std::string_view other) {
    return passKey(one) == passKey(other);
}

std::string stepName(const std::string& pass, std::ptrdiff_t run) {
    return run == 1 ? pass : pass + '#' + std::to_string(run);
}

StepSelector::StepSelector(std::string_view text) : number_(toNumber<int>(text)) {
    if (number_)
        return;
    const std::size_t mark = text.rfind('#');
    const auto run = mark == std::string_view::npos ? std::nullopt : toNumber<int>(text.substr(mark + 1));
    pass_ = run ? text.substr(0, mark) : text;
    run_ = run.value_or(1);
}

bool StepSelector::matches(int number, std::string_view pass, int run) const {
    return number_ ? number == *number_ : run == run_ && isSamePass(pass, pass_);
}

} // namespace lanescope
