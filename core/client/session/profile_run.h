// Profiles a function, or the two sides of a comparison on one input.
#pragma once

#include "core/client/diff/sides.h"
#include "core/client/profile/cost_report.h"
#include "core/client/session/recording.h"

#include <QFutureWatcher>

namespace lanescope {

class ProfileRun : public QObject {
    Q_OBJECT

public:
    /// Each request names its function, its input and one step. The baseline, if there is one, runs first,
    /// and the other side takes the input that it ran on.
    ProfileRun(std::optional<Request> baseline, Request request, TimeLimit limit);

    bool isRunning() const { return isRunning_; }
    /// Runs an event loop until it has ended.
    void wait();
    /// Null for a side that there is not, or that has failed.
    const std::shared_ptr<const CostReport>& report(Side side) const { return reports_[side]; }
    /// Why a side has no report; empty if each has one.
    const std::string& errorText() const { return errorText_; }
    /// That of the side which ran last.
    const Recording& recording() const { return *recording_; }

Q_SIGNALS:
    void finished();

private:
    void start(Side side, Request request);
    void takeRecording();
    void finish(std::string errorText = {});

    Request patched_;
    TimeLimit limit_;
    Side side_ = Side::After;
    std::unique_ptr<Recording> recording_;
    QFutureWatcher<std::shared_ptr<const CostReport>> summation_;
    Sides<std::shared_ptr<const CostReport>> reports_;
    std::string errorText_;
    bool isRunning_ = true;
    bool isTaken_ = false;
};

} // namespace lanescope
