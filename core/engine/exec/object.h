// The objects of a launch: where they lie, how large they are and what they hold at the start.
#pragma once

#include "core/engine/exec/random_values.h"

#include <memory>

namespace lanescope::exec {

// A global address is an object's number and an offset, in the 48 bits that a buffer descriptor holds.
// Objects lie far apart, so a stray access hits none.
constexpr int offsetBits = 36;
/// A buffer may be indexed both ways from its pointer, which therefore lies in the middle of its range.
constexpr Word offsetBias = Word{1} << (offsetBits - 1);
constexpr std::int64_t unboundedSize = offsetBias / 2;
constexpr int pageBytes = 128;
constexpr std::int64_t maxLdsBytes = 1 << 16;
/// Between the copies of an object that each lane has, and between the rows that a table of pointers has.
constexpr std::int64_t copyStride = 1 << 19;

enum ObjectNumber : std::uint16_t {
    Kernarg = 1,
    ImplicitArguments,
    DispatchPacket,
    Heap,
    FirstArgumentObject,
    FirstAnonymous = 768, ///< Buffers and images whose descriptors lead to no other object.
    FirstGlobal = 1024,
    FirstStackObject = 2048,
    EndOfObjects = 4096,
};

constexpr Word globalAddressOf(int object) {
    return Word(object) << offsetBits | offsetBias;
}
constexpr std::int64_t offsetOfGlobal(Word address) {
    return static_cast<std::int64_t>((address & maskOfWidth(offsetBits)) - offsetBias);
}

/// What a value or a field leads to.
enum class Handle : std::uint8_t { None, Pointer, BufferDescriptor, BufferPointer, ImageDescriptor };

/// A scalar that the code reads at a fixed offset of an object, or of each of its elements.
struct Field {
    std::int64_t offset = 0;
    std::int64_t stride = 0; ///< 0 if there is only one.
    Scalar type;
    Handle handle = Handle::None;
    int target = 0;    ///< The number of the object that a handle leads to.
    int handleBit = 0; ///< Where this scalar lies among the bits of a descriptor.

    bool isAt(std::int64_t place) const {
        return stride == 0 ? place == offset : (place - offset) % stride == 0;
    }
};

/// This scalar's part of a pointer or a descriptor for its target.
Word handleBits(const Field& field);

struct Object {
    enum class Kind : std::uint8_t { Global, Image, Lds, Private };
    enum class Fill : std::uint8_t { Uninitialized, Zeros, Random };

    std::string name;
    int number = 0;
    Kind kind = Kind::Global;
    std::int64_t lowest = 0;
    std::int64_t size = 0;
    bool isVisible = false;  ///< What is stored in it is a result.
    bool isConstant = false; ///< Nothing writes it.
    bool hasRows = false;    ///< Pointers lead to copies of it, `copyStride` apart.
    /// The compiler chooses its address. In the frame of a callee, it may share that with another. Machine
    /// code has merged all objects of LDS into one, and all of the stack.
    enum class Placement : std::uint8_t { Fixed, Movable, Transient, Merged } placement = Placement::Fixed;
    std::optional<std::int64_t> ldsAddress; ///< Where it lies in machine code, once a pass has decided that.

    Fill fill = Fill::Uninitialized;
    Scalar element = int32Type; ///< The type of all that no field covers.
    std::vector<Field> fields;
    std::shared_ptr<const std::vector<std::uint8_t>> start; ///< Its first bytes, in place of the fill.
    struct Poke {
        std::int64_t offset;
        Scalar type;
        Word word;
    };
    std::vector<Poke> pokes;

    /// The field that starts there, or else one of the element's type.
    Field fieldAt(std::int64_t offset) const;
    /// Writes the first content of the page at this offset.
    void fillPage(Word seed, std::int64_t offset, std::uint8_t* bytes) const;
    /// "out[3]".
    std::string nameOfElement(std::int64_t offset) const;
};
using SharedObject = std::shared_ptr<const Object>;

} // namespace lanescope::exec
