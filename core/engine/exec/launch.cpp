#include "core/engine/exec/launch.h"

#include "core/engine/exec/argument_text.h"
#include "core/engine/exec/narrow_addresses.h"
#include "core/model/wave_wording.h"
#include "core/model/wording.h"

#include <llvm/ADT/StringExtras.h>

namespace lanescope::exec {
namespace {

using llvm::StringRef;
using Bytes = std::vector<std::uint8_t>;

constexpr std::int64_t maxWaves = 1 << 18;

llvm::Error refuse(const llvm::Twine& message) {
    return llvm::createStringError(message);
}

Dim3 positionOf(int index, Dim3 size) {
    return {index % size[0], index / size[0] % size[1], index / size[0] / size[1]};
}

/// The plain seeds give all scalars one character each: small, among the lane ids, past them, then 0 or 1.
Word chooseInteger(const Signature& signature, Word seed, Word random) {
    const std::vector<std::int64_t>& compared = signature.comparedIntegers;
    const Word later = seed == specialSeed ? 2 : (random >> 32) % 10;
    switch (seed < plainSeeds ? seed : later) {
    case 0: return 2 + random % 5;
    case 1: return 1 + random % (signature.waveSize - 1);
    case 2: return signature.waveSize + random % 16;
    case 3: return random % 2;
    case 4: return random % 12;
    case 5: return 16 * (1 + random % 16);
    case 6: return 100 + random % 200;
    case 7: return -(1 + random % 12);
    default:
        return compared.empty() ? random % 256 - 64
                                : compared[random % compared.size()] + (random >> 16) % 4 / 3;
    }
}

Word chooseScalar(const Signature& signature, const ArgumentScalar& scalar, Word seed, Word subject,
                  int lane) {
    const Word random = randomWord(seed, subject | lane);
    const Scalar type = scalar.field.type;
    if (type.isReal())
        return randomValue(random, type, seed == specialSeed ? Spread::Small : spreadFor(seed, subject));
    const Word mask = maskOfWidth(type.bits);
    const Word word = (type.bits == 1 ? random >> 8 : chooseInteger(signature, seed, random)) & mask;
    if (!scalar.range)
        return word;
    const auto [lowest, highest] = *scalar.range;
    const Word span = (highest - lowest) & mask;
    return ((word - lowest) & mask) <= span ? word : (lowest + word % (span + 1)) & mask;
}

SharedObject constantObject(const char* name, int number, std::int64_t size, Bytes bytes) {
    return std::make_shared<Object>(Object{.name = name,
                                           .number = number,
                                           .size = size,
                                           .isConstant = true,
                                           .fill = Object::Fill::Zeros,
                                           .start = std::make_shared<const Bytes>(std::move(bytes))});
}

class Launcher {
public:
    Launcher(const Signature& signature, const WaveInput& given) : signature_(signature), given_(given) {
        launch_.input = given;
        launch_.input.arguments.clear();
        launch_.waveSize = signature.waveSize;
        launch_.dynamicLds = given.dynamicLds.value_or(maxLdsBytes);
        for (const ArgumentObject& each : signature.objects) {
            Object& object = objects_.emplace_back(each.object);
            // Zeros would hide a store of 0 that went missing.
            if (!each.isRead && given.seed == 0)
                object.fill = Object::Fill::Zeros;
            if (object.kind == Object::Kind::Lds)
                object.size = launch_.dynamicLds;
        }
    }

    llvm::Expected<Launch> create() && {
        if (llvm::Error error = chooseGrid())
            return error;
        for (const Argument& argument : given_.arguments)
            if (llvm::Error error = take(argument))
                return error;
        for (const Parameter& parameter : signature_.parameters)
            add(parameter);
        llvm::append_range(launch_.input.arguments, contents_);
        addSystemObjects();
        for (Object& object : objects_)
            launch_.objects.push_back(std::make_shared<Object>(std::move(object)));
        return std::move(launch_);
    }

private:
    llvm::Error chooseGrid() {
        const int items = std::clamp(signature_.waveSize, signature_.minWorkItems, signature_.maxWorkItems);
        const bool isSquare = signature_.itemDimensions > 1 && given_.seed % 2 == 1 && items % 8 == 0;
        launch_.groupSize = given_.workgroup.value_or(
            signature_.requiredSize.value_or(isSquare ? Dim3{8, items / 8, 1} : Dim3{items, 1, 1}));
        if (signature_.requiredSize && launch_.groupSize != *signature_.requiredSize)
            return refuse("the function requires a workgroup of " + dim3List(*signature_.requiredSize));
        if (!signature_.allowsWorkgroup(launch_.groupSize))
            return refuse("the function takes workgroups of " + llvm::Twine(signature_.minWorkItems) +
                          " to " + counted(signature_.maxWorkItems, "work-item") + ", not " +
                          llvm::Twine(volumeOf(launch_.groupSize)));
        launch_.groupItems = static_cast<int>(volumeOf(launch_.groupSize));
        const Dim3 only = given_.onlyGroup.value_or(Dim3());
        launch_.groups = given_.groups.value_or(Dim3{only[0] + 1, only[1] + 1, only[2] + 1});
        for (int dimension = 0; dimension < 3; ++dimension) {
            if (only[dimension] >= launch_.groups[dimension])
                return refuse("a grid of " + dim3List(launch_.groups) + " has no group " + dim3List(only, 0));
            if (launch_.groups[dimension] > signature_.maxGroups[dimension])
                return refuse("the function takes at most " + dim3List(signature_.maxGroups) + " groups");
        }
        const double groups = 1.0 * launch_.groups[0] * launch_.groups[1] * launch_.groups[2];
        if (!given_.onlyGroup && groups * launch_.wavesPerGroup() > maxWaves)
            return refuse("a launch may have at most " + llvm::Twine(maxWaves) +
                          " waves; --only-group runs one group of a larger grid");
        if (given_.wave >= launch_.waveCount())
            return refuse("there is no wave " + llvm::Twine(given_.wave) + "; the launch has " +
                          counted(launch_.waveCount(), "wave"));
        if (launch_.lanesOf(0) == 0)
            return refuse("none of the lanes given is in this wave of " +
                          llvm::Twine(std::min(signature_.waveSize, launch_.groupItems)));
        return llvm::Error::success();
    }

    Object* objectNamed(StringRef name) {
        const auto found = std::ranges::find(objects_, name, &Object::name);
        if (found != objects_.end())
            return &*found;
        if (const auto given = std::ranges::find(launch_.variables, name, &Object::name);
            given != launch_.variables.end())
            return &*given;
        const auto variable = std::ranges::find(signature_.variables, name, &Object::name);
        return variable == signature_.variables.end() ? nullptr : &launch_.variables.emplace_back(*variable);
    }

    void keep(const Argument& argument) {
        std::erase_if(contents_, [&](const Argument& each) { return each.name == argument.name; });
        contents_.push_back(argument);
    }

    llvm::Error take(const Argument& argument) {
        const StringRef name = argument.name;
        if (!signature_.has(name)) {
            std::vector<std::string> known;
            for (const Parameter& parameter : signature_.parameters)
                if (parameter.byRefOffset)
                    llvm::append_range(
                        known, llvm::map_range(parameter.scalars, [](auto& each) { return each.path; }));
                else
                    known.push_back(parameter.name);
            return refuse("there is no argument '" + name + "'; the function has " +
                          (known.empty() ? "none" : someOf(known, 40)));
        }
        if (const auto* offset = llvm::find(globalOffsetNames, name); offset != globalOffsetNames.end()) {
            keep(argument);
            return parseScalar(argument.value, {Scalar::Kind::Integer, 64}, name)
                .moveInto(launch_.globalOffset[offset - globalOffsetNames.begin()]);
        }
        const auto [whole, index] =
            name.ends_with(']') ? name.drop_back().rsplit('[') : std::pair(name, StringRef());
        Object* object = objectNamed(whole);
        if (!object)
            return takeValues(argument);
        keep(argument);
        if (name.ends_with(']'))
            return setElement(*object, index, argument.value);
        if (!argument.value.starts_with('@') && (argument.value == "null" || objectNamed(argument.value)))
            return redirect(*object, objectNamed(argument.value));
        return setContent(*object, argument.value);
    }

    /// Has the pointer to one object lead to another, or to none.
    llvm::Error redirect(const Object& from, Object* to) {
        if (to && to->kind != from.kind)
            return refuse(from.name + " and " + to->name + " point to different kinds of memory");
        for (const Parameter& parameter : signature_.parameters)
            for (const ArgumentScalar& scalar : parameter.scalars)
                if (const unsigned space = scalar.field.type.space;
                    scalar.field.handle == Handle::Pointer && scalar.field.target == from.number) {
                    if (to)
                        to->isConstant &= from.isConstant;
                    values_[&scalar] = {to ? addressOf(to->number, space) : 0};
                    return llvm::Error::success();
                }
        return refuse(from.name + " is not a pointer among the arguments");
    }

    llvm::Error takeValues(const Argument& argument) {
        llvm::SmallVector<StringRef> texts;
        llvm::SplitString(argument.value, texts, ", ");
        llvm::SmallVector<const ArgumentScalar*> scalars;
        bool isUniform = true;
        for (const Parameter& parameter : signature_.parameters)
            for (const ArgumentScalar& scalar : parameter.scalars)
                if (scalar.field.handle == Handle::None &&
                    (parameter.name == argument.name || names(argument.name, scalar))) {
                    scalars.push_back(&scalar);
                    isUniform = parameter.isUniform;
                }
        const bool listsLanes = !isUniform && scalars.size() == 1 && texts.size() > 1;
        if (texts.size() != 1 && texts.size() != scalars.size() && !listsLanes)
            return refuse(argument.name + " takes " + counted(std::ssize(scalars), "value") + ", not " +
                          llvm::Twine(texts.size()));
        for (const auto [index, scalar] : llvm::enumerate(scalars)) {
            auto& words = values_[scalar] = {};
            for (int lane = 0; lane < (listsLanes ? maxLanes : 1); ++lane)
                if (llvm::Error error =
                        parseScalar(texts[(index + lane) % texts.size()], scalar->field.type, argument.name)
                            .moveInto(words.emplace_back()))
                    return error;
            texts_[scalar] = listsLanes ? argument.value : texts[index % texts.size()];
        }
        return llvm::Error::success();
    }

    /// The arguments of a function that is no kernel differ from lane to lane, on some seeds.
    bool varies(const Parameter& parameter) const {
        const Word seed = given_.seed;
        return !parameter.isUniform && (seed < plainSeeds ? seed != 2 : seed % 4 == 3);
    }

    void add(const Parameter& parameter) {
        const Word position = launch_.arguments.size();
        auto& argument = launch_.arguments.emplace_back();
        std::vector<Argument> written;
        for (const auto [index, scalar] : llvm::enumerate(parameter.scalars)) {
            auto& words = argument.emplace_back(values_.lookup(&scalar));
            const bool isValue = scalar.field.handle == Handle::None;
            if (!isValue && words.empty())
                words = {handleBits(scalar.field)};
            const int lanes = varies(parameter) ? maxLanes : 1;
            for (int lane = 0, count = words.empty() ? lanes : 0; lane < count; ++lane)
                words.push_back(
                    chooseScalar(signature_, scalar, given_.seed, position << 32 | index << 8, lane));
            putBits(kernarg_, scalar.kernargBit, words.front(), scalar.field.type.bits);
            if (const auto text = texts_.find(&scalar); text != texts_.end())
                written.push_back({scalar.path, text->second.str()});
            else if (isValue && words.size() == 1)
                written.push_back({scalar.path, format(words.front(), scalar.field.type)});
        }
        if (written.size() > 1 && written.size() == parameter.scalars.size() && !parameter.byRefOffset)
            written = {
                {parameter.name,
                 llvm::join(llvm::map_range(written, [](const Argument& each) { return each.value; }), ",")}};
        llvm::append_range(launch_.input.arguments, written);
        if (parameter.byRefOffset)
            argument = {{globalAddressOf(Kernarg) + *parameter.byRefOffset}};
    }

    void addSystemObjects() {
        Bytes implicit;
        Bytes packet;
        const auto put = [](Bytes& bytes, Word offset, Word word, int count) {
            putBits(bytes, 8 * offset, word, 8 * count);
        };
        int dimensions = 1;
        for (int dimension = 0; dimension < 3; ++dimension) {
            const Word groups = launch_.groups[dimension];
            const Word size = launch_.groupSize[dimension];
            put(implicit, 4 * dimension, groups, 4);
            put(implicit, 12 + 2 * dimension, size, 2);
            put(packet, 4 + 2 * dimension, size, 2);
            put(packet, 12 + 4 * dimension, groups * size, 4);
            dimensions = groups * size > 1 ? dimension + 1 : dimensions;
        }
        put(packet, 2, dimensions, 2);
        put(implicit, 64, dimensions, 2);
        put(implicit, 120, launch_.dynamicLds, 4);
        if (signature_.hasCodeObject4)
            implicit.assign(24, 0); // only the grid's offsets come first
        for (const auto [dimension, offset] : llvm::enumerate(launch_.globalOffset))
            put(implicit, (signature_.hasCodeObject4 ? 0 : 40) + 8 * dimension, offset, 8);
        // The printf buffer, the heap and their kin.
        for (Word offset = signature_.hasCodeObject4 ? 24 : 72; offset <= 112; offset += 8)
            put(implicit, offset, globalAddressOf(Heap) - (offset << 26), 8);
        // Where machine code for gfx8 finds them.
        put(implicit, 192, apertureOf(Private) >> 32, 4);
        put(implicit, 196, apertureOf(Local) >> 32, 4);
        const auto kernargBytes = std::max<std::int64_t>(std::ssize(kernarg_), maxLdsBytes);
        launch_.objects = {
            constantObject("the kernel's arguments", Kernarg, kernargBytes, std::move(kernarg_)),
            constantObject("the implicit arguments", ImplicitArguments, 256, std::move(implicit)),
            constantObject("the dispatch packet", DispatchPacket, 256, std::move(packet)),
            std::make_shared<Object>(Object{.name = "heap",
                                            .number = Heap,
                                            .lowest = -unboundedSize,
                                            .size = unboundedSize,
                                            .isVisible = true,
                                            .fill = Object::Fill::Random})};
    }

    const Signature& signature_;
    const WaveInput& given_;
    Launch launch_;
    std::vector<Object> objects_;
    llvm::DenseMap<const ArgumentScalar*, llvm::SmallVector<Word, 1>> values_;
    llvm::DenseMap<const ArgumentScalar*, StringRef> texts_;
    std::vector<Argument> contents_; ///< Those of the given arguments that are no parameter's value.
    Bytes kernarg_;
};

} // namespace

llvm::Expected<Launch> Launch::create(const Signature& signature, const WaveInput& given) {
    return Launcher(signature, given).create();
}

LaneMask Launch::lanesOf(int wave) const {
    return input.lanes & firstLanes(std::min(waveSize, groupItems - wave % wavesPerGroup() * waveSize));
}

Dim3 Launch::groupIdOf(int wave) const {
    return input.onlyGroup ? *input.onlyGroup : positionOf(wave / wavesPerGroup(), groups);
}

Dim3 Launch::workItemIdOf(int wave, int lane) const {
    return positionOf(wave % wavesPerGroup() * waveSize + lane, groupSize);
}

} // namespace lanescope::exec
