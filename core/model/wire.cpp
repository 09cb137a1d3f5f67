#include "core/model/wire.h"

#include "core/model/compression.h"

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>
#include <cstring>
#include <sstream>

namespace lanescope {

/// cereal's own archive would reserve whatever size the bytes claim.
class BoundedArchive : public cereal::InputArchive<BoundedArchive, cereal::AllowEmptyClassElision> {
public:
    explicit BoundedArchive(std::string_view bytes) : InputArchive(this), rest_(bytes) {}

    void require(std::uint64_t size) const {
        if (size > rest_.size())
            throw wire::Malformed("a message is cut short");
    }
    void read(void* target, std::size_t size) {
        require(size);
        rest_.remove_prefix(rest_.copy(static_cast<char*>(target), size));
    }

private:
    std::string_view rest_;
};

template <typename Number>
    requires std::is_arithmetic_v<Number>
void load(BoundedArchive& archive, Number& number) {
    std::conditional_t<std::is_same_v<Number, bool>, std::uint8_t, Number> raw{};
    archive.read(&raw, sizeof raw);
    number = static_cast<Number>(raw);
}

template <typename Size>
void serialize(BoundedArchive& archive, cereal::SizeTag<Size>& tag) {
    archive(tag.size);
    archive.require(tag.size);
}

template <typename Value>
void serialize(BoundedArchive& archive, cereal::NameValuePair<Value>& named) {
    archive(named.value);
}

template <typename Value>
void load(BoundedArchive& archive, cereal::BinaryData<Value>& bytes) {
    archive.read(bytes.data, bytes.size);
}

/// Enumerations index tables of words, so none may be beyond its last value.
template <typename Field>
void checkRange(const Field& field) {
    constexpr std::tuple lasts{Level::Assembly,
                               Role::Added,
                               EdgeKind::Default,
                               MaskOp::ExecWrite,
                               Ending::Unsupported,
                               LaneValues::Kind::Mask,
                               Finding::Kind::Crash,
                               Warning::Kind::DivergentBarrier,
                               Failure::Kind::Cancelled,
                               Failure::Remedy::OtherFunction,
                               Progress::Phase::Analysing,
                               Opened::Origin::Log,
                               Source::Kind::Log,
                               Scope::Preview,
                               Capture::Everything,
                               Job::CheckEquivalence,
                               StepStatus::Unseen};
    if constexpr (std::is_enum_v<Field> && sizeof(Field) == 1)
        if (field > std::get<Field>(lasts))
            throw wire::Malformed("a message has a value out of range");
}

// Instructions are most of a snapshot, and are plain bytes: copy them in one go.
void save(cereal::BinaryOutputArchive& archive, const std::vector<Instruction>& instructions) {
    archive(static_cast<std::uint32_t>(instructions.size()),
            cereal::binary_data(instructions.data(), instructions.size() * sizeof(Instruction)));
}

void load(BoundedArchive& archive, std::vector<Instruction>& instructions) {
    std::uint32_t count = 0;
    archive(count);
    archive.require(count * sizeof(Instruction));
    instructions.resize(count);
    archive(cereal::binary_data(instructions.data(), count * sizeof(Instruction)));
    for (const Instruction& instruction : instructions)
        checkRange(instruction.maskOp);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define FIELDS(Type, ...)                                                                                    \
    template <typename Archive>                                                                              \
    void serialize(Archive& archive, Type& v) {                                                              \
        archive(__VA_ARGS__);                                                                                \
        std::apply([](const auto&... fields) { (checkRange(fields), ...); }, std::tie(__VA_ARGS__));         \
    }
// NOLINTEND(bugprone-macro-parentheses)

FIELDS(Options, v.triple, v.processor, v.optLevel, v.hasOptLevel, v.globalIsel, v.skipUniformRegions,
       v.passes, v.llvmOptions, v.llvm, v.orderInside, v.orderFunction, v.runLine, v.middleEnd, v.clang,
       v.clangFlags, v.drawsInvalid)
FIELDS(Source, v.path, v.bytes, v.kind)
FIELDS(Argument, v.name, v.value)
FIELDS(WaveInput, v.seed, v.lanes, v.arguments, v.workgroup, v.groups, v.onlyGroup, v.dynamicLds, v.wave)
FIELDS(Request, v.source, v.options, v.function, v.scope, v.capture, v.steps, v.job, v.input, v.group,
       v.patched)

FIELDS(Successor, v.block, v.kind)
FIELDS(Block, v.id, v.origin, v.name, v.irName, v.role, v.madeBy, v.successors, v.preamble, v.instructions,
       v.cycle, v.region, v.divergentBranch, v.joins, v.divergentExits)
FIELDS(Cycle, v.parent, v.depth, v.entries, v.blocks, v.assumedDivergent, v.divergentExit)
FIELDS(Region, v.parent, v.entry, v.exit)
FIELDS(InstructionRef, v.block, v.instruction)
FIELDS(TemporalDivergence, v.value, v.definition, v.use, v.cycle)
FIELDS(Snapshot, v.level, v.hasUniformity, v.invalid, v.caveat, v.header, v.footer, v.blocks, v.cycles,
       v.regions, v.temporal, v.divergentArguments, v.uniformResults)

FIELDS(Visit, v.block, v.lanes)
FIELDS(EdgeUse, v.from, v.to, v.lanes)
FIELDS(LaneValues, v.kind, v.bits, v.poison, v.words)
FIELDS(SeenValue, v.visit, v.instruction, v.name, v.scalars)
FIELDS(Buffer, v.name, v.words, v.isCut)
FIELDS(LaneEvent, v.lane, v.text, v.wave)
FIELDS(Texel, v.image, v.position, v.channels)
FIELDS(CodeLocation, v.function, v.block, v.instruction, v.line)
FIELDS(Warning, v.kind, v.message, v.location, v.lane, v.wave, v.input)
FIELDS(WaveRun, v.step, v.input, v.size, v.usesExecMask, v.ending, v.reason, v.lastBlock, v.lanesAtFault,
       v.visits, v.visitsAreCut, v.values, v.edges, v.buffers, v.returned, v.events, v.waveInstructions,
       v.laneInstructions, v.workgroup, v.waves, v.texels, v.warnings, v.seededCalls)
FIELDS(Finding, v.kind, v.message, v.function, v.pass, v.step, v.block, v.lane, v.expected, v.actual, v.phi,
       v.from, v.input, v.groupsBefore, v.groupsAfter, v.instruction, v.line, v.wave, v.isOnlyPoison)
FIELDS(Verdict, v.findings, v.inconclusiveReason, v.isFinal, v.through, v.reachesSelection, v.inputs, v.edges,
       v.untakenEdges, v.results, v.comparedResults, v.lanes, v.waves, v.notes, v.warnings)

FIELDS(Opened, v.origin, v.sourceKind, v.llvmVersion, v.analysisVersion, v.toolsFolder, v.triple, v.processor,
       v.knownProcessors, v.isMir, v.chosen, v.notes, v.runLines, v.options)
FIELDS(Compiled, v.ir)
FIELDS(Measured, v.function, v.liveOuts, v.utilisation)
FIELDS(PassInfo, v.name, v.title, v.llcOption)
FIELDS(FunctionInfo, v.name, v.demangled, v.isKernel, v.isUnusedTwin)
FIELDS(PassRan, v.function, v.pass, v.status)
FIELDS(Counts, v.blocks, v.flowBlocks, v.guardBlocks, v.edges, v.instructions, v.phis, v.maskOps,
       v.uniformMarks)
FIELDS(State, v.step, v.level, v.counts, v.graphHash, v.orderHash)
FIELDS(Changed, v.function, v.state)
FIELDS(Captured, v.function, v.newLines, v.packedSnapshot)
FIELDS(Ran, v.function, v.run)
FIELDS(Checked, v.function, v.verdict)
FIELDS(Progress, v.phase, v.pass, v.function, v.runs, v.fraction)
FIELDS(Output, v.text)
FIELDS(SourceLocation, v.path, v.line, v.column, v.lineText)
FIELDS(Failure, v.kind, v.message, v.location, v.during, v.remedy)

template <typename Archive>
void serialize(Archive&, Finished&) {}

} // namespace lanescope

template <>
struct cereal::traits::detail::get_output_from_input<lanescope::BoundedArchive> {
    using type = cereal::BinaryOutputArchive; // NOLINT(readability-identifier-naming)
};

namespace lanescope::wire {
namespace {

constexpr std::uint32_t version = 0x4c530003; // "LS", then a count of format changes

struct FrameHeader {
    std::uint32_t version;
    std::uint32_t size;
};

template <typename... Values>
std::string encode(const Values&... values) {
    std::ostringstream stream;
    cereal::BinaryOutputArchive{stream}(values...);
    return std::move(stream).str();
}

template <typename Value>
Value decode(std::string_view bytes) {

    try {
        Value value{};
        BoundedArchive{bytes}(value);
        return value;
    } catch (const std::exception& error) {
        throw Malformed(error.what());
    }
}

void checkVersion(std::uint32_t found) {
    if (found != version)
        throw Malformed("lanescope and lanescope-engine come from different versions");
}

} // namespace

std::string pack(const Request& request) {
    return encode(version, request);
}

Request unpackRequest(std::string_view bytes) {
    checkVersion(decode<std::uint32_t>(bytes));
    return decode<Request>(bytes.substr(sizeof version));
}

std::string pack(const Snapshot& snapshot) {
    return compress(encode(snapshot));
}

Snapshot unpackSnapshot(std::string_view bytes, Lines lines) {
    auto snapshot = decode<Snapshot>(decompress(bytes));
    if (!snapshot.isConsistent())
        throw Malformed("a snapshot refers to what it does not have");
    snapshot.lines = std::move(lines);
    return snapshot;
}

std::string pack(const std::vector<Event>& events) {
    std::string frame = encode(version, std::uint32_t{0}, events);
    const FrameHeader header{version, static_cast<std::uint32_t>(frame.size() - sizeof(FrameHeader))};
    std::memcpy(frame.data(), &header, sizeof header);
    return frame;
}

std::vector<Event> EventReader::feed(std::string_view bytes) {
    pending_.append(bytes);
    std::vector<Event> events;
    std::string_view rest = pending_;
    while (rest.size() >= sizeof(FrameHeader)) {
        FrameHeader header{};
        std::memcpy(&header, rest.data(), sizeof header);
        checkVersion(header.version);
        if (rest.size() - sizeof header < header.size)
            break;
        std::ranges::move(decode<std::vector<Event>>(rest.substr(sizeof header, header.size)),
                          std::back_inserter(events));
        rest.remove_prefix(sizeof header + header.size);
    }
    pending_.erase(0, pending_.size() - rest.size());
    return events;
}

} // namespace lanescope::wire
