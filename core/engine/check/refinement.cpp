#include "core/engine/check/refinement.h"

#include "core/engine/exec/narrow_addresses.h"

#include <llvm/ADT/StringExtras.h>

namespace lanescope::check {
namespace {

using namespace exec;

/// Numbers change from step to step.
bool hasOwnName(const Object& object) {
    return object.name.size() > 1 && !llvm::isDigit(object.name[1]);
}

} // namespace

bool Refinement::fitsOtherMoves(const Move& move) {
    for (const Move& other : moves_) {
        if (other.from == move.from)
            return other.to == move.to && other.distance == move.distance;
        // Equal constants may be merged.
        if (other.to == move.to && !move.from->isConstant &&
            other.distance < move.distance + move.from->size &&
            move.distance < other.distance + other.from->size)
            return false;
    }
    moves_.push_back(move);
    return true;
}

bool Refinement::isSameAddress(Word expected, Word actual, int bits) {
    if (!mayHoldAddresses_ || (bits != 32 && bits != 64))
        return false;
    const unsigned space = bits == 32 ? Private : Flat;
    const ObjectOffset right = splitAddress(expected, space);
    const ObjectOffset seen = splitAddress(actual, space);
    const Object* from = expected_.objectNumbered(right.object);
    // Machine code counts addresses on its stack from 0.
    const bool isOnStack = seen.object == 0 && from && from->kind == Object::Kind::Private;
    const Object* to = actual_.objectNumbered(isOnStack ? Word{FirstStackObject} : seen.object);
    if (seen.object == 0 && to && to->placement != Object::Placement::Merged)
        return false;
    if (!from || !to || from->placement == Object::Placement::Fixed || from->kind != to->kind ||
        (from->kind != Object::Kind::Global && expected >> 32 != actual >> 32))
        return false;
    const std::int64_t distance = seen.offset - right.offset;
    if (to->placement == Object::Placement::Merged)
        return from->placement == Object::Placement::Transient ||
               (distance >= 0 && fitsOtherMoves({from, to, distance}));
    // Only LDS and constants are ever merged into larger objects.
    if (from->kind == Object::Kind::Private && distance != 0)
        return false;
    if (from->placement == Object::Placement::Transient || to->placement == Object::Placement::Transient)
        return true;
    const Object* namesake =
        hasOwnName(*from) && !from->isConstant ? actual_.movableNamed(from->name) : nullptr;
    if (namesake && (namesake->name != to->name || distance != 0))
        return false;
    return distance >= 0 && distance + from->size <= to->size && fitsOtherMoves({from, to, distance});
}

bool Refinement::allows(const Datum& expected, const Datum& actual) {
    if (expected.isIndefinite())
        return true;
    const int bits = expected.type.bits;
    if (actual.isPoison() || actual.type.bits != bits)
        return false;
    if ((expected.state & BoundedByte) != 0)
        return rankOf(expected.word, bits) <= rankOf(actual.word, bits) &&
               rankOf(actual.word, bits) <= rankOf(expected.high, bits);
    if (isNan(expected.word, expected.type))
        return isNan(actual.word, expected.type);
    // Two steps may give one address to different objects.
    if (const Object* object =
            expected.type.isPointer() && mayHoldAddresses_
                ? expected_.objectNumbered(splitAddress(expected.word, expected.type.space).object)
                : nullptr;
        object && object->placement != Object::Placement::Fixed)
        return isSameAddress(expected.word, actual.word, bits);
    return expected.word == actual.word || isSameAddress(expected.word, actual.word, bits);
}

} // namespace lanescope::check
