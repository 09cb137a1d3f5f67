#include "core/engine/exec/resources.h"

#include "core/model/hash.h"

namespace lanescope::exec {

Word addressOf(Wave& wave, const BufferElement& element, Location location) {
    const auto [low, high] = element.descriptor;
    const BufferView buffer(low, high);
    const Word offset = element.offset & maskOfWidth(32);
    const bool isReal = wave.placeOf(buffer.base, Global).allocation != nullptr;
    if (isReal && buffer.isSwizzled)
        wave.stop(Ending::Unsupported, location, wave.exec, "a swizzled buffer");
    const Word within =
        offset + element.scalarOffset + element.index.value_or(0) * (isReal ? buffer.stride : 16);
    if (!isReal)
        return globalAddressOf(wave.anonymousObject(hashOf(low, high), Object::Kind::Global).object->number) +
               within;
    return buffer.holds(element.index, offset, element.bytes) ? buffer.base + within : discardedAddress;
}

Word addressOfImage(const Wave& wave, const Descriptor& descriptor) {
    const Allocation* image = wave.placeOf(baseOfImage(descriptor), Global).allocation;
    if (!image || image->object->kind != Object::Kind::Image)
        image = &wave.anonymousObject(
            std::apply([](auto... dwords) { return hashOf(dwords...); }, descriptor), Object::Kind::Image);
    return globalAddressOf(image->object->number);
}

std::int64_t TexelChoice::offset() const {
    const auto [x, y, z] = coordinates;
    if (variant != 0 || ((x | y | z) & maskOfWidth(fractionBits)) != 0)
        return offsetOfHashedTexel(hashOf(sampler, variant, x, y, z));
    const auto whole = [&](Word word) { return static_cast<int>(word >> fractionBits); };
    return offsetOfTexel({whole(x), whole(y), whole(z)});
}

Word ImageForm::variant() const {
    Word sum = 0;
    for (const llvm::StringRef word : {"c", "getlod", "getresinfo", "gather4", "cl", "d", "cd"})
        sum += has(word) ? weightOf(hashOf(std::string_view(word))) : 0;
    return sum;
}

llvm::SmallVector<Word> ImageForm::leadingRoles(unsigned axes) const {
    llvm::SmallVector<Word> roles;
    for (const llvm::StringRef word : {"o", "b", "c"})
        if (has(word))
            roles.push_back(word.front());
    for (unsigned gradient = 0; hasGradients() && gradient < 2 * axes; ++gradient)
        roles.push_back(gradient);
    return roles;
}

} // namespace lanescope::exec
