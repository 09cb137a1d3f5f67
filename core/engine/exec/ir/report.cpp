#include "core/engine/exec/ir/report.h"

#include "core/engine/exec/descriptors.h"
#include "core/engine/exec/fault_finder.h"
#include "core/engine/exec/ir/wave.h"
#include "core/engine/exec/outcome_wording.h"

namespace lanescope::exec::ir {
namespace {

constexpr std::size_t maxVisits = 100'000;
constexpr std::size_t maxValueWords = 2'000'000;
constexpr std::size_t maxEvents = 10'000;
constexpr std::int64_t maxBufferWords = 1 << 20;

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

std::optional<std::uint32_t> dwordAt(Memory& memory, Place place) {
    const Cell cell = memory.read(place, 4);
    return (cell.state & PoisonByte) != 0 ? std::nullopt : std::optional<std::uint32_t>(cell.word);
}

void addTexels(Memory& memory, Place page, std::vector<Texel>& texels) {
    for (int at = 0; at < pageBytes && texels.size() < maxEvents; at += texelBytes) {
        if ((memory.read(page + at, 1).state & WrittenByte) == 0)
            continue;
        Texel& texel = texels.emplace_back(Texel{page.object().name, texelAt(page.offset + at)});
        for (const auto [index, channel] : llvm::enumerate(texel.channels))
            channel = dwordAt(memory, page + at + 4 * static_cast<int>(index));
    }
}

void addMemory(Memory& memory, WaveRun& report) {
    const Allocation* last = nullptr;
    for (const Place start : memory.visibleWrites()) {
        if (start.object().kind == Object::Kind::Image)
            addTexels(memory, start, report.texels);
        if (start.object().kind == Object::Kind::Image || start.object().kind == Object::Kind::Private)
            continue;
        if (last != start.allocation) {
            last = start.allocation;
            report.buffers.push_back({start.object().name});
        }
        Buffer& buffer = report.buffers.back();
        int end = pageBytes;
        while ((memory.pageAt(start).state[end - 1] & WrittenByte) == 0)
            --end;
        const std::int64_t words = (start.offset + end + 3) / 4;
        buffer.isCut |= words <= 0 || words > maxBufferWords;
        while (words <= maxBufferWords && std::ssize(buffer.words) < words)
            buffer.words.push_back(dwordAt(memory, {start.allocation, 4 * std::ssize(buffer.words)}));
    }
}

void addEvents(const Outcome& outcome, WaveRun& report) {
    for (const Event& event : outcome.events) {
        if (event.kind == Event::Kind::Call && report.events.size() < maxEvents)
            report.events.push_back({event.item.lane(), describeCall(event), event.item.wave()});
        if (event.kind != Event::Kind::Return || event.item.wave() != report.input.wave)
            continue;
        report.returned.resize(report.size);
        const std::string text = format(event.operands);
        report.returned[event.item.lane()] = event.operands.size() == 1 ? text : '<' + text + '>';
    }
    report.seededCalls.assign(outcome.seededCalls.begin(), outcome.seededCalls.end());
}

} // namespace

Word watchedBudget(const Launch& launch) {
    return 20'000'000 + Word{1'000'000} * std::min(launch.waveCount() - 1, 1000);
}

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
    report.ending = outcome.stop.ending;
    report.lanesAtFault = outcome.stop.wave == launch.input.wave ? outcome.stop.lanes : 0;
    if (!outcome.hasFinished())
        report.reason = describeStop(executable, launch, outcome.stop, outcome.stop.lanes);
    addMemory(outcome.memory, report);
    addEvents(outcome, report);
    report.warnings = std::move(faults).warnings(executable, launch, races);
    report.waveInstructions = outcome.waveInstructions;
    report.laneInstructions = outcome.laneInstructions;
    return report;
}

} // namespace lanescope::exec::ir
