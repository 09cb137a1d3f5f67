// The check of the open file, and going to what it found.
#pragma once

#include "core/client/session/file_check.h"
#include "views/state/wave_player.h"

namespace lanescope {

class Checking : public QObject {
    Q_OBJECT

public:
    Checking(Session& session, StepCursor& cursor, const Presenter& presenter, Selection& selection,
             WavePlayer& wave, ViewOptions& options);

    /// Null until one is started, and again when the file or the options change.
    const FileCheck* check() const { return check_.get(); }
    void start(bool everyFunction);
    /// Checks the file that is being opened, and goes to its first finding.
    void startOnceOpen() { isDue_ = true; }
    void cancel();
    /// Goes to its step and block, and runs its input with its lane picked.
    void show(const std::string& checkedFunction, const Finding& finding);
    void show(const std::string& checkedFunction, const Warning& warning);

    /// Goes to the first finding, and then to each in turn.
    void showNext();
    /// The finding last shown, or else the first, with the function that was checked.
    std::optional<std::pair<std::string, Finding>> current() const;

    /// The first that blames this step of the function, or null.
    const Finding* findingAt(const std::string& function, const std::string& step) const;

Q_SIGNALS:
    void started();
    void progressed();
    /// It has ended, or there is none any more.
    void resultsChanged();

private:
    void arrive();
    std::vector<std::pair<std::string, const Finding*>> findings() const;

    Session& session_;
    StepCursor& cursor_;
    const Presenter& presenter_;
    Selection& selection_;
    WavePlayer& wave_;
    ViewOptions& options_;
    std::unique_ptr<FileCheck> check_;
    std::optional<Finding> goal_;
    bool isDue_ = false;
    const Finding* shown_ = nullptr; ///< In `check_`.
};

} // namespace lanescope
