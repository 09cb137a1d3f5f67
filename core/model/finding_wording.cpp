#include "core/model/finding_wording.h"

#include "core/model/code_text.h"
#include "core/model/step_selector.h"
#include "core/model/wave_wording.h"
#include "core/model/wording.h"

#include <format>

namespace lanescope {
namespace {

using std::format;

std::string ofWave(int wave, int waves) {
    return waves == 1 ? "" : format(" of wave {}", wave);
}

std::string laneOf(int lane, int wave, int waves) {
    return format("lane {}{}", lane, ofWave(wave, waves));
}

const char* accessVerb(bool writes) {
    return writes ? "writes" : "reads";
}

/// What the warning's lane does.
struct WarningWording {
    std::string operator()(const fault::Race& race) const {
        return format("{} {} {}, and {} {} it {}, with no barrier between", accessVerb(race.writes),
                      race.element, place, laneOf(race.otherLane, race.otherWave, waves),
                      accessVerb(race.otherWrites), placeOf(race.otherLocation));
    }
    std::string operator()(const fault::BadAccess& access) const {
        std::string target = access.object ? format("at offset {} of {}", access.offset, *access.object)
                                           : "at an address that is in no object";
        if (access.objectSize)
            target += ", which has " + counted(*access.objectSize, "byte");
        return format("{} {} {}, {}", accessVerb(access.writes), counted(access.bytes, "byte"), target,
                      place);
    }
    std::string operator()(const fault::UninitializedUse& use) const {
        const std::string read =
            use.element.empty()
                ? ""
                : format("reads {} {} before anything has written it, and ", use.element, place);
        return format("{}{} an uninitialized value {}", read, use.use, placeOf(use.useLocation));
    }
    std::string operator()(const fault::AbsentLane& absent) const {
        return format("is not at the barrier {}, which {} of its wave reached", place,
                      lanesNamed(absent.present));
    }
    std::string operator()(const fault::AbsentWave& absent) const {
        return format("{} while wave {} waits at the barrier {}",
                      absent.ownBarrier ? "is at the barrier " + placeOf(*absent.ownBarrier) : "has ended",
                      absent.waitingWave, place);
    }

    std::string place;
    int waves;
};

struct SymptomWording {
    std::string operator()(const symptom::LlvmMessage& message) const {
        return (finding.kind == Finding::Kind::InvalidIr ? "the verifier says: " : "") + message.text;
    }
    std::string operator()(const symptom::Store& store) const {
        if (store.isLost)
            return format("{} no longer stores {} to {}", lane(), finding.expected, store.element);
        return format("{} stores {} to {}, not {}", lane(), finding.actual, store.element, finding.expected);
    }
    std::string operator()(const symptom::Event& event) const {
        using enum symptom::Event::Change;
        const auto kind = std::to_underlying(event.kind);
        if (event.change != Lost)
            return format("{} {} {}{}", lane(), std::array{"calls", "makes", "returns"}[kind], finding.actual,
                          event.change == Added ? " once more than before" : ", not " + finding.expected);
        if (event.kind == symptom::Event::Kind::Call)
            return format("{} leaves out a call with arguments ({})", lane(), event.lostArguments);
        return format("{} {} {}", lane(),
                      event.kind == symptom::Event::Kind::Return ? "no longer returns" : "leaves out",
                      finding.expected);
    }
    std::string operator()(const symptom::Pointee& pointee) const {
        return format("{} calls {} with {}, not {}, at offset {} behind argument {}", lane(), pointee.callee,
                      finding.actual, finding.expected, pointee.offset, pointee.argument);
    }
    std::string operator()(const symptom::Stop& stop) const {
        if (finding.kind == Finding::Kind::Hang)
            return format("{} never leaves the cycle through {}", lane(), blockOf(stop.location));
        return describeStop(Ending::Undefined, stop, laneBit(finding.lane), finding.wave, finding.waves);
    }
    std::string operator()(const symptom::LostBarrier& lost) const {
        return "a barrier is gone: " + messageOf(lost.race);
    }
    std::string operator()(const symptom::LaneSet& set) const {
        return format("{}, in {}, ran {} and now runs {}: lane {} was with {}, and is now with {}",
                      set.location.instruction, blockOf(set.location), describeGroups(set.groupsBefore),
                      describeGroups(set.groupsAfter), finding.lane, lanesNamed(set.before),
                      lanesNamed(set.after));
    }
    std::string operator()(const symptom::FalseClaim& claim) const {
        const CodeLocation& location = finding.location;
        const std::string subject =
            (claim.isBranch ? "the branch of " : location.instruction + " in ") + blockOf(location);
        const char* mark =
            claim.claim == Claim::AmdgpuUniform ? "!amdgpu.uniform" : "!structurizecfg.uniform";
        return format("{}, yet {} has {} and lane {} has {}",
                      claim.claim == Claim::Analysis
                          ? format("the uniformity analysis calls {} uniform", subject)
                          : format("{} is marked {}", subject, mark),
                      laneOf(claim.otherLane, finding.wave, finding.waves), finding.expected, finding.lane,
                      finding.actual);
    }
    std::string operator()(const symptom::MissingWait& wait) const {
        const std::string load = wait.load ? format("{}, in {}", wait.load->instruction, blockOf(*wait.load))
                                           : "a load of the caller";
        return format("{}, in {}, {} {} with no wait on {} for {}", finding.location.instruction,
                      blockOf(finding.location), wait.overwrites ? "overwrites" : "reads", wait.registerName,
                      wait.counter, load);
    }
    std::string lane() const { return laneOf(finding.lane, finding.wave, finding.waves); }

    const Finding& finding;
};

std::string describeCause(const Finding& finding, const RootCause& cause) {
    const std::string edge = finding.from + " → " + finding.location.block;
    const std::string subject = finding.location.instruction + " in " + finding.location.block;
    const std::string expected = cause.expected.empty() ? "" : ", expected " + cause.expected;
    using enum RootCause::Kind;
    switch (cause.kind) {
    case StalePhi: {
        std::string stale = format("{} is stale on the edge {}{}{}", finding.phi, edge,
                                   cause.actual.empty() ? "" : ": it has " + cause.actual, expected);
        if (!cause.counterpart || cause.counterpartFrom != finding.from)
            return stale;
        return format("the phi {} in {} lost its incoming value from {}, so {}",
                      cause.counterpart->instruction, cause.counterpart->block, finding.from, stale);
    }
    case WrongIncoming:
        return format("{} gets {} on the edge {}{}", finding.phi, cause.actual, edge, expected);
    case WrongResult:
        if (!cause.registerName.empty())
            return format("the first wrong value is in {}, from {}: {}{}", cause.registerName, subject,
                          cause.actual, expected);
        return format("the first wrong value is that of {}: {}{}", subject, cause.actual, expected);
    case WrongOperand: return format("{} has {} for an operand{}", subject, cause.actual, expected);
    case OtherOperand:
        return format("{} now takes {}, which is {}, in place of {}{}", subject, cause.actualSource,
                      cause.actual, cause.expectedSource.empty() ? "" : cause.expectedSource + ", which is ",
                      cause.expected);
    }
    std::unreachable();
}

/// The source line that the symptom's words give, or 0.
int lineInWordsOf(const Finding& finding) {
    if (const auto* lost = std::get_if<symptom::LostBarrier>(&finding.symptom))
        return lost->race.location.line;
    const auto* stop = std::get_if<symptom::Stop>(&finding.symptom);
    return stop && finding.kind == Finding::Kind::Undefined ? stop->location.line : 0;
}

} // namespace

std::string_view nameOf(Finding::Kind kind) {
    return std::array{"wrong-value",        "hang",       "undefined",    "lane-set",
                      "unsound-uniformity", "invalid-ir", "missing-wait", "crash"}[std::to_underlying(kind)];
}

std::string_view nameOf(Warning::Kind kind) {
    return std::array{"data-race", "out-of-bounds", "uninitialized",
                      "divergent-barrier"}[std::to_underlying(kind)];
}

std::string blockOf(const CodeLocation& location) {
    std::string name = (isDigit(location.block[0]) ? "block %" : "") + location.block;
    if (!location.isInCallee)
        return name;
    return name + (location.function.empty() ? " of a callee" : " of @" + location.function);
}

std::string placeOf(const CodeLocation& location) {
    return location.line == 0 ? "in " + blockOf(location) : "at " + sourcePlace(location.file, location.line);
}

std::string describeStop(Ending ending, const symptom::Stop& stop, LaneMask lanes, int wave, int waves) {
    const std::string what = format("{}, in {}{}", stop.reason, blockOf(stop.location),
                                    stop.location.line == 0 ? "" : ' ' + placeOf(stop.location));
    if (ending == Ending::Unsupported)
        return "the interpreter cannot run " + what;
    const bool isOne = std::has_single_bit(lanes);
    const std::string who = lanesNamed(lanes) + ofWave(wave, waves);
    if (ending == Ending::Hang)
        return format("{} {} {}", who, isOne ? "is" : "are", what);
    return format("{}{} {}{}", isOne ? "" : "each of ", who, what,
                  stop.poison ? "; " + describe(*stop.poison) : "");
}

std::string describe(const PoisonOrigin& origin) {
    const CodeLocation& location = origin.location;
    return format("the poison comes from {} in {}{}{}", location.instruction, blockOf(location),
                  location.line == 0 ? "" : ' ' + placeOf(location),
                  origin.from.empty() ? "" : ", which takes it on the edge from " + origin.from);
}

std::string messageOf(const Warning& warning) {
    return laneOf(warning.lane, warning.wave, warning.waves) + ' ' +
           std::visit(WarningWording{placeOf(warning.location), warning.waves}, warning.detail);
}

std::string messageOf(const Finding& finding) {
    std::vector<std::string> clauses{std::visit(SymptomWording{finding}, finding.symptom)};
    if (const auto& result = finding.consequence)
        clauses.push_back(
            "as a result, " +
            messageOf(Finding{.kind = result->hangs ? Finding::Kind::Hang : Finding::Kind::WrongValue,
                              .symptom = result->symptom,
                              .lane = result->lane,
                              .wave = result->wave,
                              .waves = finding.waves,
                              .expected = result->expected,
                              .actual = result->actual}));
    if (finding.wrongTurn)
        clauses.push_back(format("it first takes a different edge, {} → {}", finding.wrongTurn->from,
                                 finding.wrongTurn->to));
    if (finding.cause)
        clauses.push_back(describeCause(finding, *finding.cause));
    if (finding.isOnlyPoison)
        clauses.emplace_back("the only difference is new poison");
    return joined(clauses, "; ");
}

std::string describe(const Finding& finding) {
    const int line = finding.location.line;
    return messageOf(finding) + (line == 0 || line == lineInWordsOf(finding)
                                     ? ""
                                     : format(" ({})", sourcePlace(finding.location.file, line)));
}

std::string describe(const Warning& warning) {
    return format("warning [{}]: {}", nameOf(warning.kind), messageOf(warning));
}

std::string keyOf(const Finding& finding) {
    return format("{}:{}", nameOf(finding.kind), finding.pass);
}

bool matchesKey(const Finding& finding, std::string_view key) {
    const std::size_t colon = key.find(':');
    return key.substr(0, colon) == nameOf(finding.kind) && isSamePass(key.substr(colon + 1), finding.pass);
}

} // namespace lanescope
