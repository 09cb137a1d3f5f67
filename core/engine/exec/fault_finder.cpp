#include "core/engine/exec/fault_finder.h"

#include "core/engine/exec/outcome_wording.h"
#include "core/model/wave_wording.h"
#include "core/model/wording.h"

#include <set>

namespace lanescope::exec {
namespace {

constexpr std::size_t mostWarnings = 32;

} // namespace

bool FaultFinder::isNew(Warning::Kind kind, Location location) {
    return reported_.insert({static_cast<int>(kind), location.key()}).second;
}

void FaultFinder::add(Warning::Kind kind, const Wave& wave, Location location, int lane,
                      const std::string& deed) {
    warnings_.push_back({kind, nameOf(wave.launch(), wave.item(lane)) + ' ' + deed,
                         wave.program().describe(location), lane, wave.index});
}

void FaultFinder::synchronized(const Wave& wave, const Synchronization& synchronization) {
    const LaneMask absent = wave.alive & ~wave.exec;
    if (synchronization.kind == Synchronization::Kind::Barrier && absent != 0 &&
        isNew(Warning::Kind::DivergentBarrier, synchronization.location))
        add(Warning::Kind::DivergentBarrier, wave, synchronization.location, firstLane(absent),
            "is not at the barrier " + placeOf(wave.program(), synchronization.location) + ", which " +
                lanesNamed(wave.exec) + " of its wave reached");
}

void FaultFinder::passedBarrier(llvm::ArrayRef<std::unique_ptr<Wave>> waves) {
    const Wave& first =
        **llvm::find_if(waves, [](auto& wave) { return wave->status == Wave::Status::AtBarrier; });
    for (const auto& wave : waves) {
        const bool waits = wave->status == Wave::Status::AtBarrier;
        if (wave->alive == 0 || (waits && wave->barrier == first.barrier) ||
            !isNew(Warning::Kind::DivergentBarrier, first.barrier))
            continue;
        add(Warning::Kind::DivergentBarrier, *wave, first.barrier, firstLane(wave->alive),
            (waits ? "is at the barrier " + placeOf(first.program(), wave->barrier) : "has ended") +
                " while wave " + std::to_string(first.index) + " waits at the barrier " +
                placeOf(first.program(), first.barrier));
    }
}

void FaultFinder::leftBounds(const Wave& wave, const Access& access, int lane, Place place) {
    if (!isNew(Warning::Kind::OutOfBounds, access.location))
        return;
    const std::string deed = (access.kind == Access::Kind::Load ? "reads " : "writes ") +
                             counted(access.type.bytes(), "byte") + ' ';
    std::string target = "at an address that is in no object";
    if (place.allocation) {
        target = "at offset " + std::to_string(place.offset) + " of " + place.object().name;
        if (place.object().size < unboundedSize)
            target += ", which has " + counted(place.object().size, "byte");
    }
    add(Warning::Kind::OutOfBounds, wave, access.location, lane,
        deed + target + ", " + placeOf(wave.program(), access.location));
}

void FaultFinder::readUninitialized(const Wave& wave, const Access& access, LaneMask lanes) {
    forLanes(lanes, [&](int lane) {
        const auto [allocation, offset] = access.places[lane];
        reads_[wave.item(lane).id] = {access.location, allocation->object,
                                      offset - lane * allocation->laneStride};
    });
}

void FaultFinder::usedUninitialized(const Wave& wave, Location location, LaneMask lanes, const char* use) {
    if (!isNew(Warning::Kind::Uninitialized, location))
        return;
    const int lane = firstLane(lanes);
    std::string deed = use + (" an uninitialized value " + placeOf(wave.program(), location));
    if (const auto read = reads_.find(wave.item(lane).id); read != reads_.end()) {
        location = read->second.location;
        deed = "reads " + read->second.object->nameOfElement(read->second.offset) + ' ' +
               placeOf(wave.program(), location) + " before anything has written it, and " + deed;
    }
    add(Warning::Kind::Uninitialized, wave, location, lane, deed);
}

std::vector<Warning> FaultFinder::warnings(const Program& program, const Launch& launch,
                                           const RaceDetector& races) && {
    std::vector<Warning> all;
    for (const auto& [later, earlier, place] : llvm::ArrayRef(races.dataRaces()).take_front(mostWarnings))
        all.push_back({Warning::Kind::DataRace,
                       nameOf(launch, later.item) + (later.writes ? " writes " : " reads ") + place + ' ' +
                           placeOf(program, later.location) + ", and " + nameOf(launch, earlier.item) +
                           (earlier.writes ? " writes it " : " reads it ") +
                           placeOf(program, earlier.location) + ", with no barrier between",
                       program.describe(later.location), later.item.lane(), later.item.wave()});
    llvm::append_range(all, warnings_);
    // Unrolling and vectors make many instructions of one line.
    std::set<std::tuple<Warning::Kind, std::string, int, std::string>> seen;
    std::erase_if(all, [&](const Warning& each) {
        const CodeLocation& at = each.location;
        return seen.size() == mostWarnings ||
               !seen.emplace(each.kind, at.function, at.line, at.line == 0 ? at.block : "").second;
    });
    return all;
}

} // namespace lanescope::exec
