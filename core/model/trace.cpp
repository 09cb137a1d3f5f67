#include "core/model/trace.h"

#include "core/model/code_text.h"
#include "core/model/step_selector.h"
#include "core/model/wire.h"

#include <algorithm>

namespace lanescope {
namespace {

void require(bool condition) {
    if (!condition)
        throw wire::Malformed("an event does not fit those before it");
}

} // namespace

Snapshot PackedSnapshot::unpack() const {
    try {
        return bytes_ ? wire::unpackSnapshot(*bytes_, lines_) : Snapshot();
    } catch (const wire::Malformed& error) {
        return {.invalid = std::string("cannot understand the engine: ") + error.what()};
    }
}

std::size_t FunctionTrace::stateIndex(int step) const {
    const auto next = std::ranges::upper_bound(states_, step, {},
                                               [](const StoredState& state) { return state.outline.step; });
    return next - states_.begin() - 1;
}

PackedSnapshot FunctionTrace::snapshotAfter(int step) const {
    return {states_[stateIndex(step)].snapshot, lines_};
}

bool FunctionTrace::isComplete() const {
    if (states_.empty())
        return false;
    const State& last = states_.back().outline;
    return last.level == Level::Assembly || last.counts.blocks == 0;
}

int FunctionTrace::lastIrStep() const {
    const auto machine = std::ranges::find_if(
        states_, [](const StoredState& state) { return state.outline.level != Level::Ir; });
    return (machine == states_.end() ? stepCount() : machine->outline.step) - 1;
}

std::shared_ptr<const WaveRun> FunctionTrace::runAt(int step) const {
    const auto last =
        std::find_if(runs_.rbegin(), runs_.rend(), [&](const auto& run) { return run->step == step; });
    return last == runs_.rend() ? nullptr : *last;
}

void Trace::apply(Event event) {
    std::visit([this](auto& content) { take(std::move(content)); }, event);
}

FunctionTrace& Trace::announced(FunctionId id) {
    require(static_cast<std::size_t>(id) < functions_.size());
    return functions_[static_cast<int>(id)];
}

void Trace::check(const Progress& progress) {
    require(progress.phase == Progress::Phase::Loading ||
            static_cast<std::size_t>(progress.pass) < passes_.size());
    if (progress.function)
        announced(*progress.function);
}

void Trace::take(PassRan ran) {
    require(static_cast<std::size_t>(ran.pass) < passes_.size());
    announced(ran.function).steps_.push_back({ran.pass, ran.status});
}

void Trace::take(const Changed& changed) {
    FunctionTrace& function = announced(changed.function);
    auto& states = function.states_;
    const int step = changed.state.step;
    require(step < std::ssize(function.steps_) &&
            (states.empty() ? step == 0 : step >= states.back().outline.step));
    if (!states.empty() && states.back().outline.step == step)
        states.pop_back();
    states.push_back({changed.state, nullptr});
}

void Trace::take(Captured captured) {
    FunctionTrace& function = announced(captured.function);
    require(!function.states_.empty());
    function.lines_.append(std::move(captured.newLines));
    function.states_.back().snapshot =
        std::make_shared<const std::string>(std::move(captured.packedSnapshot));
}

void Trace::take(const Progress& progress) {
    check(progress);
    progress_ = progress;
}

void Trace::take(Opened opened) {
    announced(opened.chosen);
    opened_ = std::move(opened);
}

void Trace::take(Output output) {
    const auto resources = readResources(output.text, opened_ ? opened_->processor : "");
    for (FunctionTrace& function : functions_)
        if (const auto found = resources.find(plainName(function.info().name)); found != resources.end())
            function.resources_ = found->second;
    output_ = std::move(output.text);
}

void Trace::take(Profiled profiled) {
    FunctionTrace& function = announced(profiled.function);
    const Profile& profile = profiled.profile;
    require(profile.isConsistent() && profile.step >= 0 && profile.step < function.stepCount() &&
            profile.claimsStep >= none && profile.claimsStep < function.stepCount());
    function.profile_ = std::make_shared<const Profile>(std::move(profiled.profile));
}

void Trace::take(Failure failure) {
    check(failure.during);
    if (!failure_)
        failure_ = std::move(failure);
}

const FunctionTrace* Trace::findFunction(std::string_view name) const {
    const auto found =
        std::ranges::find_if(functions_, [&](const FunctionTrace& each) { return each.info().name == name; });
    return found == functions_.end() ? nullptr : &*found;
}

Trace Trace::excerpt(const FunctionTrace& function) const {
    Trace copy;
    copy.passes_ = passes_;
    copy.functions_ = {function};
    return copy;
}

int Trace::findStep(const FunctionTrace& function, std::string_view selector) const {
    const StepSelector wanted(selector);
    int runs = 0;
    for (int step = 0; step < function.stepCount(); ++step) {
        const std::string& name = pass(function, step).name;
        runs += isSamePass(name, wanted.pass());
        if (wanted.matches(step, name, runs))
            return step;
    }
    return none;
}

std::string Trace::selectorOf(const FunctionTrace& function, int step) const {
    const std::string& name = pass(function, step).name;
    int run = 0;
    for (int earlier = 0; earlier <= step; ++earlier)
        run += pass(function, earlier).name == name;
    return stepName(name, run);
}

int Trace::stepThatMatters(const FunctionTrace& function) const {
    int firstGraphChange = 0;
    int firstChange = 0;
    for (int step = 1; step < function.stepCount(); ++step) {
        if (!function.changed(step))
            continue;
        if (pass(function, step).name == "structurizecfg")
            return step;
        if (firstChange == 0)
            firstChange = step;
        if (firstGraphChange == 0 && function.changedGraph(step))
            firstGraphChange = step;
    }
    return firstGraphChange != 0 ? firstGraphChange : firstChange;
}

} // namespace lanescope
