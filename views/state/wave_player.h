// A wave run through both of the steps on screen, and the moment of it that is being looked at.
#pragma once

#include "views/state/selection.h"

namespace lanescope {

class WavePlayer : public QObject {
    Q_OBJECT

public:
    WavePlayer(const Session& session, const Comparing& comparing, const Presenter& presenter,
               Selection& selection);

    bool isOn() const { return isOn_; }
    bool isLoading() const {
        return std::ranges::any_of(
            bothSides, [&](Side side) { return recordings_[side] && recordings_[side]->isRunning(); });
    }
    const WaveInput& input() const { return input_; }
    /// Null while it is loading, and for a side that is not shown. Its blocks are those of the picture.
    const WaveRun* run(Side side) const;
    std::shared_ptr<const WaveRun> keptRun(Side side) const { return run(side) ? runs_[side] : nullptr; }
    /// Why there is no run, if something went wrong.
    const std::string& errorText() const { return errorText_; }
    /// `none` while the whole run is shown.
    int visit(Side side) const { return visits_[side]; }
    /// The side that the controls move; the other follows.
    Side leader() const { return leader_; }
    int lane() const { return lane_; }
    bool isPlaying() const { return clock_.isActive(); }

    void setOn(bool on);
    void setInput(const WaveInput& input);
    /// With `none`, shows the whole run.
    void goTo(Side side, int visit);
    void step(int direction);
    void setPlaying(bool on);
    void pickLane(int lane);
    /// Goes to the guilty instruction of a finding in machine code, as soon as the runs are there.
    void openAt(const Finding& finding);

Q_SIGNALS:
    /// The runs, the input or being on.
    void runsChanged();
    /// The moment, the lane or playing.
    void moved();
    /// It stands at the instruction of a finding in machine code.
    void reachedFinding();

private:
    void load();
    void takeRuns();
    void publish();
    void reachGoal();
    int counterpartOf(Side side, int visit) const;
    int catchUp(Side side, const Visit& asked, int from) const;

    const Session& session_;
    const Comparing& comparing_;
    const Presenter& presenter_;
    Selection& selection_;
    bool isOn_ = false;
    WaveInput input_;
    std::string function_;
    Sides<PackedSnapshot> loadedFor_;
    /// Only the sides of a comparison need one each.
    Sides<std::unique_ptr<Recording>> recordings_;
    Sides<std::string> names_;
    Sides<std::shared_ptr<const WaveRun>> runs_;
    std::string errorText_;
    Sides<int> visits_{none, none};
    Side leader_ = Side::After;
    int lane_ = none;
    std::optional<Finding> goal_;
    QTimer clock_;
};

} // namespace lanescope
