// One function of a binary, disassembled into blocks. Its text is as llc would print it, with labels for
// offsets and symbols for addresses.
#pragma once

#include "core/engine/analysis/machine_text.h"
#include "core/engine/binary/binary.h"
#include "core/engine/binary/disassembler.h"

#include <set>

namespace lanescope::binary {

struct FunctionCode {
    /// The whole function, with what `splitAssembly` looks for.
    std::string print() const;

    MachineText text;
    /// With their names and edges, but no instructions.
    std::vector<Block> blocks;
    std::set<Address> symbols; ///< Those that it refers to.
    bool isWave64 = true;
};

class FunctionReader {
public:
    explicit FunctionReader(Binary& binary) : binary_(binary) {}

    /// May add a symbol, for a callee that a stripped file has none for.
    llvm::Expected<const FunctionCode&> codeAt(Address function);

private:
    const Disassembler& disassemblerFor(bool isWave64);

    Binary& binary_;
    std::array<std::optional<Disassembler>, 2> disassemblers_;
    std::map<Address, FunctionCode> read_;
};

} // namespace lanescope::binary
