#include "core/wave/launch.h"

#include "core/model/wording.h"
#include "core/wave/made_up.h"
#include "core/wave/scalars.h"

#include <llvm/ADT/StringExtras.h>

namespace lanescope::wave {
namespace {

constexpr std::int64_t wideSize = wideBias / 2;
constexpr std::int64_t narrowSize = 1 << 16;

llvm::Error refuse(const llvm::Twine& message) {
    return llvm::createStringError(message);
}

/// Into bits that are still 0.
void putBits(std::vector<std::uint8_t>& bytes, Word start, Word word, int count) {
    bytes.resize(std::max<std::size_t>(bytes.size(), (start + count + 7) / 8));
    for (int bit = 0; bit < count; ++bit)
        bytes[(start + bit) / 8] |= (word >> bit & 1) << (start + bit) % 8;
}

void put(std::vector<std::uint8_t>& bytes, Word offset, Word word, int count) {
    putBits(bytes, 8 * offset, word, 8 * count);
}

/// The first seeds give all scalars one character each: small, among the lane ids, past them, then 0 or 1.
Word chooseScalar(const Signature& signature, const Parameter& parameter, Scalar type, Word seed,
                  Word index) {
    const Word random = randomWord(seed, index);
    if (type.isReal())
        return fromDouble(randomReal(seed, index), type);
    if (type.kind == Scalar::Kind::Pointer)
        return addressOf(Heap, type.space);
    const std::vector<std::int64_t>& compared = signature.comparedIntegers;
    Word word = 0;
    switch (seed < 4 ? seed : (random >> 32) % 7) {
    case 0: word = 2 + random % 5; break;
    case 1: word = 1 + random % (signature.waveSize - 1); break;
    case 2: word = signature.waveSize + random % 16; break;
    case 3: word = random % 2; break;
    case 4: word = random % 12; break;
    default:
        word = compared.empty() ? random % 256 - 64
                                : compared[random % compared.size()] + (random >> 16) % 4 / 3;
    }
    if (type.bits == 1)
        word = random >> 8;
    word &= maskOfWidth(type.bits);
    if (!parameter.range)
        return word;
    const auto [lowest, highest] = *parameter.range;
    const Word span = (highest - lowest) & maskOfWidth(type.bits);
    return ((word - lowest) & maskOfWidth(type.bits)) <= span
               ? word
               : (lowest + word % (span + 1)) & maskOfWidth(type.bits);
}

std::optional<Word> parseScalar(llvm::StringRef text, Scalar type) {
    if (double real = 0; type.isReal())
        return llvm::to_float(text, real) ? std::optional(fromDouble(real, type)) : std::nullopt;
    if (text == "true" || text == "false")
        return text == "true";
    const bool negative = text.consume_front("-");
    const unsigned radix = text.consume_front("0x") ? 16 : 10;
    Word size = 0;
    if (text.getAsInteger(radix, size) ||
        size > (negative ? Word{1} << (type.bits - 1) : maskOfWidth(type.bits)))
        return std::nullopt;
    return (negative ? -size : size) & maskOfWidth(type.bits);
}

class Launcher {
public:
    Launcher(const Signature& signature, const WaveInput& given) : signature_(signature), seed_(given.seed) {
        launch_.waveSize = signature.waveSize;
        const int items = std::clamp(signature.waveSize, signature.fewestWorkItems, signature.mostWorkItems);
        const bool isSquare = signature.usesSecondDimension && seed_ % 2 == 1 && items % 8 == 0;
        launch_.groupSize =
            signature.requiredSize.value_or(isSquare ? std::array{8, items / 8, 1} : std::array{items, 1, 1});
        const auto [x, y, z] = launch_.groupSize;
        launch_.lanes = given.lanes & firstLanes(std::min(signature.waveSize, x * y * z));
        launch_.groupId[0] = signature.hasManyGroups && seed_ % 8 == 7 ? 1 : 0;
        launch_.input = {given.seed, given.lanes};
    }

    llvm::Error add(const Parameter& parameter, const Argument* given) {
        llvm::SmallVector<llvm::StringRef> texts;
        if (given)
            llvm::SplitString(given->value, texts, ", ");
        llvm::Error error = parameter.isPointer() ? addPointer(parameter, texts) : addValue(parameter, texts);
        if (given)
            launch_.input.arguments.push_back(*given);
        return error;
    }

    Launch finish() {
        launch_.objects.emplace_back(
            Kernarg, Object{"the kernel's arguments", 0, narrowSize, Object::Fill::Zeros, kernarg_});
        std::vector<std::uint8_t> implicit;
        std::vector<std::uint8_t> packet;
        for (int dimension = 0; dimension < 3; ++dimension) {
            const Word groups = launch_.groupId[dimension] + 1;
            put(implicit, 4 * dimension, groups, 4);
            put(implicit, 12 + 2 * dimension, launch_.groupSize[dimension], 2);
            put(packet, 4 + 2 * dimension, launch_.groupSize[dimension], 2);
            put(packet, 12 + 4 * dimension, groups * launch_.groupSize[dimension], 4);
        }
        put(implicit, 64, 3, 2); // the grid's dimensions
        if (signature_.hasCodeObject4)
            implicit.assign(24, 0); // only the grid's offsets come first
        for (Word offset = signature_.hasCodeObject4 ? 24 : 72; offset <= 112;
             offset += 8) // the printf buffer, the heap and their kin
            put(implicit, offset, addressOf(Heap, Global) - (offset << 28), 8);
        launch_.objects.emplace_back(ImplicitArguments,
                                     Object{"the implicit arguments", 0, 256, Object::Fill::Zeros, implicit});
        launch_.objects.emplace_back(DispatchPacket,
                                     Object{"the dispatch packet", 0, 256, Object::Fill::Zeros, packet});
        launch_.objects.emplace_back(Heap, Object{.name = "heap",
                                                  .lowest = -wideSize,
                                                  .size = wideSize,
                                                  .fill = Object::Fill::Integers,
                                                  .isVisible = true});
        return std::move(launch_);
    }

private:
    llvm::Error addPointer(const Parameter& parameter, llvm::ArrayRef<llvm::StringRef> texts) {
        const int number = FirstParameter + static_cast<int>(launch_.arguments.size());
        const unsigned space = parameter.scalars.front().space;
        Object object{.name = parameter.name,
                      .lowest = isNarrow(space) ? 0 : -wideSize,
                      .size = isNarrow(space) ? narrowSize : wideSize,
                      // Zeros would hide a store of 0 that went missing.
                      .fill = parameter.fill == Object::Fill::Zeros && seed_ != 0 ? Object::Fill::Integers
                                                                                  : parameter.fill,
                      .isPerLane = space == Private,
                      .isVisible = parameter.outlivesCall};
        for (const llvm::StringRef text : texts) {
            const bool isReal =
                parameter.fill == Object::Fill::Floats || (!text.starts_with("0x") && text.contains('.'));
            const Scalar type = parameter.fill == Object::Fill::Doubles
                                    ? Scalar{Scalar::Kind::Ieee, 64}
                                    : Scalar{isReal ? Scalar::Kind::Ieee : Scalar::Kind::Integer, 32};
            const auto word = parseScalar(text, type);
            if (!word)
                return refuse("'" + text + "' is not a word for the buffer " + parameter.name);
            put(object.start, object.start.size(), *word, type.bytes());
            object.fill = Object::Fill::Zeros;
        }
        Word address = addressOf(number, space);
        if (parameter.byRefSize != 0) {
            address = addressOf(Kernarg, Constant) + parameter.kernargOffset;
            for (Word at = 0; at < parameter.byRefSize; ++at)
                put(kernarg_, parameter.kernargOffset + at,
                    at < object.start.size()       ? object.start[at]
                    : at % 4 == 0 && texts.empty() ? randomInteger(seed_, at)
                                                   : 0,
                    1);
        } else {
            put(kernarg_, parameter.kernargOffset, address, parameter.scalars.front().bytes());
        }
        launch_.objects.emplace_back(number, std::move(object));
        launch_.arguments.push_back({{address}});
        return llvm::Error::success();
    }

    llvm::Error addValue(const Parameter& parameter, llvm::ArrayRef<llvm::StringRef> texts) {
        const std::size_t count = parameter.scalars.size();
        const bool listsLanes = !parameter.isUniform && count == 1;
        if (texts.size() > 1 && texts.size() != count && !listsLanes)
            return refuse(parameter.name + " takes " + counted(std::ssize(parameter.scalars), "value") +
                          ", not " + llvm::Twine(texts.size()));
        const bool varies =
            texts.empty() ? !parameter.isUniform && seed_ % 4 != 2 : listsLanes && texts.size() > 1;
        const Word position = launch_.arguments.size();
        auto& argument = launch_.arguments.emplace_back(count);
        std::vector<std::string> chosen;
        for (const auto [index, type, words] : llvm::enumerate(parameter.scalars, argument)) {
            for (int lane = 0; lane < (varies ? mostLanes : 1); ++lane) {
                const llvm::StringRef text = texts.empty() ? "" : texts[(index + lane) % texts.size()];
                const auto word = texts.empty() ? chooseScalar(signature_, parameter, type, seed_,
                                                               position << 32 | index << 8 | lane)
                                                : parseScalar(text, type);
                if (!word)
                    return refuse("'" + text + "' does not fit " + parameter.name + ", which is " +
                                  (type.isReal() ? "a real number" : "an integer") + " of " +
                                  counted(type.bits, "bit"));
                words.push_back(*word);
            }
            putBits(kernarg_,
                    8 * parameter.kernargOffset + (parameter.isPacked ? index * type.bits : 8 * type.offset),
                    words.front(), type.bits);
            chosen.push_back(format(words.front(), type));
        }
        if (texts.empty() && !varies && !chosen.empty())
            launch_.input.arguments.push_back({parameter.name, joined(chosen, ",")});
        return llvm::Error::success();
    }

    const Signature& signature_;
    Word seed_;
    Launch launch_;
    std::vector<std::uint8_t> kernarg_;
};

} // namespace

llvm::Expected<Launch> Launch::create(const Signature& signature, const WaveInput& given) {
    if (signature.parameters.size() > FirstGlobal - FirstParameter)
        return refuse("the function has too many arguments to run");
    std::vector<std::string> names;
    names.reserve(signature.parameters.size());
    for (const Parameter& parameter : signature.parameters)
        names.push_back(parameter.name);
    for (const Argument& argument : given.arguments)
        if (!llvm::is_contained(names, argument.name))
            return refuse("there is no argument '" + argument.name + "'; the function has " +
                          (names.empty() ? "none" : joined(names)));

    Launcher launcher(signature, given);
    for (const Parameter& parameter : signature.parameters) {
        const auto last = std::ranges::find(given.arguments.rbegin(), given.arguments.rend(), parameter.name,
                                            &Argument::name);
        if (llvm::Error error = launcher.add(parameter, last == given.arguments.rend() ? nullptr : &*last))
            return error;
    }
    Launch launch = launcher.finish();
    if (launch.lanes == 0)
        return refuse("none of the lanes given is in this wave of " + llvm::Twine(signature.waveSize));
    return launch;
}

Word Launch::workItemId(int lane, int dimension) const {
    for (int lower = 0; lower < dimension; ++lower)
        lane /= groupSize[lower];
    return lane % groupSize[dimension];
}

Memory Launch::createMemory(const Executable& executable) const {
    Memory memory(input.seed);
    for (const GlobalVariable& global : executable.globals) {
        // amdgpu-late-codegenprepare widens a load of constant memory to its whole dword.
        const bool isConstant = global.space == Constant || global.space == Constant32;
        const bool isUnsized = global.size == 0 && global.isExternal;
        memory.define(
            global.object,
            {.name = '@' + global.name,
             .size = isUnsized ? narrowSize
                               : static_cast<std::int64_t>(llvm::alignTo(global.size, isConstant ? 4 : 1)),
             .fill = global.isExternal && !isNarrow(global.space) ? Object::Fill::Integers
                                                                  : Object::Fill::Undefined,
             .start = global.content,
             .isVisible = global.isVisible});
    }
    for (const auto& [number, object] : objects)
        memory.define(number, object);
    return memory;
}

} // namespace lanescope::wave
