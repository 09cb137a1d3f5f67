#include "core/check/difference.h"

#include "core/model/wave_wording.h"
#include "core/wave/outcome_wording.h"
#include "core/wave/scalars.h"

#include <llvm/ADT/Sequence.h>

namespace lanescope::check {
namespace {

using namespace wave;
using Byte = Memory::Byte;

/// Arithmetic gives one NaN here, and on a machine any.
bool isOtherNan(Word expected, Word actual, Scalar type) {
    return isNan(expected, type) && isNan(actual, type);
}

bool holdsOtherNan(Memory& expected, Memory& actual, Memory::Place byte) {
    return llvm::any_of(llvm::seq(static_cast<int>(sizeof(double))), [&](int back) {
        const Memory::Place start{byte.object, byte.key - back};
        const std::optional<Scalar> type = expected.nanAt(start);
        if (!type || type->bytes() <= back)
            return false;
        Word right = 0;
        Word seen = 0;
        expected.read(start, type->bytes(), right);
        return actual.read(start, type->bytes(), seen) == Byte::Defined && isOtherNan(right, seen, *type);
    });
}

bool allows(const Datum& expected, const Datum& actual) {
    return expected.isPoison || (!actual.isPoison && (expected.word == actual.word ||
                                                      isOtherNan(expected.word, actual.word, expected.type)));
}

bool allows(llvm::ArrayRef<Datum> expected, llvm::ArrayRef<Datum> actual) {
    return std::ranges::equal(expected, actual,
                              [](const Datum& one, const Datum& other) { return allows(one, other); });
}

Finding wrongValue(int lane, const std::string& deed, const std::string& expected,
                   const std::string& actual) {
    return {.kind = Finding::Kind::WrongValue,
            .message = "lane " + std::to_string(lane) + ' ' + deed,
            .lane = lane,
            .expected = expected,
            .actual = actual};
}

Finding wrongWord(Memory& expected, Memory& actual, Memory::Place byte) {
    const Object& object = expected.object(byte.object);
    const bool isDouble = object.fill == Object::Fill::Doubles;
    const Scalar type{isDouble || object.fill == Object::Fill::Floats ? Scalar::Kind::Ieee
                                                                      : Scalar::Kind::Integer,
                      static_cast<std::uint8_t>(isDouble ? 64 : 32)};
    const Memory::Place start{byte.object, byte.key - byte.key % type.bytes()};
    const auto textIn = [&](Memory& memory) {
        Word word = 0;
        const bool isPoison = memory.read(start, type.bytes(), word) == Byte::Poison;
        return format(word, type, isPoison);
    };
    const std::int64_t offset = Memory::offsetOf(start);
    const std::string place =
        object.name + '[' +
        std::to_string((object.isPerLane ? offset % (1 << narrowOffsetBits) : offset) / type.bytes()) + ']';
    const int writer = actual.pageAt(byte).writer[byte.key % Memory::pageBytes];
    const int rightWriter = expected.pageAt(byte).writer[byte.key % Memory::pageBytes];
    const std::string right = textIn(expected);
    const std::string wrong = textIn(actual);
    if (writer == Memory::nobody)
        return wrongValue(rightWriter, "no longer stores " + right + " to " + place, right, wrong);
    return wrongValue(writer, "stores " + wrong + " to " + place + ", not " + right, right, wrong);
}

std::optional<Finding> compareMemory(Memory& expected, Memory& actual) {
    std::vector<Memory::Place> pages = expected.visibleWrites();
    llvm::append_range(pages, actual.visibleWrites());
    std::ranges::sort(pages, {}, &Memory::Place::key);
    for (const Memory::Place start : pages) {
        // A variable that only one of the steps mentions starts out the same in both.
        if (!expected.has(start.object))
            expected.define(start.object, actual.object(start.object));
        if (!actual.has(start.object))
            actual.define(start.object, expected.object(start.object));
        const Memory::Page& right = expected.pageAt(start);
        const Memory::Page& seen = actual.pageAt(start);
        if (right.data == seen.data && right.state == seen.state)
            continue;
        for (int at = 0; at < Memory::pageBytes; ++at)
            if (right.state[at] == Byte::Defined &&
                (seen.state[at] != Byte::Defined || seen.data[at] != right.data[at]) &&
                !holdsOtherNan(expected, actual, {start.object, start.key + at}))
                return wrongWord(expected, actual, {start.object, start.key + at});
    }
    return std::nullopt;
}

std::optional<Finding> compareEffects(const Outcome& expected, const Executable& executable,
                                      const Outcome& actual) {
    if (expected.effects.empty() && actual.effects.empty())
        return std::nullopt;
    // Only each lane's own order is fixed.
    std::array<std::array<llvm::SmallVector<const Effect*>, 2>, mostLanes> byLane;
    for (const auto [side, outcome] : llvm::enumerate(std::array{&expected, &actual}))
        for (const Effect& effect : outcome->effects)
            byLane[effect.lane][side].push_back(&effect);
    for (int lane = 0; lane < mostLanes; ++lane)
        for (const auto [right, seen] : llvm::zip_longest(byLane[lane][0], byLane[lane][1])) {
            if (right && seen && (*right)->callee == (*seen)->callee &&
                allows((*right)->arguments, (*seen)->arguments))
                continue;
            const std::string rightText =
                right ? "arguments (" + format((*right)->arguments) + ')' : "nothing";
            if (!seen)
                return wrongValue(lane, "leaves out a call with " + rightText, rightText, "nothing");
            const std::string call = describe(executable, **seen);
            return wrongValue(
                lane, "calls " + call + (right ? ", where it had " + rightText : " once more than before"),
                rightText, call);
        }
    return std::nullopt;
}

} // namespace

std::optional<Finding> findDifference(Outcome& expected, const Executable& executable, Outcome& actual) {
    if (actual.ending != Ending::Finished) {
        const bool hangs = actual.ending == Ending::Hang;
        const int lane = std::countr_zero(actual.lanesAtFault) % mostLanes;
        return Finding{.kind = hangs ? Finding::Kind::Hang : Finding::Kind::Undefined,
                       .message = hangs
                                      ? "lane " + std::to_string(lane) + " never leaves the cycle through " +
                                            blockAt(executable, actual.stoppedAt)
                                      : describeStop(executable, actual, laneBit(lane)),
                       .block = executable.routines[actual.stoppedAt.routine]
                                    .blocks[siteAt(executable, actual.stoppedAt).block]
                                    .name,
                       .lane = lane,
                       .expected = "finished",
                       .actual = std::string(nameOf(actual.ending))};
    }
    if (auto finding = compareMemory(expected.memory, actual.memory))
        return finding;
    for (const auto& [right, seen] : llvm::zip(expected.returned, actual.returned))
        if (!allows(right.second, seen.second))
            return wrongValue(right.first, "returns " + format(seen.second) + ", not " + format(right.second),
                              format(right.second), format(seen.second));
    return compareEffects(expected, executable, actual);
}

bool hasDefinedResult(Outcome& outcome) {
    for (const Memory::Place start : outcome.memory.visibleWrites())
        for (const Memory::Page& page = outcome.memory.pageAt(start);
             const auto [writer, state] : llvm::zip(page.writer, page.state))
            if (writer != Memory::nobody && state == Byte::Defined)
                return true;
    return !outcome.effects.empty() || llvm::any_of(outcome.returned, [](const auto& each) {
        return !std::ranges::all_of(each.second, &Datum::isPoison);
    });
}

} // namespace lanescope::check
