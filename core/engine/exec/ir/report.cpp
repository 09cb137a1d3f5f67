#include "core/engine/exec/ir/report.h"

#include "core/engine/exec/fault_finder.h"
#include "core/engine/exec/ir/wave.h"

namespace lanescope::exec::ir {
namespace {

/// Of one wave, in the function that was launched.
class Reporter : public Observer {
public:
    explicit Reporter(WaveRun& run) : Observer({Edges}), run_(run) {}

    void enteredBlock(const exec::Wave& wave, int block) override {
        if (!isWatched(wave))
            return;
        run_.lastBlock = block;
        run_.visitsAreCut = run_.visits.size() == maxVisits;
        if (!run_.visitsAreCut)
            run_.visits.push_back({block, wave.exec});
    }

    // Values are taken at the block's end, when `end.cf` and `else` have switched their lanes on.
    void leavingBlock(const exec::Wave& base, int index) override {
        if (!isWatched(base) || run_.visitsAreCut)
            return;
        const Wave& wave = Wave::from(base);
        const BasicBlock& block = wave.function().blocks[index];
        run_.visits.back().lanes = wave.exec;
        for (int each = block.firstInstruction; each < block.terminator() && words_ < maxValueWords; ++each)
            if (const InstructionInfo& info = wave.function().instructions[each]; !info.results.empty())
                note(wave, info, each - block.firstInstruction);
    }

    void tookEdge(const exec::Wave& wave, int edge, LaneMask lanes) override {
        if (isWatched(wave))
            run_.edges[edge].lanes |= lanes;
    }

private:
    bool isWatched(const exec::Wave& wave) const { return wave.index == run_.input.wave && wave.isInEntry(); }

    void note(const Wave& wave, const InstructionInfo& info, int instruction) {
        SeenValue& seen = run_.values.emplace_back(
            SeenValue{static_cast<int>(run_.visits.size()) - 1, instruction, info.name});
        for (const auto [slot, type] : llvm::zip(info.results, info.types)) {
            LaneValues& scalar = seen.scalars.emplace_back(
                LaneValues{info.isMask && type.bits > 1 ? LaneValues::Kind::Mask : kindOf(type), type.bits,
                           wave.taint(slot).poison});
            scalar.words.reserve(std::popcount(wave.exec));
            forLanes(wave.exec, [&](int lane) { scalar.words.push_back(shownWord(wave[slot][lane], type)); });
            words_ += scalar.words.size() + 16;
        }
    }

    WaveRun& run_;
    std::size_t words_ = 0;
};

} // namespace

WaveRun runAndReport(const Executable& executable, const Launch& launch, std::optional<Word> undef) {
    const Function& entry = executable.entry();
    WaveRun report{.input = launch.input,
                   .size = launch.waveSize,
                   .workgroup = launch.groupSize,
                   .waves = launch.waveCount(),
                   .usesExecMask = entry.usesExecMask};
    for (const Edge& edge : entry.edges)
        report.edges.push_back({edge.from, edge.to});
    Reporter reporter(report);
    RaceDetector races;
    FaultFinder faults;
    Outcome outcome =
        run(executable, launch,
            {.budget = watchedBudget(launch), .undef = undef, .observers = {&reporter, &races, &faults}});
    addOutcome(executable, launch, outcome, report);
    report.warnings = std::move(faults).warnings(executable, launch, races);
    return report;
}

} // namespace lanescope::exec::ir
