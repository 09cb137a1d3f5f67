// What a wave is at every level of code. Each level adds its registers and its way through the program.
#pragma once

#include "core/engine/exec/dispatch.h"

namespace lanescope::exec {

class Wave {
public:
    enum class Status : std::uint8_t { Ready, AtBarrier, Finished };
    /// Unwinds a dispatch whose outcome has been set.
    struct Stopped : std::exception {};

    Wave(Dispatch& dispatch, int number);
    virtual ~Wave() = default;
    /// Runs until a barrier, the end, or a pause in which other waves can do what it may be waiting for.
    virtual void resume() = 0;
    /// Whether it is in the function that was launched, and not in a callee.
    virtual bool isInEntry() const = 0;
    /// By this level's map of addresses. It has no allocation if the address is in no object.
    virtual Place placeOf(Word address, unsigned space) const = 0;

    const Launch& launch() const { return dispatch_.launch; }
    const Rules& rules() const { return dispatch_.rules; }
    const Program& program() const { return dispatch_.program; }
    Outcome& outcome() const { return dispatch_.outcome; }
    Memory& memory() const { return dispatch_.outcome.memory; }
    WorkItem item(int lane) const { return {index, lane}; }
    int group() const { return index / launch().wavesPerGroup(); }

    bool isObserved(Observer::Topic topic) const { return !dispatch_.observers[topic].empty(); }
    template <typename Tell>
    void notify(Observer::Topic topic, const Tell& tell) const {
        for (Observer* observer : dispatch_.observers[topic])
            tell(*observer);
    }

    [[noreturn]] void stop(Ending ending, Location location, LaneMask lanes, std::string reason);
    [[noreturn]] void stopAtLimit(Location location, std::string limit);
    /// The lanes' behaviour is undefined. Ends the run or, if the rules drop lanes, switches these off.
    void fault(Location location, LaneMask lanes, const llvm::Twine& reason);
    /// Faults in the active lanes where the value is not definite enough. `use` is such as "branches on".
    void requireDefinite(const Taint& taint, Location location, const char* use) {
        if (((taint.indefinite() | taint.bounded) & exec) != 0)
            faultOnIndefinite(taint & exec, location, use);
    }
    /// Only a reference keeps track of what is open.
    Taint openIn(LaneMask lanes) const { return {.open = rules().isReference ? lanes : 0}; }
    void useUninitialized(Location location, LaneMask lanes, const char* use) const;
    /// The lanes take no further part.
    void retire(LaneMask lanes) {
        alive &= ~lanes;
        exec &= ~lanes;
    }
    /// Counts work towards the budget.
    void spend(Word steps, Location location) {
        outcome().steps += steps;
        if (outcome().steps > rules().budget || memory().pageCount() > maxPages)
            exceedLimit(location);
    }

    void synchronize(const Synchronization& synchronization);
    Event& record(Event::Kind kind, int lane, Location location);
    /// Notes that the lanes gave one scalar of a result a value with this taint.
    void noteResult(Location location, int part, const Taint& taint, LaneMask lanes) const;
    /// The object that a descriptor stands for if its base is in none.
    Allocation& anonymousObject(Word descriptorHash, Object::Kind kind) const;

    const int index; ///< Among all waves of the dispatch.
    Status status = Status::Ready;
    LaneMask alive;
    LaneMask exec;
    LaneMask helpers = 0; ///< Lanes that were demoted: they compute, and have no effects.
    LaneMask lanesAtBarrier = 0;
    Location barrier;
    std::array<std::uint32_t, maxLanes> effectfulCalls{}; ///< How many each lane has made.

private:
    static constexpr std::size_t maxPages = (256 << 20) / pageBytes;
    void faultOnIndefinite(const Taint& taint, Location location, const char* use);
    [[noreturn]] void exceedLimit(Location location);

    Dispatch& dispatch_;
};

} // namespace lanescope::exec
