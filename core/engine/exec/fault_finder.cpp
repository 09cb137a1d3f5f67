#include "core/engine/exec/fault_finder.h"

#include <set>

namespace lanescope::exec {
namespace {

constexpr std::size_t maxWarnings = 32;

} // namespace

bool FaultFinder::isNew(Warning::Kind kind, Location location) {
    return reported_.insert({static_cast<int>(kind), location.key()}).second;
}

void FaultFinder::add(Warning::Kind kind, const Wave& wave, Location location, int lane, FaultDetail detail) {
    warnings_.push_back({kind, std::move(detail), wave.program().describe(location), lane, wave.index,
                         wave.launch().waveCount()});
}

void FaultFinder::synchronized(const Wave& wave, const Synchronization& synchronization) {
    const LaneMask absent = wave.alive & ~wave.exec;
    if (synchronization.kind == Synchronization::Kind::Barrier && absent != 0 &&
        isNew(Warning::Kind::DivergentBarrier, synchronization.location))
        add(Warning::Kind::DivergentBarrier, wave, synchronization.location, firstLane(absent),
            fault::AbsentLane{wave.exec});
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
            fault::AbsentWave{first.index,
                              waits ? std::optional(first.program().describe(wave->barrier)) : std::nullopt});
    }
}

void FaultFinder::leftBounds(const Wave& wave, const Access& access, int lane, Place place) {
    if (!isNew(Warning::Kind::OutOfBounds, access.location))
        return;
    fault::BadAccess bad{
        .writes = access.kind != Access::Kind::Load, .bytes = access.type.bytes(), .offset = place.offset};
    if (place.allocation)
        bad.object = place.object().name;
    if (place.allocation && place.object().size < unboundedSize)
        bad.objectSize = place.object().size;
    add(Warning::Kind::OutOfBounds, wave, access.location, lane, bad);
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
    fault::UninitializedUse detail{.use = use, .useLocation = wave.program().describe(location)};
    if (const auto read = reads_.find(wave.item(lane).id); read != reads_.end()) {
        location = read->second.location;
        detail.element = read->second.object->nameOfElement(read->second.offset);
    }
    add(Warning::Kind::Uninitialized, wave, location, lane, detail);
}

std::vector<Warning> FaultFinder::warnings(const Program& program, const Launch& launch,
                                           const RaceDetector& races) && {
    std::vector<Warning> all;
    for (const auto& [later, earlier, place] : llvm::ArrayRef(races.dataRaces()).take_front(maxWarnings))
        all.push_back({Warning::Kind::DataRace,
                       fault::Race{place, later.writes, earlier.item.lane(), earlier.item.wave(),
                                   earlier.writes, program.describe(earlier.location)},
                       program.describe(later.location), later.item.lane(), later.item.wave(),
                       launch.waveCount()});
    llvm::append_range(all, warnings_);
    // Unrolling and vectors make many instructions of one line.
    std::set<std::tuple<Warning::Kind, std::string, int, std::string>> seen;
    std::erase_if(all, [&](const Warning& each) {
        const CodeLocation& at = each.location;
        return seen.size() == maxWarnings ||
               !seen.emplace(each.kind, at.function, at.line, at.line == 0 ? at.block : "").second;
    });
    return all;
}

} // namespace lanescope::exec
