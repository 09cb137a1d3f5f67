#include "views/state/profiling.h"

#include "core/model/step_selector.h"

#include <QtConcurrentRun>

namespace lanescope {

Profiling::Profiling(const Session& session, const Comparing& comparing, const Presenter& presenter,
                     Selection& selection, WavePlayer& wave)
    : session_(session), comparing_(comparing), presenter_(presenter), selection_(selection), wave_(wave) {
    connect(&session, &Session::restarted, this, [this](bool anotherFile) {
        if (anotherFile)
            chosenFor_.clear();
        forget();
    });
    connect(&comparing, &Comparing::changed, this, [this] {
        if (comparing_.isRunning())
            forget();
        refresh();
    });
    connect(&session, &Session::updated, this, &Profiling::refresh, Qt::QueuedConnection);
    connect(&wave, &WavePlayer::runsChanged, this, &Profiling::refresh, Qt::QueuedConnection);
    connect(&presenter, &Presenter::shownChanged, this, [this] {
        refresh();
        heat();
    });
    connect(&heating_, &QFutureWatcherBase::finished, this, [this] {
        if (isLoaded_ && heated_ == presenter_.shown().comparison)
            selection_.setHeat(heating_.result());
    });
}

void Profiling::setOn(bool on) {
    if (std::exchange(isOn_, on) == on)
        return;
    forget();
    refresh();
}

void Profiling::setFollowsStep(bool on) {
    followsStep_ = on;
    refresh();
}

void Profiling::forget() {
    question_.reset();
    run_.reset();
    if (std::exchange(isLoaded_, false))
        selection_.setHeat({});
    Q_EMIT changed();
}

std::optional<Profiling::Question> Profiling::currentQuestion() const {
    const Steps steps = session_.steps();
    const Shown& shown = presenter_.shown();
    if (steps.count() == 0 || steps.mayGrow || shown.function != steps.function->info().name ||
        comparing_.isRunning() || (comparing_.result() && !comparing_.function()))
        return std::nullopt;
    const std::string last = steps.trace->selectorOf(*steps.function, steps.count() - 1);
    return Question{shown.function,
                    followsStep_ ? Sides{shown.captions.before.step, shown.captions.after.step}
                                 : Sides{last, last},
                    wave_.input(), comparing_.result()};
}

void Profiling::refresh() {
    const std::optional<Question> question = isOn_ ? currentQuestion() : std::nullopt;
    if (question == question_)
        return;
    forget();
    question_ = question;
    if (!question)
        return;
    const auto requestFor = [&](Side side) {
        Request request =
            question->comparison ? question->comparison->request(side) : session_.requestFor(Job::Profile);
        request.function = question->comparison ? comparing_.function()->names[side] : question->function;
        request.steps = {question->steps[side]};
        request.input = question->input;
        request.choosesInput = question->input == WaveInput() && chosenFor_ != question->function;
        sources_[side] = SourceLines(side == Side::After || comparing_.spec().hasOneText() ? session_.source()
                                                                                           : request.source);
        return request;
    };
    run_ = std::make_unique<ProfileRun>(question->comparison ? std::optional(requestFor(Side::Before))
                                                             : std::nullopt,
                                        requestFor(Side::After), session_.timeLimit());
    connect(run_.get(), &ProfileRun::finished, this, &Profiling::takeReports);
    Q_EMIT changed();
}

void Profiling::takeReports() {
    isLoaded_ = true;
    // A wave that is played is then one of those that were counted.
    if (const CostReport* own = report(Side::After);
        own && question_->input == WaveInput() && chosenFor_ != question_->function) {
        chosenFor_ = question_->function;
        question_->input = own->profile->input;
        wave_.setInput(own->profile->input);
    }
    Q_EMIT changed();
    heat();
}

void Profiling::heat() {
    heated_ = presenter_.shown().comparison;
    if (!isLoaded_ || !heated_)
        return;
    const bool isCompared = question_->comparison != nullptr;
    // Only one step was counted, and the one before it has the same blocks as far as it has them at all.
    const Sides reports{run_->report(isCompared ? Side::Before : Side::After), run_->report(Side::After)};
    heating_.setFuture(QtConcurrent::run([reports, isCompared, shown = heated_] {
        Sides<std::shared_ptr<const HeatOverlay>> overlays;
        for (const Side side : bothSides)
            if (reports[side] && isCompared) // aligning them has changed the blocks' identities
                overlays[side] =
                    std::make_shared<HeatOverlay>(*reports[side], shown->recipe.snapshots[side].unpack());
            else if (reports[side])
                overlays[side] = std::make_shared<HeatOverlay>(*reports[side], shown->snapshots[side]);
        return overlays;
    }));
}

void Profiling::show(Side side, const CodePlace& place) {
    const Comparison* comparison = presenter_.comparison();
    if (!report(side) || !comparison || place.at.block == none)
        return;
    const Block& block = report(side)->snapshot.blocks[place.at.block];
    const Snapshot unaligned =
        question_->comparison ? comparison->recipe.snapshots[side].unpack() : Snapshot();
    const Snapshot& shown = question_->comparison ? unaligned : comparison->snapshots[side];
    const int index = BlockHandle{block.id, block.origin}.findIn(shown);
    const bool isSameStep = presenter_.shown().captions[side].step == report(side)->step &&
                            !shown.textAt({index, place.at.instruction}).empty();
    selection_.select(side, index, isSameStep ? place.at.instruction : none);
}

} // namespace lanescope
