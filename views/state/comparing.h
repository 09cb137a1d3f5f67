// The comparison of the function in view, as the patched side, with a baseline.
#pragma once

#include "core/client/session/file_comparison.h"
#include "views/state/step_cursor.h"

namespace lanescope {

class Comparing : public QObject {
    Q_OBJECT

public:
    Comparing(Session& session, StepCursor& cursor);

    bool isOn() const { return wanted_.has_value(); }
    bool isRunning() const { return isOn() && (next_ || (!result_ && !session_.isIdle())); }
    /// It is on.
    const ComparisonSpec& spec() const { return *wanted_; }
    /// Both are null until there are steps to show.
    const FileComparison* result() const { return function() ? result_.get() : nullptr; }
    const ComparedFunction* function() const;
    /// The step of the comparison that goes with one of the session's, or `none`.
    int stepFor(const Steps& steps, int step) const;
    std::string selectorOf(int step) const;

    /// Opens the patched side's file, if that is another.
    void start(const ComparisonSpec& spec, const std::string& function = {});
    /// Adds the block to those that are ordered inside their loop, or takes it out again.
    void toggleOrderInside(const std::string& block);
    /// It holds until another file is opened. The input of the Lanes tab has no say, as a finding changes
    /// that.
    const WaveInput& input() const { return input_; }
    void setInput(const WaveInput& input) { input_ = input; }
    void stop();

Q_SIGNALS:
    void started();
    void changed();
    void refused(const QString& reason);

private:
    void followSession(bool anotherFile);
    void run();
    void take();

    Session& session_;
    StepCursor& cursor_;
    std::optional<ComparisonSpec> wanted_;
    WaveInput input_;
    std::unique_ptr<FileComparison> result_;
    std::unique_ptr<FileComparison> next_;
    std::string comparedFunction_;
    bool isDue_ = false;
    bool goesToDifference_ = false;
    bool isSteering_ = false;
};

} // namespace lanescope
