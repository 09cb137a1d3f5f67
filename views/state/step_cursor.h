// Which steps are listed and which two are compared. Steps are remembered by name, so the place is kept
// while they are still arriving, and when the function or the options change.
#pragma once

#include "core/client/diff/step_diff.h"
#include "core/client/session/session.h"

#include <set>

namespace lanescope {

struct StepFilter {
    QString text; ///< While there is any, it alone decides.
    bool unchanged = false;
    bool onlyGraphChanges = false;

    bool operator==(const StepFilter&) const = default;
};

class StepCursor : public QObject {
    Q_OBJECT

public:
    explicit StepCursor(const Session& session);

    /// `none` until the step to show has arrived.
    int current() const { return current_; }
    /// The two steps that are compared while the cursor is on `step`.
    Sides<int> pairAt(int step) const;
    /// The steps that pass the filter, with the current and the pinned ones.
    const std::vector<int>& listed() const { return listed_; }
    /// The next listed step in that direction, or `none`.
    int neighbour(int direction) const;
    int pinned(Side side) const { return pinned_[side]; }
    /// Of the current step or, until that has arrived, of the one asked for.
    std::string selector() const;
    const Sides<std::string>& pinSelectors() const { return wantedPins_; }
    bool passesFilter(const Steps& steps, int step) const;
    const StepFilter& filter() const { return filter_; }

    void goTo(int step);
    /// Takes a `StepSelector`; an empty one means the step that matters.
    void goTo(const std::string& selector);
    /// With `none`, releases the pin.
    void pin(Side side, int step);
    void pin(Side side, const std::string& selector);
    void setFilter(const StepFilter& filter);
    /// Steps that count as changes although they changed nothing here.
    void setAlsoListed(std::set<std::string> selectors);

Q_SIGNALS:
    /// The list, the current step or the snapshots behind it may differ.
    void changed();
    /// The user went to another step.
    void moved();
    void stepMissing(const QString& selector);

private:
    void restart(bool anotherFile);
    void refresh();
    int resolveCurrent(const Steps& steps);

    const Session& session_;
    std::string wanted_;
    Sides<std::string> wantedPins_;
    StepFilter filter_;
    std::set<std::string> alsoListed_;
    int current_ = none;
    Sides<int> pinned_{none, none};
    std::vector<int> listed_;
    /// While it runs, the wanted step is waited for; afterwards, an earlier one stands in until it comes.
    QTimer patience_;
};

} // namespace lanescope
