// The reasons for the selected block's highlights, and the chain behind the value or branch that is asked
// about. They are worked out off the GUI thread, and drawn through the selection.
#pragma once

#include "core/client/explain/reasons.h"
#include "views/state/selection.h"

namespace lanescope {

struct Explanation {
    /// Shared by all explanations of one side of one picture.
    struct Basis {
        Basis(std::shared_ptr<const Comparison> shown, Side whichSide)
            : comparison(std::move(shown)), side(whichSide), values(comparison->snapshots[side]),
              divergence(values) {}

        std::shared_ptr<const Comparison> comparison;
        Side side;
        Values values;
        Divergence divergence;
    };

    std::shared_ptr<const Basis> basis;
    int block = none;
    std::optional<Subject> subject; ///< The chosen instruction, or else the block's divergent branch.
    std::vector<Link> chain;
    std::vector<Link> effects;
    std::vector<Reason> reasons;
};

class Explaining : public QObject {
    Q_OBJECT

public:
    Explaining(const Session& session, const Presenter& presenter, Selection& selection);

    /// Null until it fits the selection.
    const Explanation* explanation() const { return isCurrent() ? &explanation_ : nullptr; }
    bool isBusy() const { return isBusy_; }
    /// Draws what the subject makes divergent, in place of its chain.
    bool showsEffects() const { return showsEffects_; }
    void setShowsEffects(bool on);

private:
    bool isCurrent() const;
    void refresh();
    void light();

    const Session& session_;
    const Presenter& presenter_;
    Selection& selection_;
    Explanation explanation_;
    int instruction_ = none;
    bool showsEffects_ = false;
    bool isBusy_ = false;
    QFutureWatcher<Explanation> watcher_;
};

} // namespace lanescope
