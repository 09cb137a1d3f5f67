// What llvm-objdump prints. Its comments have the encodings, so the code is read from those.
#include "core/engine/binary/disassembler.h"
#include "core/engine/binary/readers.h"
#include "core/engine/input/input_error.h"
#include "core/engine/input/target.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Endian.h>
#include <llvm/Support/Regex.h>

namespace lanescope::binary {
namespace {

using llvm::StringRef;

struct Sample {
    StringRef text;
    std::string bytes;
};

/// "s_endpgm  // 000000001038: BF810000" gives the address and the bytes.
std::optional<std::pair<Address, std::string>> encodingIn(StringRef line) {
    const auto [place, words] = line.rsplit("// ").second.split(": ");
    Address address = 0;
    std::string bytes;
    for (const StringRef word : llvm::split(words.split('<').first.split(';').first.trim(), ' ')) {
        std::uint32_t value = 0;
        if (word.size() != 8 || !llvm::to_integer(word, value, 16))
            return std::nullopt;
        llvm::support::endian::write32le(&*bytes.insert(bytes.end(), 4, '\0'), value);
    }
    return llvm::to_integer(place, address, 16) ? std::optional(std::pair(address & 0xffffffff, bytes))
                                                : std::nullopt;
}

/// The first for which most instructions come out as the listing has them.
std::string processorFor(llvm::ArrayRef<Sample> samples) {
    return *std::ranges::max_element(usualProcessors, {}, [&](const char* processor) {
        if (!hasDisassembler(processor))
            return std::ptrdiff_t{0};
        const Disassembler disassembler(processor, /*isWave64=*/false);
        return llvm::count_if(
            samples, [&](const Sample& each) { return disassembler.decode(each.bytes).text == each.text; });
    });
}

/// `-D` prints them.
void addDescriptors(StringRef text, Binary& binary) {
    llvm::StringMap<StringRef> descriptors;
    for (const StringRef rest : llvm::drop_begin(llvm::split(text, ".amdhsa_kernel ")))
        descriptors[rest.take_until(llvm::isSpace)] = rest.split(".end_amdhsa_kernel").first;
    for (Symbol& symbol : llvm::make_second_range(binary.symbols)) {
        const StringRef fields = descriptors.lookup(symbol.name);
        if (fields.empty())
            continue;
        Kernel& kernel =
            symbol.kernel.emplace(Kernel{("\t.amdhsa_kernel " + fields + ".end_amdhsa_kernel\n").str()});
        fields.split("kernarg_size ").second.consumeInteger(10, kernel.argumentBytes);
        kernel.isWave64 = !fields.contains("wavefront_size32 1");
    }
}

} // namespace

bool isListing(StringRef text) {
    return llvm::Regex("// [0-9A-Fa-f]{8,}: [0-9A-Fa-f]{8}").match(text.take_front(1 << 16));
}

llvm::Error addListing(StringRef text, const Options& options, Binary& binary) {
    constexpr std::size_t maxSamples = 2000;
    const llvm::Regex label("^(\\.L|L[0-9]+$|BB[0-9])");
    std::vector<Sample> samples;
    std::map<Address, std::string> code;
    Address section = 0; // those of a file that is not linked all start at 0
    StringRef name;
    bool isCode = true;
    Address start = 0;
    for (std::uint32_t number = 0; const StringRef line : llvm::split(text, '\n')) {
        ++number;
        if (line.starts_with("Disassembly of section")) {
            section += Address{1} << 32;
            isCode = line.contains(" .text");
        }
        if (!isCode)
            continue;
        if (line.rtrim().ends_with(">:") && name.empty())
            name = line.split('<').second.rsplit('>').first;
        const auto encoding = encodingIn(line);
        if (!encoding)
            continue;
        const Address address = section + encoding->first;
        const bool isLabel = llvm::Regex("^(\\.L|L[0-9]+$|BB[0-9])").match(name) && !code.empty();
        if (isLabel)
            binary.labels[address] = name;
        if (code.empty() || (!name.empty() && !isLabel) || start + code[start].size() != address)
            binary.symbols[start = address] = {
                .name = name.empty() ? "code" : name.str(), .isFunction = true, .hasExactSize = false};
        code[start] += encoding->second;
        if (line.contains("s_endpgm"))
            binary.symbols[start].kernel.emplace();
        binary.lines[address] = number;
        name = "";
        if (samples.size() < maxSamples)
            samples.push_back({line.rsplit("//").first.trim(), encoding->second});
    }
    for (auto& [address, bytes] : code) {
        binary.symbols[address].bytes = binary.storage.emplace_back(std::move(bytes));
        binary.symbols[address].size = binary.storage.back().size();
    }
    addDescriptors(text, binary);
    binary.processor = options.processor.empty() ? processorFor(samples) : options.processor;
    if (options.processor.empty())
        binary.notes.push_back("A listing does not name its processor; its encodings are those of " +
                               binary.processor + ". --mcpu names another.");
    return checkProcessor(llvm::Triple("amdgcn"), binary.processor);
}

} // namespace lanescope::binary
