#include "core/model/wave_wording.h"

#include "core/model/code_text.h"
#include "core/model/command_words.h"
#include "core/model/wording.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <utility>

namespace lanescope {
namespace {

constexpr std::size_t maxEdgesListed = 10;
constexpr int maxGroupsInRow = 1 << 20;

template <typename Number, typename... Format>
std::string toText(Number number, Format... format) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.begin(), digits.end(), number, format...).ptr};
}

} // namespace

std::string_view nameOf(Ending ending) {
    return std::array{"finished", "hang", "undefined", "unsupported"}[static_cast<int>(ending)];
}

std::string_view nameOf(Verdict::Kind kind) {
    return std::array{"clean", "finding", "inconclusive"}[static_cast<int>(kind)];
}

std::string dim3List(Dim3 size, int plain) {
    std::vector<std::string> numbers{toText(size[0]), toText(size[1]), toText(size[2])};
    while (numbers.size() > 1 && size[numbers.size() - 1] == plain)
        numbers.pop_back();
    return joined(numbers, ",");
}

std::optional<Dim3> parseDim3(std::string_view text, int plain) {
    Dim3 size{plain, plain, plain};
    for (int& each : size) {
        const std::size_t end = text.find_first_of(",x");
        const auto number = toNumber<int>(text.substr(0, end));
        if (!number || *number < plain || *number > maxGroupsInRow)
            return std::nullopt;
        each = *number;
        if (end == std::string_view::npos)
            return size;
        text.remove_prefix(end + 1);
    }
    return std::nullopt;
}

std::string laneList(LaneMask lanes) {
    std::vector<std::string> runs;
    while (lanes != 0) {
        const int first = std::countr_zero(lanes);
        const int end = first + std::countr_one(lanes >> first);
        runs.push_back(toText(first) + (end - first > 1 ? '-' + toText(end - 1) : ""));
        lanes &= ~firstLanes(end);
    }
    return runs.empty() ? "none" : joined(runs, ",");
}

std::string lanesNamed(LaneMask lanes) {
    constexpr int maxRunsListed = 4;
    if (std::popcount(lanes & ~(lanes << 1)) > maxRunsListed)
        return "the lanes 0x" + toText(lanes, 16);
    return (std::has_single_bit(lanes) ? "lane " : "lanes ") + laneList(lanes);
}

std::string describeGroups(const std::vector<LaneMask>& groups) {
    if (groups.empty())
        return "never";
    const auto size = [](LaneMask lanes) { return std::popcount(lanes); };
    const auto [least, most] = std::ranges::minmax(groups, {}, size);
    if (groups.size() == 1)
        return "once with " + counted(size(most), "lane");
    return std::to_string(groups.size()) + " times with " +
           (size(least) == size(most) ? counted(size(most), "lane") + " each"
                                      : std::to_string(size(least)) + " to " + counted(size(most), "lane"));
}

std::optional<LaneMask> parseLanes(std::string_view text) {
    if (text == "all")
        return allLanes;
    LaneMask lanes = 0;
    if (text.starts_with("0x"))
        lanes = toNumber<LaneMask>(std::exchange(text, {}).substr(2), 16).value_or(0);
    while (!text.empty()) {
        const std::string_view range = text.substr(0, text.find(','));
        text.remove_prefix(std::min(range.size() + 1, text.size()));
        const auto first = toNumber<LaneMask>(range.substr(0, range.find('-')));
        const auto last = toNumber<LaneMask>(range.substr(range.find('-') + 1));
        if (!first || !last || *first > *last || *last >= maxLanes)
            return std::nullopt;
        lanes |= firstLanes(static_cast<int>(*last) + 1) & ~firstLanes(static_cast<int>(*first));
    }
    return lanes != 0 ? std::optional(lanes) : std::nullopt;
}

std::optional<Argument> parseArgument(std::string_view text) {
    text.remove_prefix(text.starts_with('%') ? 1 : 0);
    const std::size_t sign = text.find("=@") != std::string_view::npos ? text.find("=@") : text.rfind('=');
    if (sign == 0 || sign == std::string_view::npos || sign + 1 == text.size())
        return std::nullopt;
    return Argument{std::string(text.substr(0, sign)), std::string(text.substr(sign + 1))};
}

std::string formatScalar(LaneValues::Kind kind, int bits, std::uint64_t word) {
    if (kind == LaneValues::Kind::Real) {
        const auto real = std::bit_cast<double>(word);
        const std::string text = bits == 64 ? toText(real) : toText(static_cast<float>(real));
        return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
    }
    if (kind != LaneValues::Kind::Integer)
        return "0x" + toText(word, 16);
    if (bits == 1)
        return word != 0 ? "true" : "false";
    return toText(static_cast<std::int64_t>(word << (64 - bits)) >> (64 - bits));
}

std::string formatLane(const std::vector<LaneValues>& scalars, LaneMask visited, int lane) {
    std::vector<std::string> parts;
    parts.reserve(scalars.size());
    for (const LaneValues& scalar : scalars)
        parts.push_back((scalar.poison & laneBit(lane)) != 0
                            ? "poison"
                            : formatScalar(scalar.kind, scalar.bits,
                                           scalar.words[std::popcount(visited & firstLanes(lane))]));
    return parts.size() == 1 ? parts.front() : '<' + joined(parts) + '>';
}

std::vector<std::string> optionWordsFor(const WaveInput& input, int waveSize) {
    std::vector<std::string> words{"--seed", toText(input.seed)};
    const auto add = [&](const char* option, const std::string& value) {
        words.insert(words.end(), {option, value});
    };
    if ((input.lanes & firstLanes(waveSize)) != firstLanes(waveSize))
        add("--lanes", laneList(input.lanes));
    if (input.workgroup)
        add("--workgroup", dim3List(*input.workgroup));
    if (input.groups)
        add("--groups", dim3List(*input.groups));
    if (input.onlyGroup)
        add("--only-group", dim3List(*input.onlyGroup, 0));
    if (input.dynamicLds)
        add("--dynamic-lds", toText(*input.dynamicLds));
    if (input.wave != 0)
        add("--wave", toText(input.wave));
    for (const Argument& argument : input.arguments)
        add("--arg", argument.name + '=' + argument.value);
    return words;
}

std::string optionsFor(const WaveInput& input, int waveSize) {
    return shellCommand(optionWordsFor(input, waveSize));
}

std::string describeWave(const WaveRun& run) {
    if (run.waves == 1)
        return "a wave of " + toText(run.size);
    return "wave " + toText(run.input.wave) + " of " + toText(run.waves) + ", in a workgroup of " +
           dim3List(run.workgroup);
}

std::string describeEnding(const WaveRun& run) {
    return std::string(nameOf(run.ending)) + (run.reason.empty() ? "" : ": " + run.reason);
}

std::string describeUntaken(const WaveRun& run, const Snapshot& snapshot) {
    std::vector<std::string> edges;
    for (const EdgeUse& edge : run.edges)
        if (edge.lanes == 0)
            edges.push_back(snapshot.blocks[edge.from].name + " → " + snapshot.blocks[edge.to].name);
    return someOf(std::move(edges), maxEdgesListed);
}

std::string describeUntaken(const Verdict& verdict) {
    std::vector<std::string> edges;
    edges.reserve(verdict.untakenEdges.size());
    for (const auto& [from, to] : verdict.untakenEdges)
        edges.push_back(joined({from, to}, " → "));
    return someOf(std::move(edges), maxEdgesListed);
}

std::string describeCoverage(const Verdict& verdict) {
    return counted(std::ssize(verdict.inputs), "input") + ", " + toText(verdict.comparedResults) + " of " +
           counted(verdict.results, "result") + ", " + toText(verdict.takenEdges()) + " of " +
           counted(verdict.edges, "edge") + (verdict.waves > 1 ? ", up to " : ", ") +
           counted(verdict.waves, "wave") + " of " + counted(verdict.lanes, "lane") +
           std::array{", IR through " + verdict.through + "; machine code was not run",
                      ", machine code through " + verdict.through,
                      std::string(", through the assembly")}[std::to_underlying(verdict.level)];
}

std::string describeVerdict(const Verdict& verdict) {
    const std::string coverage = describeCoverage(verdict) + '.';
    if (verdict.kind() == Verdict::Kind::Clean)
        return "Clean on " + coverage;
    if (!verdict.findings.empty())
        return counted(std::ssize(verdict.findings), "finding") +
               (verdict.inconclusiveReason.empty() ? "."
                                                   : ". Not checked: " + verdict.inconclusiveReason + '.');
    return "Inconclusive: " + verdict.inconclusiveReason +
           (verdict.inputs.empty() ? "." : ". No difference showed on " + coverage);
}

std::vector<std::string> remarksOn(const Verdict& verdict) {
    std::vector<std::string> remarks;
    remarks.reserve(verdict.notes.size() + 1);
    for (const std::string& note : verdict.notes)
        remarks.push_back("note: " + note);
    if (!verdict.untakenEdges.empty())
        remarks.push_back("no lane took " + describeUntaken(verdict));
    return remarks;
}

} // namespace lanescope
