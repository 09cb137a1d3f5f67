#include "core/engine/exec/outcome_report.h"

#include "core/engine/exec/descriptors.h"
#include "core/engine/exec/outcome_wording.h"

namespace lanescope::exec {
namespace {

constexpr std::size_t maxEvents = 10'000;
constexpr std::int64_t maxBufferWords = 1 << 20;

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

void addOutcome(const Program& program, const Launch& launch, Outcome& outcome, WaveRun& report) {
    report.ending = outcome.stop.ending;
    report.lanesAtFault = outcome.stop.wave == launch.input.wave ? outcome.stop.lanes : 0;
    if (!outcome.hasFinished())
        report.reason = describeStop(program, launch, outcome.stop, outcome.stop.lanes);
    addMemory(outcome.memory, report);
    addEvents(outcome, report);
    report.waveInstructions = outcome.waveInstructions;
    report.laneInstructions = outcome.laneInstructions;
}

} // namespace lanescope::exec
