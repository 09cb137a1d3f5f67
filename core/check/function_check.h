// Holds each step of one function against its input.
#pragma once

#include "core/check/input_search.h"
#include "core/model/verdict.h"

namespace lanescope::check {

/// The step at which a function, or one of its callees, changed.
struct Blame {
    std::string function;
    std::string pass;
    std::string step;
};

class FunctionCheck {
public:
    static llvm::Expected<std::unique_ptr<FunctionCheck>> start(wave::Executable original,
                                                                const wave::Signature& signature,
                                                                const WaveInput& given, const Blame& blame);

    /// `mayNarrow` is for a pass that knows all the function's callers, and need not keep what none of them
    /// uses.
    void judge(wave::Executable next, const Blame& blame, bool mayNarrow);
    void report(Finding finding, const Blame& blame);
    /// From here on, nothing more is run.
    void giveUp(const std::string& doubt);
    bool isRunning() const { return !trials_.empty(); }

    Verdict verdict;

private:
    enum class Fate : std::uint8_t { Agrees, Restarts, Fails };
    Fate judge(Trial& trial, const wave::Executable& next, const Blame& blame, bool mayNarrow);
    bool mayRoundDifferently(const wave::Executable& next) const;
    void reportDisagreements(const Trial& trial, const wave::Executable& executable,
                             const wave::Outcome& outcome, const Blame& blame);
    void reportWrong(Finding finding, const wave::Launch& launch, const wave::Executable& next,
                     const wave::Rules& yardstick, const Blame& blame);
    void note(const std::string& text);

    wave::Executable latest_;
    std::vector<Trial> trials_;
    bool analysisIsRefuted_ = false;
    bool markIsRefuted_ = false;
};

} // namespace lanescope::check
