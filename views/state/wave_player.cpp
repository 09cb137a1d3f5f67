#include "views/state/wave_player.h"

#include "core/model/failure_wording.h"
#include "core/model/wave_wording.h"
#include "core/model/wording.h"

#include <format>

namespace lanescope {

WavePlayer::WavePlayer(const Session& session, const Comparing& comparing, const Presenter& presenter,
                       Selection& selection)
    : session_(session), comparing_(comparing), presenter_(presenter), selection_(selection) {
    constexpr int beatMilliseconds = 450;
    clock_.setInterval(beatMilliseconds);
    connect(&clock_, &QTimer::timeout, this, [this] { step(1); });
    connect(&presenter, &Presenter::shownChanged, this, [this] {
        const Shown& shown = presenter_.shown();
        // Arguments mean nothing to another function.
        if (shown.comparison && function_ != shown.function && loadedFor_.after) {
            input_ = {};
            lane_ = none;
        }
        if (shown.comparison)
            function_ = shown.function;
        if (shown.comparison && shown.comparison->recipe.snapshots == loadedFor_)
            publish();
        else
            load();
    });
}

const WaveRun* WavePlayer::run(Side side) const {
    // Others hear of a new picture before this does, and may ask.
    const Comparison* comparison = presenter_.comparison();
    return comparison && comparison->recipe.snapshots == loadedFor_ ? runs_[side].get() : nullptr;
}

void WavePlayer::setOn(bool on) {
    if (isOn_ != on) {
        isOn_ = on;
        load();
    }
}

void WavePlayer::setInput(const WaveInput& input) {
    if (input_ != input) {
        input_ = input;
        load();
    }
}

void WavePlayer::load() {
    const Shown& shown = presenter_.shown();
    recordings_ = {};
    runs_ = {};
    errorText_.clear();
    visits_ = {none, none};
    clock_.stop();
    if (shown.comparison)
        loadedFor_ = shown.comparison->recipe.snapshots;
    if (isOn_ && shown.comparison) {
        const FileComparison* comparedSides = shown.comparison->ordering ? comparing_.result() : nullptr;
        names_ =
            comparedSides ? comparing_.function()->names : Sides<std::string>{shown.function, shown.function};
        for (const Side side :
             comparedSides ? std::vector{Side::Before, Side::After} : std::vector{Side::After}) {
            Request request = comparedSides ? comparedSides->request(side) : session_.requestFor(Job::Run);
            request.job = Job::Run;
            request.scope = Scope::Function;
            request.function = names_[side];
            request.capture = Capture::Selected;
            request.steps = {shown.captions[comparedSides ? side : Side::Before].step,
                             shown.captions[side].step};
            request.input = input_;
            recordings_[side] = std::make_unique<Recording>(request, session_.timeLimit());
            connect(recordings_[side].get(), &Recording::updated, this, &WavePlayer::takeRuns);
        }
    }
    Q_EMIT runsChanged();
    publish();
}

void WavePlayer::takeRuns() {
    const Shown& shown = presenter_.shown();
    if (isLoading() || !shown.comparison)
        return;
    for (const Side side : bothSides) {
        const Trace& trace = (recordings_[side] ? recordings_[side] : recordings_.after)->trace();
        const FunctionTrace* function = trace.findFunction(names_[side]);
        if (const auto& failure = trace.failure())
            errorText_ = headline(trace, *failure);
        const int step = function ? trace.findStep(*function, shown.captions[side].step) : none;
        // A preview's graph may differ from the whole module's.
        if (step != none && (side == Side::After || shown.hasBefore) &&
            function->stateAfter(step).counts.blocks == shown.comparison->snapshots[side].blocks.size())
            runs_[side] = function->runAt(step);
    }
    leader_ = runs_.after && !runs_.after->visits.empty() ? Side::After : Side::Before;
    Q_EMIT runsChanged();
    publish();
    reachGoal();
}

void WavePlayer::openAt(const Finding& finding) {
    goal_ = finding;
    if (!isLoading())
        reachGoal();
}

/// The first execution that gave the lane the wrong value, beside the one that gave it the right value.
void WavePlayer::reachGoal() {
    const std::optional<Finding> goal = std::exchange(goal_, std::nullopt);
    if (!goal || !runs_.after)
        return;
    const auto find = [&](Side side, const CodeLocation& place, const std::string& value) {
        const WaveRun& run = *runs_[side];
        const auto isMeant = [&](const SeenRegister& each) {
            const LaneValues& values = each.values;
            const std::uint64_t word = values.words[std::max(goal->lane, 0) % values.words.size()];
            return each.isWritten && (formatScalar(values.kind, values.bits, word) == value ||
                                      std::format("{:#x}", word) == value);
        };
        int first = none;
        for (int index = 0; index < std::ssize(run.states); ++index) {
            if (run.visits[index].block != place.blockIndex ||
                run.visits[index].instruction != place.instructionIndex)
                continue;
            if (std::ranges::any_of(run.states[index].registers, isMeant))
                return index;
            first = first == none ? index : first;
        }
        return first;
    };
    const RootCause cause = goal->cause.value_or(RootCause());
    goTo(Side::After, find(Side::After, goal->location, cause.actual));
    if (const int right =
            cause.counterpart && runs_.before ? find(Side::Before, *cause.counterpart, cause.expected) : none;
        right != none) {
        visits_.before = right;
        publish();
    }
    Q_EMIT reachedFinding();
}

void WavePlayer::publish() {
    Sides<std::shared_ptr<const WaveOverlay>> overlays;
    for (const Side side : bothSides)
        if (runs_[side] && !runs_[side]->visits.empty())
            overlays[side] = std::make_shared<WaveOverlay>(
                *runs_[side], presenter_.comparison()->snapshots[side].blocks.size(), visits_[side], lane_);
    if (isOn_ || selection_.emphasis(Side::After).wave || selection_.emphasis(Side::Before).wave)
        selection_.setWave(std::move(overlays));
    Q_EMIT moved();
}

/// The same turn of the same lane at the same block, or else at the last block before it that both sides
/// have.
int WavePlayer::counterpartOf(Side side, int visit) const {
    const WaveRun* other = run(opposite(side));
    if (!other || other->visits.empty() || visit == none)
        return none;
    const std::vector<Visit>& visits = runs_[side]->visits;
    const std::vector<BlockDiff>& diff = presenter_.comparison()->diff.blocks[side];
    const Visit asked = visits[visit];
    while (visit > 0 && (diff[visits[visit].block].counterpart == none || visits[visit].lanes == 0 ||
                         !visits[visit].entersBlock))
        --visit;
    const Visit& here = visits[visit];
    const LaneMask lane =
        lane_ != none && (here.lanes & laneBit(lane_)) != 0 ? laneBit(lane_) : here.lanes & -here.lanes;
    auto turns = std::count_if(visits.begin(), visits.begin() + visit + 1, [&](const Visit& each) {
        return each.entersBlock && each.block == here.block && (each.lanes & lane) != 0;
    });
    int found = 0;
    for (int index = 0; index < other->visits.size() && turns > 0; ++index)
        if (other->visits[index].entersBlock && other->visits[index].block == diff[here.block].counterpart &&
            (other->visits[index].lanes & lane) != 0) {
            found = index;
            --turns;
        }
    return asked.instruction == none ? found : catchUp(side, asked, found);
}

/// From a visit of the other side to that of the same instruction, or of the last before it that both have.
int WavePlayer::catchUp(Side side, const Visit& asked, int from) const {
    const Sides<std::vector<BlockDiff>>& diff = presenter_.comparison()->diff.blocks;
    const std::vector<Visit>& visits = run(opposite(side))->visits;
    const int block = diff[side][asked.block].counterpart;
    const auto sharedUpTo = [](const BlockDiff& changes, int instruction) {
        return instruction - (std::ranges::upper_bound(changes.ownInstructions, instruction) -
                              changes.ownInstructions.begin());
    };
    // Lanes that come back within a block do not enter it, so it may lie further on.
    const auto entered = std::ranges::find(visits.begin() + from, visits.end(), block, &Visit::block);
    if (entered == visits.end())
        return from;
    from = static_cast<int>(entered - visits.begin());
    while (from + 1 < std::ssize(visits) && !visits[from + 1].entersBlock &&
           sharedUpTo(diff[opposite(side)][block], visits[from].instruction) <
               sharedUpTo(diff[side][asked.block], asked.instruction))
        ++from;
    return from;
}

void WavePlayer::goTo(Side side, int visit) {
    if (!runs_[side] || runs_[side]->visits.empty())
        return;
    leader_ = side;
    const int last = static_cast<int>(runs_[side]->visits.size()) - 1;
    visits_[side] = std::clamp(visit, none, last);
    visits_[opposite(side)] = counterpartOf(side, visits_[side]);
    if (visits_[side] == last)
        clock_.stop();
    publish();
}

void WavePlayer::step(int direction) {
    goTo(leader_, visits_[leader_] + direction);
}

void WavePlayer::setPlaying(bool on) {
    const WaveRun* led = run(leader_);
    if (on && led && !led->visits.empty()) {
        clock_.start();
        return goTo(leader_, (visits_[leader_] + 1) % static_cast<int>(led->visits.size()));
    }
    clock_.stop();
    Q_EMIT moved();
}

void WavePlayer::pickLane(int lane) {
    lane_ = lane;
    publish();
}

} // namespace lanescope
