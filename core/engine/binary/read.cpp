#include "core/engine/binary/readers.h"
#include "core/engine/input/input_error.h"
#include "core/engine/input/target.h"
#include "core/model/wording.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace lanescope::binary {
namespace {

constexpr int objectShift = 48;

llvm::Error addCodeObjects(const std::vector<llvm::StringRef>& objects, const Source& source,
                           const Options& options, Binary& binary) {
    std::vector<std::string> processors;
    for (const llvm::StringRef object : objects) {
        if (llvm::Error error = processorOf(object).moveInto(processors.emplace_back()))
            return error;
        if (processors.back().empty())
            processors.back() = options.processor;
        if (processors.back().empty())
            return refuse(source.path + " does not name its processor\nGive it with --mcpu.");
        if (!llvm::is_contained(binary.processors, processors.back()))
            binary.processors.push_back(processors.back());
    }
    binary.processor = options.processor;
    if (options.processor.empty())
        binary.processor =
            llvm::is_contained(processors, defaultProcessor) ? defaultProcessor : processors.front();
    if (!llvm::is_contained(processors, binary.processor))
        return refuse(source.path + " has no code for " + binary.processor + ", only for " +
                      joined(binary.processors));
    if (binary.processors.size() > 1 && options.processor.empty())
        binary.notes.push_back("It has code for " + joined(binary.processors) + ". This is that for " +
                               binary.processor + "; --mcpu chooses another.");
    Address base = 0;
    for (const auto [object, processor] : llvm::zip(objects, processors))
        if (processor == binary.processor)
            if (llvm::Error error = addCodeObject(object, base++ << objectShift, binary))
                return error;
    return llvm::Error::success();
}

/// Each source of a library has its own copy of a template, and may have its own function of some name.
void makeNamesUnique(Binary& binary) {
    llvm::StringMap<int> uses;
    for (Symbol& symbol : llvm::make_second_range(binary.symbols))
        while (const int earlier = uses[symbol.name]++) {
            symbol.name += '.' + std::to_string(earlier);
            symbol.isDuplicate = true;
        }
}

llvm::Error add(const Source& source, const Options& options, Binary& binary) {
    llvm::StringRef bytes = source.bytes;
    if (source.kind == Source::Kind::Assembly && isListing(bytes))
        return addListing(bytes, options, binary);
    if (source.kind == Source::Kind::Assembly) {
        if (llvm::Error error =
                assemble(source, options, binary.notes).moveInto(binary.storage.emplace_back()))
            return error;
        llvm::append_range(binary.assembly, llvm::split(bytes, '\n'));
        bytes = binary.storage.back();
    }
    auto objects = findCodeObjects(bytes, binary);
    if (!objects)
        return refuse(source.path + ": " + toFailure(objects.takeError()).message);
    if (objects->empty())
        return refuse(source.path + " holds no code for AMDGPU");
    if (objects->size() >= Address{1} << (64 - objectShift))
        return refuse(source.path + " holds more than the limit of 65,535 code objects");
    return addCodeObjects(*objects, source, options, binary);
}

} // namespace

llvm::Expected<Binary> read(const Source& source, const Options& options) {
    Binary binary;
    if (llvm::Error error = add(source, options, binary))
        return error;
    // A table of a stripped file points at functions that have no symbols.
    for (const Relocation& pointer : llvm::make_second_range(binary.relocations))
        if (pointer.symbol && pointer.kind == Relocation::Kind::Absolute)
            binary.holderOf(*pointer.symbol + pointer.addend);
    makeNamesUnique(binary);
    return binary;
}

} // namespace lanescope::binary
