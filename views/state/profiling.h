// The profile of the function in view, on the input of the Lanes tab; in a comparison, of both sides.
#pragma once

#include "core/client/profile/source_lines.h"
#include "core/client/session/profile_run.h"
#include "views/state/wave_player.h"

namespace lanescope {

class Profiling : public QObject {
    Q_OBJECT

public:
    Profiling(const Session& session, const Comparing& comparing, const Presenter& presenter,
              Selection& selection, WavePlayer& wave);

    bool isOn() const { return isOn_; }
    bool isLoading() const {
        return isOn_ && !isLoaded_ && (run_ || !session_.isIdle() || comparing_.isRunning());
    }
    /// It counts at the step on screen, and not at the last one.
    bool followsStep() const { return followsStep_; }
    /// Null while it is loading. Only a comparison has one for the side before.
    const CostReport* report(Side side) const { return isLoaded_ ? run_->report(side).get() : nullptr; }
    const SourceLines& source(Side side) const { return sources_[side]; }
    std::string errorText() const { return isLoaded_ ? run_->errorText() : ""; }
    /// Its overlays for the picture on screen are still being made.
    bool isBusy() const { return isLoading() || heating_.isRunning(); }

    void setOn(bool on);
    void setFollowsStep(bool on);
    /// Selects the block on screen that the place lies in.
    void show(Side side, const CodePlace& place);

Q_SIGNALS:
    void changed();

private:
    struct Question {
        std::string function;
        Sides<std::string> steps;
        WaveInput input;
        const FileComparison* comparison = nullptr;

        bool operator==(const Question&) const = default;
    };
    std::optional<Question> currentQuestion() const;
    void refresh();
    void forget();
    void takeReports();
    void heat();

    const Session& session_;
    const Comparing& comparing_;
    const Presenter& presenter_;
    Selection& selection_;
    WavePlayer& wave_;
    bool isOn_ = false;
    bool followsStep_ = false;
    bool isLoaded_ = false;
    std::optional<Question> question_;
    std::string chosenFor_; ///< The function for which an input has been chosen.
    std::unique_ptr<ProfileRun> run_;
    Sides<SourceLines> sources_;
    std::shared_ptr<const Comparison> heated_;
    QFutureWatcher<Sides<std::shared_ptr<const HeatOverlay>>> heating_;
};

} // namespace lanescope
