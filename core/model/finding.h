// A step that does not refine its reference: what showed, and what it was traced to. `finding_wording.h` has
// the words for it.
#pragma once

#include "core/model/warning.h"

namespace lanescope {

/// Who says that a value or a branch is uniform.
enum class Claim : std::uint8_t { None, Analysis, AmdgpuUniform, StructurizerUniform };

/// The instruction from which a lane's poison stems.
struct PoisonOrigin {
    CodeLocation location;
    std::string from; ///< For a phi: the block for which it has `poison`.
};

namespace symptom {

/// What LLVM's verifier or a crashing pass printed.
struct LlvmMessage {
    std::string text;
};
struct Store {
    std::string element;
    bool isLost = false;
};
/// A call with effects, a volatile access or a returned value.
struct Event {
    enum class Kind : std::uint8_t { Call, VolatileAccess, Return };
    enum class Change : std::uint8_t { Differs, Lost, Added };
    Kind kind = Kind::Call;
    Change change = Change::Differs;
    std::string lostArguments;
};
/// The memory that a call's argument points to.
struct Pointee {
    std::string callee;
    int argument = 0; ///< From 1.
    int offset = 0;
};
/// A hang, or undefined behaviour.
struct Stop {
    CodeLocation location;
    std::string reason; ///< "branches on poison".
    std::optional<PoisonOrigin> poison;
};
struct LostBarrier {
    Warning race;
};
/// A convergent operation runs with other lanes.
struct LaneSet {
    CodeLocation location;
    LaneMask before = 0;
    LaneMask after = 0;
    std::vector<LaneMask> groupsBefore; ///< The lanes of each execution.
    std::vector<LaneMask> groupsAfter;
};
struct FalseClaim {
    Claim claim = Claim::Analysis;
    bool isBranch = false;
    int otherLane = 0; ///< It has the finding's `expected`.
};
/// An instruction uses a register that a load may not have filled yet.
struct MissingWait {
    std::string registerName;
    std::string counter;
    bool overwrites = false;
    std::optional<CodeLocation> load; ///< Empty for one that the caller may have issued.
};

} // namespace symptom

using Symptom =
    std::variant<symptom::LlvmMessage, symptom::Store, symptom::Event, symptom::Pointee, symptom::Stop,
                 symptom::LostBarrier, symptom::LaneSet, symptom::FalseClaim, symptom::MissingWait>;

/// The first thing that goes wrong for the lane. It lies at the finding's location.
struct RootCause {
    enum class Kind : std::uint8_t {
        StalePhi,
        WrongIncoming,
        WrongResult,
        WrongOperand, ///< A constant or an argument.
        OtherOperand, ///< The instruction takes another value, and that one is as it was.
    };
    Kind kind = Kind::WrongResult;
    std::string actual;
    std::string expected;     ///< Empty if unknown.
    std::string actualSource; ///< For `OtherOperand`: the values by name.
    std::string expectedSource;
    std::string registerName;                ///< In machine code: the one that gets the value.
    std::optional<CodeLocation> counterpart; ///< What gave the expected value, in the step before.
    std::string counterpartFrom;             ///< If that is a phi: the block that the lane came from.
};

struct EdgeNames {
    std::string from;
    std::string to;
};

/// What a change of lane sets led to.
struct Consequence {
    Symptom symptom;
    int lane = 0;
    int wave = 0;
    std::string expected;
    std::string actual;
    bool hangs = false;
};

struct Finding {
    enum class Kind : std::uint8_t {
        WrongValue,
        Hang,
        Undefined,
        LaneSet,
        UnsoundUniformity,
        InvalidIr,
        MissingWait,
        Crash
    };

    Kind kind = Kind::WrongValue;
    Symptom symptom;
    std::string function; ///< The one that the pass changed, which may be a callee of the one checked.
    std::string pass;
    std::string step;      ///< As a `StepSelector`.
    CodeLocation location; ///< Of the cause if that is known, else of the symptom.
    int lane = none;
    int wave = 0;
    int waves = 1; ///< Of the launch.
    std::string expected;
    std::string actual;
    bool isOnlyPoison = false; ///< Every value that differs is poison that the reference did not have.
    std::optional<WaveInput> input;

    std::optional<EdgeNames> wrongTurn; ///< The first edge that the lane did not take before.
    std::optional<RootCause> cause;
    std::string phi; ///< That delivered the wrong value, on the edge from `from` to the location's block.
    std::string from;
    std::optional<Consequence> consequence;
    Level level = Level::Ir; ///< Of the step.
};

} // namespace lanescope
