#include "views/state/history.h"

namespace lanescope {

History::History(Session& session, StepCursor& cursor, const Presenter& presenter, Selection& selection)
    : session_(session), cursor_(cursor), presenter_(presenter), selection_(selection) {
    connect(&selection, &Selection::changed, this, &History::note);
    connect(&session, &Session::restarted, this, [this] {
        places_.clear();
        at_ = -1;
        returning_ = false;
        Q_EMIT changed();
    });
}

void History::note() {
    const Steps steps = session_.steps();
    if (!presenter_.isCurrent() || cursor_.current() == none || cursor_.current() >= steps.count())
        return;
    const Place here{presenter_.shown().function, steps.trace->selectorOf(*steps.function, cursor_.current()),
                     selection_.handle()};
    if (returning_) {
        if (here.function != places_[at_].function || here.step != places_[at_].step)
            return;
        returning_ = false;
        return selection_.select(places_[at_].block);
    }
    if (at_ >= 0 && places_[at_] == here)
        return;
    places_.resize(++at_);
    places_.push_back(here);
    Q_EMIT changed();
}

void History::go(int direction) {
    if (!canGo(direction))
        return;
    at_ += direction;
    returning_ = true;
    const Place place = places_[at_];
    session_.setFunction(place.function);
    cursor_.goTo(place.step);
    note();
    Q_EMIT changed();
}

} // namespace lanescope
