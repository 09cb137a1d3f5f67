#include "core/engine/exec/object.h"

#include "core/engine/exec/descriptors.h"
#include "core/engine/exec/narrow_addresses.h"

#include <cstring>

namespace lanescope::exec {
namespace {

std::int64_t withinRow(const Object& object, std::int64_t offset) {
    const bool repeats = object.hasRows || object.kind == Object::Kind::Private;
    return repeats ? ((offset + copyStride / 2) & (copyStride - 1)) - copyStride / 2 : offset;
}

/// The first place of the field whose bytes reach to this offset or past it.
std::int64_t firstOf(const Field& field, std::int64_t offset) {
    const std::int64_t least = offset - field.type.bytes() + 1;
    if (field.stride == 0)
        return field.offset >= least ? field.offset : offset + pageBytes;
    return field.offset + llvm::divideCeilSigned(least - field.offset, field.stride) * field.stride;
}

/// The pointers of a table lead to different rows, and a chain of them ends.
Word pointerIn(const Object& object, const Field& field, std::int64_t offset, Word random, Spread spread) {
    const bool isChain = field.target == object.number;
    if ((isChain && random % 4 == 0) || (spread == Spread::Special && random % 8 == 0))
        return nullPointer(field.type.space);
    const bool isFirst = offset == field.offset && !isChain;
    return handleBits(field) +
           (isFirst || isNarrow(field.type.space) ? 0 : (random >> 8) % 4096 * copyStride);
}

} // namespace

Word handleBits(const Field& field) {
    if (field.handle == Handle::Pointer)
        return addressOf(field.target, field.type.space);
    const Word base = globalAddressOf(field.target);
    Descriptor words = field.handle == Handle::ImageDescriptor ? describeImage(base) : describeBuffer(base);
    if (field.handle == Handle::BufferPointer) // its offset comes first
        std::rotate(words.rbegin(), words.rbegin() + 1, words.rend());
    Word bits = 0;
    const std::size_t first = field.handleBit / 8;
    std::memcpy(&bits, reinterpret_cast<const char*>(words.data()) + first,
                std::min<std::size_t>(field.type.bytes(), sizeof words - first));
    return bits;
}

Field Object::fieldAt(std::int64_t offset) const {
    const auto found = std::ranges::find_if(
        fields, [place = withinRow(*this, offset)](const Field& each) { return each.isAt(place); });
    return found == fields.end() ? Field{.type = element} : *found;
}

void Object::fillPage(Word seed, std::int64_t offset, std::uint8_t* bytes) const {
    constexpr int count = pageBytes;
    const auto put = [&](std::int64_t at, const void* from, std::int64_t length) {
        const std::int64_t first = std::max(at, offset);
        if (const std::int64_t end = std::min(at + length, offset + count); first < end)
            std::memcpy(bytes + (first - offset), static_cast<const char*>(from) + (first - at), end - first);
    };
    if (fill != Fill::Random) {
        constexpr int junk = 0x5b;
        std::memset(bytes, fill == Fill::Zeros ? 0 : junk, count);
    } else {
        const Spread spread = spreadFor(seed, number);
        const Word key = globalAddressOf(number);
        if (element.bits == 32) {
            std::array<std::uint32_t, pageBytes / 4> dwords;
            fillRandomDwords(dwords, seed, key + offset, element.isReal(), spread);
            std::memcpy(bytes, dwords.data(), pageBytes);
        }
        for (std::int64_t at = offset; element.bits != 32 && at < offset + count; at += element.bytes()) {
            const Word word = randomValue(randomWord(seed, key + at), element, spread);
            put(at, &word, element.bytes());
        }
        // The first of the fields at one offset stands.
        for (const Field& field : llvm::reverse(fields))
            for (std::int64_t at =
                     firstOf(field, withinRow(*this, offset)) - withinRow(*this, offset) + offset;
                 at < offset + count; at += field.stride == 0 ? 2 * count : field.stride) {
                const Word random = randomWord(seed, key + at);
                Word word = randomValue(random, field.type, spread);
                if (field.handle != Handle::None)
                    word = field.handle == Handle::Pointer ? pointerIn(*this, field, at, random, spread)
                                                           : handleBits(field);
                put(at, &word, field.type.bytes());
            }
    }
    if (start)
        put(kind == Kind::Private ? offset - withinRow(*this, offset) : 0, start->data(), std::ssize(*start));
    for (const Poke& poke : pokes)
        put(poke.offset, &poke.word, poke.type.bytes());
}

std::string Object::nameOfElement(std::int64_t offset) const {
    if (kind == Kind::Image) {
        const auto [x, y, z] = texelAt(offset);
        return name + '(' + std::to_string(x) + ',' + std::to_string(y) +
               (z == 0 ? "" : ',' + std::to_string(z)) + ")." + "xyzw"[offset / 4 & 3];
    }
    const std::int64_t own = kind == Kind::Private ? withinRow(*this, offset) : offset;
    return name + '[' + std::to_string(llvm::divideFloorSigned(own, element.bytes())) + ']';
}

} // namespace lanescope::exec
