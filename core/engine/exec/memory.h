// The memory of a dispatch. It is sparse and filled from the seed as it is touched, and no address of the
// interpreted program is ever an address of this process.
#pragma once

#include "core/engine/exec/lanes.h"
#include "core/engine/exec/location.h"
#include "core/engine/exec/object.h"

#include <llvm/ADT/DenseMap.h>

#include <cstring>
#include <map>

namespace lanescope::exec {

/// What is known of a byte. The first four are those of `Taint`.
enum ByteState : std::uint8_t {
    PoisonByte = 1,
    OpenByte = 2,
    UninitializedByte = 4,
    BoundedByte = 8,
    NanByte = 16, ///< Of a float that is some NaN, whichever.
    WrittenByte = 128,
};
constexpr unsigned indefiniteByte = PoisonByte | OpenByte | UninitializedByte;

/// What the order of the work-items could change about a byte.
enum RaceEffect : std::uint8_t {
    ChangesReads = 1,
    ChangesAtomicResults = 2,
    ChangesContent = 4,
    ChangesPeeks = 8, ///< What an unknown call would see of it.
};

/// An object's number and an offset. All copies of an object in LDS have the same.
constexpr Word placeKey(int object, std::int64_t offset) {
    return globalAddressOf(object) + offset;
}

/// What one run found, for the next run of the same input to allow for.
struct Races {
    using PageEffects = std::array<std::uint8_t, pageBytes + sizeof(Word)>;
    llvm::DenseMap<Word, PageEffects> pages; ///< By the key of their start.
    /// A sum of floats in any order lies within `slack` of that in one order.
    struct Sum {
        Scalar type;
        double slack;
    };
    std::map<Word, Sum> sums;

    bool empty() const { return pages.empty(); }
};

/// Plain words, so that a new page need not set them.
struct Writer {
    std::uint32_t item;
    int function;
    int instruction;

    static Writer of(WorkItem item, Location at) { return {item.id, at.function, at.instruction}; }
    WorkItem workItem() const {
        return {static_cast<int>(item / maxLanes), static_cast<int>(item % maxLanes)};
    }
    Location location() const { return {function, instruction}; }
};

struct Page {
    // Padded, so that any scalar is read as one word.
    std::array<std::uint8_t, pageBytes + sizeof(Word)> data;
    std::array<std::uint8_t, pageBytes + sizeof(Word)> state;
    std::array<Writer, pageBytes / 4> writers; ///< The last of each dword, in a visible object.
    const Races::PageEffects* races;
    int id; ///< Counts the pages of a memory.
    bool isWritten;
};

/// The bytes of an object: for the dispatch, for one workgroup or for one wave.
struct Allocation {
    SharedObject object;
    std::int64_t laneStride = 0; ///< Between the lanes' copies of private memory.
    /// Recent pages, by a hash of their index.
    struct Recent {
        std::int64_t index = std::numeric_limits<std::int64_t>::min();
        Page* page = nullptr;
    };
    std::array<Recent, 64> recent;
    llvm::DenseMap<std::int64_t, Page*> pages;
    std::vector<std::int64_t> writtenPages;

    Recent& recentFor(std::int64_t index) {
        // The rows of an image lie 128 pages apart.
        return recent[static_cast<Word>(index + (index >> 7) * 5) % recent.size()];
    }
    bool holds(std::int64_t offset, Word bytes) const {
        return offset >= object->lowest && offset < object->size &&
               bytes <= static_cast<Word>(object->size - offset);
    }
};

struct Place {
    Allocation* allocation; ///< Neither has a default, as an access has 64 places and sets few.
    std::int64_t offset;

    const Object& object() const { return *allocation->object; }
    Word key() const { return placeKey(object().number, offset); }
    int inPage() const { return static_cast<int>(offset & (pageBytes - 1)); }
    Place operator+(std::int64_t bytes) const { return {allocation, offset + bytes}; }
};

/// A scalar in memory, with the states of its bytes joined.
struct Cell {
    Word word = 0;
    unsigned state = 0;
};

/// The bits that any byte of the word has.
constexpr unsigned joinBytes(Word word) {
    word |= word >> 32;
    word |= word >> 16;
    return (word | word >> 8) & 0xff;
}

class Memory {
public:
    Memory(Word seed, const Races* races) : seed_(seed), races_(races) {}

    /// Replaces any object of that number.
    Allocation& define(SharedObject object);
    /// A copy for each lane of one wave.
    Allocation& allocatePrivate(SharedObject object);
    void release(Allocation& allocation);
    /// Null if there is none, as for all stack objects, which belong to their waves.
    Allocation* find(Word number) const { return number < EndOfObjects ? byNumber_.lookup(number) : nullptr; }
    /// Also of the stack: the latest that had this number.
    const Object* objectNumbered(Word number) const;
    /// Any of this name whose address the compiler chose.
    const Object* movableNamed(llvm::StringRef name) const;
    /// Puts all LDS back to how it started, for the next workgroup.
    void clearLds();

    Page& pageAt(Place place) {
        Allocation& allocation = *place.allocation;
        const std::int64_t index = place.offset >> std::countr_zero(unsigned{pageBytes});
        const Allocation::Recent& recent = allocation.recentFor(index);
        return recent.index == index ? *recent.page : turnTo(allocation, index);
    }
    Cell read(Place place, int bytes) {
        const int at = place.inPage();
        if (at + bytes > pageBytes)
            return readAcrossPages(place, bytes);
        const Page& page = pageAt(place);
        return {wordAt(&page.data[at], bytes), joinBytes(wordAt(&page.state[at], bytes))};
    }
    /// The commonest read. Gives false if there is more to know of the bytes than their values.
    bool readDefiniteDword(Place place, Word& word) {
        const int at = place.inPage();
        const Page& page = pageAt(place);
        word = wordAt(&page.data[at], 4);
        return at <= pageBytes - 4 && (wordAt(&page.state[at], 4) & ~(WrittenByte * Word{0x01010101})) == 0;
    }
    void write(Place place, int bytes, Cell cell, Writer writer) {
        const int at = place.inPage();
        Page& page = pageAt(place);
        if (bytes != 4 || at % 4 != 0 || !page.isWritten)
            return writeAny(place, bytes, cell, writer);
        const std::uint32_t states = (cell.state | WrittenByte) * 0x01010101U;
        std::memcpy(&page.data[at], &cell.word, 4);
        std::memcpy(&page.state[at], &states, 4);
        page.writers[at / 4] = writer;
    }
    /// The `RaceEffect`s on any of the bytes.
    unsigned racesAt(Place place, int bytes) {
        const Page& page = pageAt(place);
        return page.races ? joinBytes(wordAt(&(*page.races)[place.inPage()], bytes)) : 0;
    }

    /// The bytes have no types, so this tells of those that are bounded or a NaN.
    struct FloatNote {
        Scalar type;
        Word high = 0;
    };
    void note(Place place, FloatNote note) { notes_[{place.allocation, place.offset}] = note; }
    std::optional<FloatNote> noteAt(Place place) const;

    /// The starts of the written pages of visible objects, in order.
    std::vector<Place> visibleWrites() const;
    std::size_t pageCount() const { return pageCount_; }
    Word seed() const { return seed_; }

private:
    static Word wordAt(const std::uint8_t* bytes, int count) {
        Word word = 0;
        std::memcpy(&word, bytes, sizeof word);
        return word & ~Word{0} >> (64 - 8 * count);
    }
    Page& turnTo(Allocation& allocation, std::int64_t index);
    void writeAny(Place place, int bytes, Cell cell, Writer writer);
    Cell readAcrossPages(Place place, int bytes);
    Allocation& allocate(SharedObject object);
    void dropPages(Allocation& allocation);

    Word seed_;
    const Races* races_;
    std::vector<std::unique_ptr<Allocation>> allocations_;
    std::vector<Allocation*> freeAllocations_;
    llvm::DenseMap<unsigned, Allocation*> byNumber_;
    std::vector<SharedObject> stackObjects_;
    static constexpr int pagesInChunk = 16;
    std::vector<std::unique_ptr<std::array<Page, pagesInChunk>>> chunks_;
    std::size_t pageCount_ = 0;
    std::vector<Page*> freePages_;
    int nextPageId_ = 0;
    llvm::DenseMap<std::pair<const Allocation*, std::int64_t>, FloatNote> notes_;
};

} // namespace lanescope::exec
