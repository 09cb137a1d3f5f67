#include "core/engine/exec/wave.h"

namespace lanescope::exec {

Wave::Wave(Dispatch& dispatch, int number)
    : index(number), alive(dispatch.launch.lanesOf(number)), exec(alive), dispatch_(dispatch) {}

void Wave::stop(Ending ending, Location location, LaneMask lanes, std::string reason) {
    outcome().stop = {ending, std::move(reason), location, index, lanes, outcome().stop.isTooLarge};
    throw Stopped();
}

void Wave::stopAtLimit(Location location, std::string limit) {
    outcome().stop.isTooLarge = true;
    stop(Ending::Unsupported, location, exec, std::move(limit));
}

void Wave::exceedLimit(Location location) {
    if (outcome().steps <= rules().budget)
        stopAtLimit(location, "more than 256 MiB of memory");
    stop(Ending::Hang, location, exec,
         "still running after " + std::to_string(rules().budget) + " operations");
}

void Wave::fault(Location location, LaneMask lanes, const llvm::Twine& reason) {
    if (lanes == 0)
        return;
    if (!rules().dropsLanes)
        stop(Ending::Undefined, location, lanes, reason.str());
    if (outcome().droppedLanes == 0)
        outcome().firstDrop = {Ending::Undefined, reason.str(), location, index, lanes};
    outcome().droppedLanes |= lanes;
    retire(lanes);
}

void Wave::useUninitialized(Location location, LaneMask lanes, const char* use) const {
    if (lanes != 0)
        notify(Observer::Faults,
               [&](Observer& each) { each.usedUninitialized(*this, location, lanes, use); });
}

void Wave::faultOnIndefinite(const Taint& taint, Location location, const char* use) {
    useUninitialized(location, taint.uninitialized, use);
    fault(location, taint.poison, use + llvm::Twine(" poison"));
    if (!rules().isReference)
        return;
    fault(location, taint.uninitialized & exec, use + llvm::Twine(" an uninitialized value"));
    fault(location, (taint.open | taint.bounded) & exec,
          use + llvm::Twine(" a value that a race, rounding or LLVM leaves open"));
}

void Wave::synchronize(const Synchronization& synchronization) {
    if (exec == 0)
        return;
    notify(Observer::Accesses, [&](Observer& each) { each.synchronized(*this, synchronization); });
    outcome().waveBarriers += synchronization.kind == Synchronization::Kind::WaveBarrier;
    if (synchronization.kind != Synchronization::Kind::Barrier)
        return;
    ++outcome().barriers;
    status = Status::AtBarrier;
    lanesAtBarrier = exec;
    barrier = synchronization.location;
}

Event& Wave::record(Event::Kind kind, int lane, Location location) {
    spend(1, location);
    return outcome().events.emplace_back(Event{kind, item(lane), location});
}

void Wave::noteResult(Location location, int part, const Taint& taint, LaneMask lanes) const {
    if (lanes == 0)
        return;
    ResultUse& use = outcome().results[location.key()];
    if (!rules().isReference)
        return;
    const std::uint32_t bit = 1U << part % 32;
    use.compared |= (lanes & ~taint.indefinite()) != 0 ? bit : 0;
    use.open |= (lanes & taint.open & ~taint.poison & ~taint.uninitialized) != 0 ? bit : 0;
}

Allocation& Wave::anonymousObject(Word descriptorHash, Object::Kind kind) const {
    const bool isImage = kind == Object::Kind::Image;
    const int own = static_cast<int>(randomWord(descriptorHash, 0) % ((FirstGlobal - FirstAnonymous) / 2));
    const int number = FirstAnonymous + 2 * own + isImage;
    if (Allocation* known = memory().find(number))
        return *known;
    return memory().define(
        std::make_shared<Object>(Object{.name = (isImage ? "image" : "buffer") + std::to_string(own),
                                        .number = number,
                                        .kind = kind,
                                        .lowest = -unboundedSize,
                                        .size = unboundedSize,
                                        .isVisible = true,
                                        .fill = Object::Fill::Random,
                                        .element = isImage ? floatType : int32Type}));
}

} // namespace lanescope::exec
