#include "views/state/step_cursor.h"

namespace lanescope {

StepCursor::StepCursor(const Session& session) : session_(session) {
    patience_.setSingleShot(true);
    patience_.setInterval(400);
    connect(&patience_, &QTimer::timeout, this, &StepCursor::refresh);
    connect(&session, &Session::restarted, this, &StepCursor::restart);
    connect(&session, &Session::functionChanged, &patience_, qOverload<>(&QTimer::start));
    connect(&session, &Session::updated, this, &StepCursor::refresh);
}

void StepCursor::restart(bool anotherFile) {
    if (anotherFile) {
        wanted_.clear();
        wantedPins_ = {};
    }
    patience_.start();
}

Sides<int> StepCursor::pairAt(int step) const {
    if (pinned_.after != none)
        return {pinned_.before != none ? pinned_.before : step, pinned_.after};
    return {pinned_.before != none ? pinned_.before : session_.steps().function->stateBefore(step).step,
            step};
}

std::string StepCursor::selector() const {
    const Steps steps = session_.steps();
    return wanted_.empty() && current_ != none && current_ < steps.count()
               ? steps.trace->selectorOf(*steps.function, current_)
               : wanted_;
}

int StepCursor::neighbour(int direction) const {
    const auto at = std::ranges::find(listed_, current_) - listed_.begin();
    return at < std::ssize(listed_) && at + direction >= 0 && at + direction < std::ssize(listed_)
               ? listed_[at + direction]
               : none;
}

void StepCursor::goTo(int step) {
    const Steps steps = session_.steps();
    if (step >= 0 && step < steps.count())
        goTo(steps.trace->selectorOf(*steps.function, step));
}

void StepCursor::goTo(const std::string& selector) {
    wanted_ = selector;
    // With both sides pinned, stepping would show nothing.
    if (!wantedPins_.before.empty())
        wantedPins_.after.clear();
    refresh();
    Q_EMIT moved();
}

void StepCursor::pin(Side side, int step) {
    const Steps steps = session_.steps();
    pin(side, step >= 0 && step < steps.count() ? steps.trace->selectorOf(*steps.function, step) : "");
}

void StepCursor::pin(Side side, const std::string& selector) {
    wantedPins_[side] = selector;
    refresh();
}

void StepCursor::setFilter(const StepFilter& filter) {
    filter_ = filter;
    refresh();
}

void StepCursor::setAlsoListed(std::set<std::string> selectors) {
    alsoListed_ = std::move(selectors);
    refresh();
}

int StepCursor::resolveCurrent(const Steps& steps) {
    if (steps.count() == 0)
        return none;
    if (!wanted_.empty()) {
        if (const int step = steps.trace->findStep(*steps.function, wanted_); step != none)
            return step;
        if (!steps.mayGrow && !steps.trace->failure())
            Q_EMIT stepMissing(QString::fromStdString(std::exchange(wanted_, {})));
    }
    const int step = steps.trace->stepThatMatters(*steps.function);
    const bool isFinal = !steps.mayGrow || (wanted_.empty() && steps.pass(step).name == "structurizecfg");
    return isFinal || !patience_.isActive() ? step : none;
}

bool StepCursor::passesFilter(const Steps& steps, int step) const {
    if (!filter_.text.isEmpty()) {
        const PassInfo& pass = steps.pass(step);
        return QString::fromStdString(pass.name + '\n' + pass.title)
            .contains(filter_.text, Qt::CaseInsensitive);
    }
    const FunctionTrace& function = *steps.function;
    if (step == 0)
        return true;
    if (filter_.onlyGraphChanges)
        return function.changedGraphOrLevel(step);
    return filter_.unchanged || function.changed(step) || function.steps()[step].status != StepStatus::Seen ||
           (!alsoListed_.empty() && alsoListed_.contains(steps.trace->selectorOf(function, step)));
}

void StepCursor::refresh() {
    const Steps steps = session_.steps();
    current_ = resolveCurrent(steps);
    for (const Side side : bothSides)
        pinned_[side] = steps.count() == 0 || wantedPins_[side].empty()
                            ? none
                            : steps.trace->findStep(*steps.function, wantedPins_[side]);
    listed_.clear();
    for (int step = 0; step < steps.count(); ++step)
        if (step == current_ || step == pinned_.before || step == pinned_.after || passesFilter(steps, step))
            listed_.push_back(step);
    Q_EMIT changed();
}

} // namespace lanescope
