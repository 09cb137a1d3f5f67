// The memory that a wave sees. It is sparse and made up from a seed as it is touched, and no address of the
// interpreted program is ever an address of this process.
#pragma once

#include "core/wave/executable.h"

#include <llvm/ADT/DenseMap.h>

#include <array>

namespace lanescope::wave {

// An address is an object's number and an offset. Objects lie far apart, so a stray access hits none.
constexpr int mostObjects = 4096;
constexpr int narrowOffsetBits = 20;
constexpr int wideOffsetBits = 40;
/// A buffer may be indexed both ways from its pointer, which therefore lies in the middle of its range.
constexpr Word wideBias = Word{1} << (wideOffsetBits - 1);

enum ObjectNumber : std::uint16_t {
    Kernarg = 1,
    ImplicitArguments,
    DispatchPacket,
    Heap,
    FirstParameter,
    FirstGlobal = 1024,
    FirstStackObject = 2048
};

constexpr bool isNarrow(unsigned space) {
    return space == Gds || space == Local || space == Private || space == Constant32;
}
constexpr Word addressOf(int object, unsigned space) {
    return isNarrow(space) ? Word(object) << narrowOffsetBits : Word(object) << wideOffsetBits | wideBias;
}
Word castAddress(Word address, unsigned from, unsigned to);
/// Whether a flat address is that of an object in this narrow space.
bool pointsInto(Word flatAddress, unsigned space);

struct Object {
    enum class Fill : std::uint8_t { Undefined, Zeros, Integers, Floats, Doubles, Pointers };

    std::string name;
    std::int64_t lowest = 0;
    std::int64_t size = 0;
    Fill fill = Fill::Undefined;
    std::vector<std::uint8_t> start; ///< Its first bytes, in place of the fill.
    bool isPerLane = false;
    bool isVisible = false;
    Word key = 0; ///< Tells the objects apart that have had one number.
};

class Memory {
public:
    static constexpr int pageBytes = 128;
    static constexpr std::uint8_t nobody = 0xff;
    enum class Byte : std::uint8_t { Defined, Poison, Uninitialised };

    struct Page {
        std::array<std::uint8_t, pageBytes> data;
        std::array<Byte, pageBytes> state;
        std::array<std::uint8_t, pageBytes> writer; ///< A lane, or `nobody`.
        int object;
        bool isWritten;
    };
    /// A byte of an object; for a per-lane object, of one lane's copy.
    struct Place {
        int object = 0;
        Word key = 0;
    };

    explicit Memory(Word seed) : seed_(seed) {}
    Memory(Memory&&) noexcept = default;
    Memory& operator=(Memory&&) noexcept = default;

    void define(int number, Object object);
    bool has(int number) const { return number < objects_.size() && objects_[number].key != 0; }
    const Object& object(int number) const { return objects_[number]; }
    /// Gives nothing unless all the bytes lie in one object.
    std::optional<Place> locate(Word address, unsigned space, int lane, Word bytes) const;
    Place placeIn(int object, std::int64_t offset, int lane = 0) const;
    static std::int64_t offsetOf(Place place);

    /// The worst state of the bytes.
    Byte read(Place place, int bytes, Word& word);
    void write(Place place, int bytes, Word word, Byte state, int lane);
    /// Puts one lane's copy of an object back to how it started.
    void forget(int object, int lane);

    /// The bytes have no types, yet a stored NaN need not keep its bits.
    void noteNan(Place place, Scalar type) { nans_[place.key] = type; }
    std::optional<Scalar> nanAt(Place place) const;

    Page& pageAt(Place place);
    /// The starts of the written pages of visible objects, in order.
    std::vector<Place> visibleWrites() const;
    std::size_t pageCount() const { return pages_.size(); }

private:
    void fill(Page& page, Place start) const;

    Word seed_;
    Word nextKey_ = mostObjects;
    std::vector<Object> objects_;
    llvm::DenseMap<Word, std::unique_ptr<Page>> pages_;
    llvm::DenseMap<Word, Scalar> nans_;
    Word lastKey_ = 0;
    Page* lastPage_ = nullptr;
};

} // namespace lanescope::wave
