#include "views/state/checking.h"

#include "core/model/code_text.h"
#include "core/model/step_selector.h"

namespace lanescope {

Checking::Checking(Session& session, StepCursor& cursor, const Presenter& presenter, Selection& selection,
                   WavePlayer& wave, ViewOptions& options)
    : session_(session), cursor_(cursor), presenter_(presenter), selection_(selection), wave_(wave),
      options_(options) {
    connect(&session, &Session::restarted, this, [this] {
        check_.reset();
        goal_.reset();
        shown_ = nullptr;
        Q_EMIT resultsChanged();
    });
    connect(
        &session, &Session::updated, this,
        [this] {
            if (!isDue_ || !session_.isIdle())
                return;
            isDue_ = false;
            start(false);
            if (check_)
                connect(check_.get(), &FileCheck::finished, this, &Checking::showNext);
        },
        Qt::QueuedConnection);
    // Queued, so that the panes have the picture before a block in it is picked.
    connect(&presenter, &Presenter::shownChanged, this, &Checking::arrive, Qt::QueuedConnection);
}

void Checking::start(bool everyFunction) {
    if (!session_.recording() || !session_.recording()->trace().opened())
        return;
    Request request = session_.requestFor(Job::Check);
    if (everyFunction)
        request.function.clear();
    shown_ = nullptr;
    check_ = std::make_unique<FileCheck>(std::move(request), session_.timeLimit());
    connect(check_.get(), &FileCheck::progressed, this, &Checking::progressed);
    connect(check_.get(), &FileCheck::finished, this, &Checking::resultsChanged);
    Q_EMIT resultsChanged();
    Q_EMIT started();
}

void Checking::cancel() {
    if (check_)
        check_->cancel();
}

void Checking::show(const std::string& checkedFunction, const Finding& finding) {
    // A comparison has findings of its own.
    shown_ = std::ranges::count(findings(), &finding, [](const auto& each) { return each.second; }) > 0
                 ? &finding
                 : nullptr;
    goal_ = finding;
    // An input is for the function that was checked, not for a callee of it.
    if (finding.function != checkedFunction)
        goal_->input.reset();
    if (finding.location.instructionIndex != none)
        options_.setDetail(Detail::Instructions);
    else if (!finding.phi.empty())
        options_.setDetail(std::max(options_.detail(), Detail::ControlFlow));
    session_.setFunction(finding.function);
    for (const Side side : bothSides)
        cursor_.pin(side, none);
    cursor_.goTo(finding.step);
    arrive();
}

void Checking::show(const std::string& checkedFunction, const Warning& warning) {
    Finding place{.function = warning.location.function,
                  .step = std::string(inputStepName),
                  .location = warning.location,
                  .lane = warning.lane,
                  .input = warning.input};
    if (place.input)
        place.input->wave = warning.wave;
    show(checkedFunction, place);
}

std::vector<std::pair<std::string, const Finding*>> Checking::findings() const {
    std::vector<std::pair<std::string, const Finding*>> all;
    if (check_ && !check_->isRunning())
        for (const CheckedFunction& checked : check_->results())
            for (const Finding& finding : checked.verdict.findings)
                all.emplace_back(checked.function.name, &finding);
    return all;
}

const Finding* Checking::findingAt(const std::string& function, const std::string& step) const {
    for (const auto& [checked, finding] : findings())
        if (finding->function == function && finding->step == step)
            return finding;
    return nullptr;
}

void Checking::showNext() {
    const auto all = findings();
    if (all.empty())
        return;
    const auto last = std::ranges::find_if(all, [&](const auto& each) { return each.second == shown_; });
    const auto& [function, finding] = all.end() - last > 1 ? last[1] : all.front();
    show(function, *finding);
}

std::optional<std::pair<std::string, Finding>> Checking::current() const {
    for (const auto& [function, finding] : findings())
        if (!shown_ || finding == shown_)
            return std::pair(function, *finding);
    return std::nullopt;
}

void Checking::arrive() {
    const Shown& shown = presenter_.shown();
    if (!goal_ || !presenter_.isCurrent() || shown.function != goal_->function ||
        shown.captions.after.step != goal_->step)
        return;
    const Finding finding = *std::exchange(goal_, std::nullopt);
    if (finding.input) {
        wave_.setInput(*finding.input);
        wave_.pickLane(finding.lane);
        wave_.setOn(true);
    }
    // The place may be in a caller of the function that the pass changed.
    const CodeLocation& place = finding.location;
    const bool isHere = (place.function == plainName(shown.function) || place.function.empty()) &&
                        place.blockIndex < std::ssize(shown.comparison->snapshots.after.blocks);
    selection_.select(Side::After, isHere ? place.blockIndex : none, isHere ? place.instructionIndex : none);
    if (isHere && finding.level != Level::Ir && finding.input)
        wave_.openAt(finding);
}

} // namespace lanescope
