// Checks that each step of one function refines its reference.
#pragma once

#include "core/engine/check/input_search.h"
#include "core/engine/check/step_comparison.h"

namespace lanescope::check {

/// The step at which a function, or one of its callees, changed.
struct Blame {
    std::string function;
    std::string pass;
    std::string step;
    /// The pass knows all the function's callers, and need not keep what none of them uses.
    bool mayNarrow = false;
};

class FunctionCheck {
public:
    /// Gives an error only if `given` does not fit the signature.
    static llvm::Expected<std::unique_ptr<FunctionCheck>> start(exec::ir::Executable original,
                                                                exec::Signature signature, WaveInput given,
                                                                const Blame& blame,
                                                                Effort effort = Effort::Usual);

    void judge(exec::ir::Executable next, const Blame& blame);
    /// For the work of several steps at once. Does nothing, and gives false, if there is a step to blame.
    bool acceptIfRight(const exec::ir::Executable& next, const Blame& last);
    void report(Finding finding, const Blame& blame);
    /// From here on, nothing more is run.
    void giveUp(const std::string& inconclusiveReason);
    bool isRunning() const { return !inputs_.empty(); }
    const exec::ir::Executable& latest() const { return latest_; }
    /// For machine code, which comes after the last step of IR.
    std::deque<TestInput>& inputs() { return inputs_; }
    /// Of `latest`: what could be compared across a step at which rounding had to be bounded.
    void noteBoundedResults(const exec::ResultUses& results, bool rewritesCalls, const std::string& step);
    void markInconclusive(const std::string& reason);
    void note(const std::string& text);

    Verdict verdict;

private:
    void describeCoverage(const Inputs& inputs);
    void describeResults(const Inputs& inputs);
    /// Makes `latest_` the reference, on these inputs.
    void adopt(Inputs inputs, const Blame& blame);
    void renewReferences();
    void commit(StepComparison& comparison, exec::ir::Executable next, const Blame& blame);
    void reportUnsoundClaims(const std::array<std::optional<Finding>, 2>& findings, const Blame& blame);
    bool keepsSignature(const exec::ir::Executable& next) const;

    exec::Signature signature_;
    WaveInput given_;
    Effort effort_ = Effort::Usual;
    exec::ir::Executable reference_;
    exec::ir::Executable latest_;
    std::deque<TestInput> inputs_;
    std::vector<StepRecord> records_; ///< Of `latest_`, for each input.
    int comparedInInput_ = 0;         ///< Results, before any step lost one.
    std::array<bool, 2> isRefuted_{}; ///< The analysis, and the marks.
};

} // namespace lanescope::check
