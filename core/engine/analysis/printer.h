// Fills a snapshot with one function's text, as LLVM prints it.
#pragma once

#include "core/engine/analysis/identities.h"
#include "core/engine/analysis/numbering.h"

namespace lanescope {

/// Adds each line that is not blank.
std::vector<LineId> linesOf(llvm::StringRef text, LineWriter& lines);

class Printer {
public:
    Printer(Numbering& numbering, const Identities& identities, LineWriter& lines, bool hidesLocations)
        : numbering_(numbering), identities_(identities), lines_(lines), hidesLocations_(hidesLocations) {}

    /// The snapshot already has the function's blocks and instructions; these give them names and text.
    void print(const llvm::Function& function, Snapshot& snapshot);
    void print(const llvm::MachineFunction& function, Snapshot& snapshot);

private:
    void printHeader(const llvm::Function& function, llvm::StringRef definition, Snapshot& snapshot);
    void printHeader(const llvm::MachineFunction& function, Snapshot& snapshot);
    const std::vector<LineId>& preambleOf(const llvm::MachineBasicBlock& block);
    std::uint32_t keyOf(const llvm::MachineInstr& instruction, LineId line) const;
    std::vector<LineId> addLines(llvm::StringRef text) { return linesOf(text, lines_); }

    Numbering& numbering_;
    const Identities& identities_;
    LineWriter& lines_;
    bool hidesLocations_;
    // Machine passes are many and each touches little, so text is printed only for a new fingerprint.
    llvm::DenseMap<std::uint64_t, LineId> machineLines_;
    llvm::DenseMap<std::uint64_t, std::vector<LineId>> preambles_;
};

} // namespace lanescope
