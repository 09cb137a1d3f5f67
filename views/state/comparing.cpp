#include "views/state/comparing.h"

#include <QScopedValueRollback>

namespace lanescope {
namespace {

/// A choice on the toolbar is meant for both sides, unless it is what sets them apart.
template <typename... Members>
void keepInStep(Options& baseline, const Options& was, const Options& is, Members... members) {
    ((baseline.*members = baseline.*members == was.*members ? is.*members : baseline.*members), ...);
}

} // namespace

Comparing::Comparing(Session& session, StepCursor& cursor) : session_(session), cursor_(cursor) {
    connect(&session, &Session::restarted, this, &Comparing::followSession);
    connect(&session, &Session::updated, this, [this] {
        const Steps steps = session_.steps();
        const bool hasPatch = isOn() && !wanted_->options.before.llvmSource.empty();
        // The baseline's engine is made beside the patched one.
        if (hasPatch)
            EnginePreparation::of(wanted_->options.before);
        if (isOn() && steps.function && (isDue_ || steps.function->info().name != comparedFunction_))
            run();
        else if (isOn() && !steps.function && session_.isIdle() && !hasPatch) // whose next save may mend it
            stop();
    });
}

const ComparedFunction* Comparing::function() const {
    return result_ && result_->functions().size() == 1 && result_->functions().front().steps
               ? &result_->functions().front()
               : nullptr;
}

int Comparing::stepFor(const Steps& steps, int step) const {
    if (!function() || step == none || step >= steps.count())
        return none;
    const Trace& trace = *function()->traces.after;
    return trace.findStep(*trace.findFunction(function()->names.after),
                          steps.trace->selectorOf(*steps.function, step));
}

std::string Comparing::selectorOf(int step) const {
    const Trace& trace = *function()->traces.after;
    return trace.selectorOf(*trace.findFunction(function()->names.after), step);
}

void Comparing::start(const ComparisonSpec& spec, const std::string& function) {
    const QScopedValueRollback guard(isSteering_, true);
    wanted_ = spec;
    isDue_ = goesToDifference_ = true;
    if (spec.paths.after == session_.path() && spec.options.after == session_.options() && function.empty() &&
        !session_.isIdle() && !session_.steps().function) {
        session_.repeatUpdate();
    } else if (spec.paths.after != session_.path() || !session_.recording() || !session_.steps().function) {
        result_.reset();
        next_.reset();
        session_.open(spec.paths.after, spec.options.after, function);
    } else if (!function.empty() && function != session_.steps().function->info().name) {
        session_.setFunction(function);
    } else {
        run();
    }
    Q_EMIT started();
    Q_EMIT changed();
}

void Comparing::toggleOrderInside(const std::string& block) {
    ComparisonSpec spec{{session_.path(), session_.path()}, {session_.options(), session_.options()}};
    Options& patched = spec.options.after;
    const std::string& function = session_.steps().function->info().name;
    if (patched.orderFunction != function && !spec.options.before.orderFunction.empty())
        patched.orderInside.clear();
    patched.orderFunction = function;
    spec.options.before.orderInside.clear();
    spec.options.before.orderFunction = function;
    if (std::erase(patched.orderInside, block) == 0)
        patched.orderInside.push_back(block);
    patched.orderInside.empty() ? stop() : start(spec);
}

void Comparing::stop() {
    if (!wanted_)
        return;
    wanted_.reset();
    result_.reset();
    next_.reset();
    cursor_.setAlsoListed({});
    Q_EMIT changed();
    Options options = session_.options();
    options.orderInside.clear();
    options.orderFunction.clear();
    session_.setOptions(options);
}

void Comparing::followSession(bool anotherFile) {
    if (anotherFile && !isSteering_)
        input_ = {};
    if (!isOn() || isSteering_)
        return;
    if (anotherFile)
        return stop();
    keepInStep(wanted_->options.before, wanted_->options.after, session_.options(), &Options::triple,
               &Options::processor, &Options::optLevel, &Options::hasOptLevel, &Options::globalIsel,
               &Options::skipUniformRegions, &Options::passes, &Options::llvmOptions, &Options::runLine,
               &Options::middleEnd, &Options::clangFlags);
    wanted_->options.after = session_.options();
    if (wanted_->paths.before == wanted_->paths.after)
        wanted_->paths.before = session_.path();
    wanted_->paths.after = session_.path();
    isDue_ = true;
}

void Comparing::run() {
    const Steps steps = session_.steps();
    isDue_ = false;
    if (comparedFunction_ != steps.function->info().name) {
        comparedFunction_ = steps.function->info().name;

        result_.reset();
        goesToDifference_ = true;
    }
    // The only function of one file goes with that of the other, whatever its name.
    const bool isOnly = steps.trace->functions().size() == 1 && !wanted_->hasOneText();
    next_ = std::make_unique<FileComparison>(*wanted_, isOnly ? "" : comparedFunction_, input_,
                                             FileComparison::Depth::Steps, session_.timeLimit(),
                                             session_.source());
    connect(next_.get(), &FileComparison::finished, this, &Comparing::take, Qt::QueuedConnection);
    Q_EMIT changed();
}

void Comparing::take() {
    if (!next_ || next_->isRunning())
        return;
    std::unique_ptr<FileComparison> done = std::move(next_);
    if (done->functions().size() != 1 || !done->functions().front().steps) {
        const std::string reason = done->inputError().empty()
                                       ? "the baseline has no steps for " + comparedFunction_
                                       : done->inputError();
        if (result_)
            wanted_ = result_->spec();
        result_ ? Q_EMIT changed() : stop();
        return Q_EMIT refused(QString::fromStdString(reason));
    }
    result_ = std::move(done);
    const QScopedValueRollback guard(isSteering_, true);
    session_.setOptions(wanted_->options.after);
    const ComparedFunction& compared = *function();
    std::set<std::string> steps;
    for (const StepPair& pair : compared.steps->pairs)
        steps.insert(pair.name);
    cursor_.setAlsoListed(std::move(steps));
    for (const Side side : bothSides)
        cursor_.pin(side, none);
    const bool goes = std::exchange(goesToDifference_, false);
    if (goes && compared.landing() != none)
        cursor_.goTo(wanted_->options.after.orderInside.empty() ? selectorOf(compared.landing())
                                                                : "structurizecfg");
    Q_EMIT changed();
}

} // namespace lanescope
