// Back and forward through the places that the user has been: function, step and block.
#pragma once

#include "views/state/selection.h"

namespace lanescope {

class History : public QObject {
    Q_OBJECT

public:
    History(Session& session, StepCursor& cursor, const Presenter& presenter, Selection& selection);

    bool canGo(int direction) const { return at_ + direction >= 0 && at_ + direction < std::ssize(places_); }
    void go(int direction);

Q_SIGNALS:
    void changed();

private:
    struct Place {
        std::string function;
        std::string step;
        std::optional<BlockHandle> block;
        bool operator==(const Place&) const = default;
    };
    void note();

    Session& session_;
    StepCursor& cursor_;
    const Presenter& presenter_;
    Selection& selection_;
    std::vector<Place> places_;
    int at_ = -1;
    /// The picture of the place that `go` went to has not appeared yet.
    bool returning_ = false;
};

} // namespace lanescope
