// Compares two compilations of a file, or of two files. It first asks each side for its metrics alone, at
// about the cost of llc; steps and waves follow only where they are wanted.
#pragma once

#include "core/client/session/comparison_spec.h"
#include "core/client/session/function_pairs.h"

#include <QFutureWatcher>

namespace lanescope {

class FileComparison : public QObject {
    Q_OBJECT

public:
    enum class Depth : std::uint8_t { Metrics, StepsIfDifferent, Steps };

    /// With `function`, compares only that one. `patched` stands for that side's file, and for the
    /// baseline's too if that is the same. With `Dumps::Checkpoints`, another build prints further steps only
    /// where a first difference lies among them.
    FileComparison(ComparisonSpec spec, const std::string& function, const WaveInput& input, Depth depth,
                   TimeLimit limit, std::optional<Source> patched = {}, Dumps dumps = Dumps::Everything);

    bool isRunning() const { return running_; }
    const ComparisonSpec& spec() const { return spec_; }
    /// Why the two could not be compared at all; empty if they could.
    const std::string& inputError() const { return inputError_; }
    /// The refusal is no fault of the input: an engine was killed, or ran out of memory.
    bool isInterrupted() const { return isInterrupted_; }
    /// The metrics showed that steps would tell nothing more, or that there are none.
    bool isSettled() const { return isSettled_; }
    const std::vector<ComparedFunction>& functions() const { return functions_; }
    /// It has ended, and was not refused.
    const Opened& opened(Side side) const { return opened_[side]; }
    const Request& request(Side side) const { return requests_[side]; }

Q_SIGNALS:
    void finished();

private:
    void measure(Side side);
    bool followsFinishedSide();
    void takeMetrics();
    void startChecks();
    void startEquivalenceCheck();
    void takeSteps();
    void analyse();
    void fetchMissingSteps();
    void takeMissingSteps();
    void interrupt(Side side, const std::string& reason);
    void finish(std::string inputError = {});

    ComparisonSpec spec_;
    Sides<Request> requests_;
    Depth depth_;
    TimeLimit limit_;
    Sides<std::unique_ptr<Recording>> measures_;
    Sides<std::unique_ptr<FileCheck>> checks_;
    std::unique_ptr<Recording> equivalence_;
    Sides<std::vector<std::unique_ptr<Recording>>> missingSteps_;
    Sides<Checks> checked_;
    Verdicts equivalences_;
    Side reference_ = Side::Before; ///< That which the other input is held to.
    Sides<Opened> opened_;
    QFutureWatcher<ComparedFunction> analysis_;
    std::vector<ComparedFunction> functions_;
    std::string inputError_;
    bool running_ = true;
    bool hasMetrics_ = false;
    int rounds_ = 0; ///< Of fetching missing steps.
    bool isInterrupted_ = false;
    bool isSettled_ = true;
};

} // namespace lanescope
