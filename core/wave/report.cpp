#include "core/wave/report.h"

#include "core/wave/outcome_wording.h"
#include "core/wave/scalars.h"

namespace lanescope::wave {
namespace {

constexpr std::size_t mostVisits = 100'000;
constexpr std::size_t mostValueWords = 2'000'000;
constexpr std::size_t mostEvents = 10'000;
constexpr std::int64_t mostBufferWords = 1 << 20;

class Reporter : public Watcher {
public:
    explicit Reporter(WaveRun& run) : run_(run) {}

    void entered(const Wave& wave, int block) override {
        if (!wave.isInEntry())
            return;
        run_.lastBlock = block;
        run_.visitsAreCut = run_.visits.size() == mostVisits;
        if (!run_.visitsAreCut)
            run_.visits.push_back({block, wave.exec});
    }

    // Values are taken at the block's end, when `end.cf` and `else` have switched their lanes on.
    void executed(const Wave& wave, int site) override {
        if (!wave.isInEntry() || run_.visitsAreCut)
            return;
        const Routine& routine = wave.routine();
        const BasicBlock& block = routine.blocks[run_.lastBlock];
        if (site != block.endSite - 1)
            return;
        run_.visits.back().lanes = wave.exec;
        for (int index = block.firstSite; index < site && words_ < mostValueWords; ++index)
            if (!routine.sites[index].results.empty())
                note(wave, routine.sites[index], index - block.firstSite);
    }

    void moving(const Wave&, int, const Edge&, LaneMask) override {}

private:
    void note(const Wave& wave, const Site& site, int instruction) {
        SeenValue& seen = run_.values.emplace_back(
            SeenValue{static_cast<int>(run_.visits.size()) - 1, instruction, site.name});
        for (const auto [slot, type] : llvm::zip(site.results, site.types)) {
            LaneValues& scalar = seen.scalars.emplace_back(
                LaneValues{site.isMask && type.bits > 1 ? LaneValues::Kind::Mask : kindOf(type), type.bits,
                           wave.poison(slot)});
            forLanes(wave.exec, [&](int lane) { scalar.words.push_back(shownWord(wave[slot][lane], type)); });
            words_ += scalar.words.size() + 16;
        }
    }

    WaveRun& run_;
    std::size_t words_ = 0;
};

std::vector<Buffer> buffersOf(Memory& memory) {
    std::vector<Buffer> buffers;
    int object = none;
    for (const Memory::Place start : memory.visibleWrites()) {
        if (memory.object(start.object).isPerLane)
            continue;
        if (std::exchange(object, start.object) != start.object)
            buffers.push_back({memory.object(object).name});
        Buffer& buffer = buffers.back();
        const auto& writers = memory.pageAt(start).writer;
        const auto last = std::find_if(writers.rbegin(), writers.rend(),
                                       [](std::uint8_t lane) { return lane != Memory::nobody; });
        const std::int64_t words = (Memory::offsetOf(start) + (writers.rend() - last) + 3) / 4;
        buffer.isCut |= words <= 0 || words > mostBufferWords;
        while (words <= mostBufferWords && std::ssize(buffer.words) < words) {
            Word word = 0;
            const bool isPoison = memory.read(memory.placeIn(object, 4 * std::ssize(buffer.words)), 4,
                                              word) == Memory::Byte::Poison;
            buffer.words.push_back(isPoison ? std::nullopt : std::optional<std::uint32_t>(word));
        }
    }
    return buffers;
}

} // namespace

WaveRun runAndReport(const Executable& executable, const Launch& launch, std::optional<Word> undef) {
    const Routine& entry = executable.routines.front();
    WaveRun report{.input = launch.input, .size = launch.waveSize, .usesExecMask = entry.usesExecMask};
    Reporter reporter(report);
    Outcome outcome =
        run(executable, launch, {.budget = watchedBudget, .watcher = &reporter, .undef = undef});
    report.ending = outcome.ending;
    report.lanesAtFault = outcome.lanesAtFault;
    if (outcome.ending != Ending::Finished)
        report.reason = describeStop(executable, outcome, outcome.lanesAtFault);
    for (const auto [from, block] : llvm::enumerate(entry.blocks))
        for (int edge = block.firstEdge; edge < block.endEdge; ++edge)
            report.edges.push_back({static_cast<int>(from), entry.edges[edge].to, outcome.edgeLanes[edge]});
    report.buffers = buffersOf(outcome.memory);
    if (!outcome.returned.empty())
        report.returned.resize(launch.waveSize);
    for (const auto& [lane, data] : outcome.returned)
        report.returned[lane] = data.size() == 1 ? format(data) : '<' + format(data) + '>';
    for (const Effect& effect : llvm::ArrayRef(outcome.effects).take_front(mostEvents))
        report.events.push_back({effect.lane, describe(executable, effect)});
    report.waveInstructions = outcome.waveInstructions;
    report.laneInstructions = outcome.laneInstructions;
    return report;
}

} // namespace lanescope::wave
