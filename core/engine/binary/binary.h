// Finished code: the functions and data of one or more code objects for one processor, at their addresses.
#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/ADT/iterator_range.h>

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace lanescope::binary {

/// Each code object, and each section of one that is not linked, has a range of its own.
using Address = std::uint64_t;

/// Of all code objects of one file together, unpacked.
constexpr std::uint64_t maxBytes = std::uint64_t{2} << 30;

/// As a code object's metadata has it.
struct KernelArgument {
    std::string name;
    std::string kind; ///< "global_buffer", "by_value", ...
    std::string typeName;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
};

struct Kernel {
    std::string descriptor; ///< In the assembler's directives. Empty if a listing lacks it.
    std::uint64_t argumentBytes = 0;
    /// Without metadata there are none.
    std::optional<std::vector<KernelArgument>> arguments;
    std::uint64_t maxWorkItems = 0;
    std::vector<std::uint64_t> requiredSize;
    bool isOpenCl = false;
    bool isWave64 = true;
    std::string resources; ///< In the comments that llc writes behind a function.
};

struct Symbol {
    std::string name;
    /// Those of a function that has no size run on to the next symbol. A variable of zeros may have none.
    llvm::StringRef bytes;
    std::uint64_t size = 0;
    bool isFunction = false;
    bool hasExactSize = true;
    bool isVisible = false;
    bool isConstant = false;
    bool isNameless = false;  ///< It stands for what lies between the file's own symbols.
    bool isDuplicate = false; ///< Another code object of the file has one of its name.
    std::optional<Kernel> kernel;
};

/// A place that a linker or the loader fills.
struct Relocation {
    enum class Kind : std::uint8_t { Absolute, Relative, ThroughGot };
    Kind kind = Kind::Absolute;
    std::optional<Address> symbol;
    std::string undefined; ///< The symbol's name, if no code object defines it.
    std::int64_t addend = 0;
    bool isHighHalf = false;
    bool isNamed = false; ///< The symbol is a function or a variable, and not their section.
};

struct Binary {
    /// The symbol that holds the address, or the end.
    auto symbolAt(Address address) const {
        const auto next = symbols.upper_bound(address);
        return next != symbols.begin() && address - std::prev(next)->first < std::prev(next)->second.size
                   ? std::prev(next)
                   : symbols.end();
    }

    /// Those within the symbol that starts there.
    auto relocationsIn(Address symbol) const {
        return llvm::make_range(relocations.lower_bound(symbol),
                                relocations.lower_bound(symbol + symbols.at(symbol).size));
    }
    /// As `symbolAt`, but in code that has no name, a function starts at the address.
    std::map<Address, Symbol>::const_iterator holderOf(Address address) {
        const auto holder = symbolAt(address);
        if (holder == symbols.end() || !holder->second.isNameless || !holder->second.isFunction ||
            holder->first == address)
            return holder;
        Symbol second = holder->second;
        const std::uint64_t offset = address - holder->first;
        second.name += '.' + std::to_string(offset);
        second.bytes = second.bytes.substr(offset);
        second.size -= offset;
        symbols.at(holder->first).size = offset;
        return symbols.emplace(address, std::move(second)).first;
    }

    std::string processor;
    std::vector<std::string> processors; ///< All that the file has code for.
    int codeObjectVersion = 5;
    std::map<Address, Symbol> symbols;
    std::map<Address, std::string> labels;
    std::map<Address, Relocation> relocations;
    std::map<Address, std::uint32_t> lines; ///< Each holds up to the next.
    std::vector<llvm::StringRef> assembly;  ///< The lines that it was assembled from, if it was.
    std::vector<std::string> notes;
    std::deque<std::string> storage; ///< For the bytes that are not in the file as they are.
};

} // namespace lanescope::binary
