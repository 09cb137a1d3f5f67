#include "core/wave/memory.h"

#include "core/wave/made_up.h"

#include <llvm/ADT/STLExtras.h>

#include <bit>
#include <cstring>

namespace lanescope::wave {
namespace {

/// Flat addresses of local and private memory carry their space in the upper half.
constexpr Word apertureOf(unsigned space) {
    return Word{0xfff00000U + space} << 32;
}
constexpr Word narrowNull = 0xffffffff;
constexpr std::uint8_t uninitialisedPattern = 0x5b;

} // namespace

Word castAddress(Word address, unsigned from, unsigned to) {
    if (isNarrow(from) == isNarrow(to))
        return address;
    const Word null = from == Constant32 || to == Constant32 ? 0 : narrowNull;
    if (isNarrow(from))
        return address == null ? 0 : apertureOf(from) | address;
    return address == 0 ? null : address & narrowNull;
}

bool pointsInto(Word flatAddress, unsigned space) {
    return (flatAddress & ~narrowNull) == apertureOf(space);
}

void Memory::define(int number, Object object) {
    if (number >= objects_.size())
        objects_.resize(number + 1);
    object.key = number < FirstStackObject ? number : nextKey_++;
    objects_[number] = std::move(object);
}

Memory::Place Memory::placeIn(int object, std::int64_t offset, int lane) const {
    const Object& inside = objects_[object];
    const Word copy = inside.isPerLane ? Word(lane) << narrowOffsetBits : 0;
    return {object, (inside.key << wideOffsetBits) + wideBias + copy + offset};
}

std::int64_t Memory::offsetOf(Place place) {
    return static_cast<std::int64_t>((place.key & maskOfWidth(wideOffsetBits)) - wideBias);
}

std::optional<Memory::Place> Memory::locate(Word address, unsigned space, int lane, Word bytes) const {
    const bool narrow = isNarrow(space) || (address >> 52) == (apertureOf(0) >> 52);
    const Word number = narrow ? (address & narrowNull) >> narrowOffsetBits : address >> wideOffsetBits;
    const std::int64_t offset =
        narrow ? static_cast<std::int64_t>(address & maskOfWidth(narrowOffsetBits)) : offsetOf({0, address});
    if (number >= objects_.size())
        return std::nullopt;
    const Object& inside = objects_[number];
    if (offset < inside.lowest || offset >= inside.size || bytes > static_cast<Word>(inside.size - offset))
        return std::nullopt;
    return placeIn(static_cast<int>(number), offset, lane);
}

void Memory::fill(Page& page, Place start) const {
    const Object& inside = objects_[start.object];
    page.object = start.object;
    page.isWritten = false;
    page.writer.fill(nobody);
    page.state.fill(inside.fill == Object::Fill::Undefined ? Byte::Uninitialised : Byte::Defined);
    const auto fillWith = [&](const auto& make) {
        for (int at = 0; at < pageBytes; at += sizeof make(0)) {
            const auto value = make(start.key + at);
            std::memcpy(&page.data[at], &value, sizeof value);
        }
    };
    switch (inside.fill) {
    case Object::Fill::Undefined: page.data.fill(uninitialisedPattern); break;
    case Object::Fill::Zeros: page.data.fill(0); break;
    case Object::Fill::Integers:
        fillWith([&](Word key) { return static_cast<std::uint32_t>(randomInteger(seed_, key)); });
        break;
    case Object::Fill::Floats:
        fillWith([&](Word key) { return static_cast<float>(randomReal(seed_, key)); });
        break;
    case Object::Fill::Doubles: fillWith([&](Word key) { return randomReal(seed_, key); }); break;
    case Object::Fill::Pointers:
        fillWith([&](Word key) { return addressOf(Heap, Global) + (randomWord(seed_, key) % 4096 << 24); });
        break;
    }
    const auto offset = static_cast<std::size_t>(offsetOf(start));
    if (offset < inside.start.size()) {
        const std::size_t count = std::min<std::size_t>(pageBytes, inside.start.size() - offset);
        std::memcpy(page.data.data(), &inside.start[offset], count);
        std::fill_n(page.state.begin(), count, Byte::Defined);
    }
}

Memory::Page& Memory::pageAt(Place place) {
    const Word key = place.key / pageBytes;
    if (key != lastKey_ || !lastPage_) {
        std::unique_ptr<Page>& page = pages_[key];
        if (!page) {
            page = std::make_unique_for_overwrite<Page>();
            fill(*page, {place.object, key * pageBytes});
        }
        lastKey_ = key;
        lastPage_ = page.get();
    }
    return *lastPage_;
}

Memory::Byte Memory::read(Place place, int bytes, Word& word) {
    word = 0;
    bool isPoison = false;
    bool isUninitialised = false;
    const Page* page = &pageAt(place);
    for (int index = 0; index < bytes; ++index) {
        const Word at = (place.key + index) % pageBytes;
        if (at == 0 && index > 0)
            page = &pageAt({place.object, place.key + index});
        word |= Word{page->data[at]} << 8 * index;
        isPoison |= page->state[at] == Byte::Poison;
        isUninitialised |= page->state[at] == Byte::Uninitialised;
    }
    return isPoison ? Byte::Poison : isUninitialised ? Byte::Uninitialised : Byte::Defined;
}

void Memory::write(Place place, int bytes, Word word, Byte state, int lane) {
    Page* page = &pageAt(place);
    for (int index = 0; index < bytes; ++index, word >>= 8) {
        const Word at = (place.key + index) % pageBytes;
        if (at == 0 && index > 0)
            page = &pageAt({place.object, place.key + index});
        page->data[at] = static_cast<std::uint8_t>(word);
        page->state[at] = state;
        page->writer[at] = static_cast<std::uint8_t>(lane);
        page->isWritten = true;
    }
}

std::optional<Scalar> Memory::nanAt(Place place) const {
    const auto found = nans_.find(place.key);
    return found == nans_.end() ? std::nullopt : std::optional(found->second);
}

void Memory::forget(int object, int lane) {
    for (std::int64_t offset = 0; offset < objects_[object].size; offset += pageBytes)
        pages_.erase(placeIn(object, offset, lane).key / pageBytes);
    lastPage_ = nullptr;
}

std::vector<Memory::Place> Memory::visibleWrites() const {
    std::vector<Place> places;
    for (const auto& [key, page] : pages_)
        if (page->isWritten && objects_[page->object].isVisible)
            places.push_back({page->object, key * pageBytes});
    std::ranges::sort(places, {}, &Place::key);
    return places;
}

} // namespace lanescope::wave
