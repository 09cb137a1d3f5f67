#include "core/engine/check/reference.h"

namespace lanescope::check {
namespace {

using namespace exec;

/// Gives the sums of floats that depend on their order the intervals that any order stays within.
void boundSums(Memory& memory, const Races& races) {
    for (const auto& [key, sum] : races.sums) {
        Allocation* allocation = memory.find(key >> offsetBits);
        const Place place{allocation, offsetOfGlobal(key)};
        const int bytes = sum.type.bytes();
        const Cell cell = memory.read(place, bytes);
        const double total = toDouble(cell.word, sum.type);
        const Writer writer = memory.pageAt(place).writers[place.inPage() / 4];
        if ((cell.state & WrittenByte) == 0 || (cell.state & indefiniteByte) != 0)
            continue;
        if (!std::isfinite(total + sum.slack)) {
            memory.write(place, bytes, {cell.word, OpenByte}, writer);
            continue;
        }
        memory.write(place, bytes, {fromDouble(total - sum.slack, sum.type), BoundedByte}, writer);
        memory.note(place, {sum.type, fromDouble(total + sum.slack, sum.type)});
    }
}

Reference runKnowing(const Program& program, const Launch& launch, Rules rules,
                     std::shared_ptr<const Races> races, bool hasDataRace) {
    rules.isReference = rules.dropsLanes = true;
    rules.races = races.get();
    Reference reference{std::move(races), hasDataRace, run(program, launch, rules)};
    if (reference.races && reference.isWhole())
        boundSums(reference.outcome.memory, *reference.races);
    return reference;
}

} // namespace

Reference runReference(const Program& program, const Launch& launch, Rules rules,
                       std::vector<Warning>* warnings) {
    RaceDetector detector;
    FaultFinder faults;
    rules.observers.push_back(&detector);
    if (warnings)
        rules.observers.push_back(&faults);
    Reference first = runKnowing(program, launch, rules, nullptr, false);
    if (warnings)
        llvm::append_range(*warnings, std::move(faults).warnings(program, launch, detector));
    auto races = std::make_shared<const Races>(detector.takeRaces());
    if (races->empty())
        return first;
    if (!first.outcome.hasFinished()) {
        first.races = std::move(races);
        return first;
    }
    // A lane may have read a byte before the write that it races with, so races need a second run.
    rules.observers.clear();
    return runKnowing(program, launch, rules, std::move(races), !detector.dataRaces().empty());
}

Reference rerunReference(const Program& program, const Launch& launch, Rules rules,
                         const Reference& earlier) {
    return runKnowing(program, launch, std::move(rules), earlier.races, earlier.hasDataRace);
}

} // namespace lanescope::check
