// Fills a snapshot with one function's text, as LLVM prints it.
#pragma once

#include "core/engine/analysis/identities.h"
#include "core/engine/analysis/machine_text.h"
#include "core/engine/analysis/numbering.h"

namespace lanescope {

/// Adds each line that is not blank.
std::vector<LineId> linesOf(llvm::StringRef text, LineWriter& lines);

/// Its `machineFunctionInfo`, as in a .mir file.
std::string printFunctionInfo(const llvm::MachineFunction& function);

class Printer {
public:
    Printer(Numbering& numbering, const Identities& identities, LineWriter& lines, bool hidesLocations)
        : numbering_(numbering), identities_(identities), lines_(lines), hidesLocations_(hidesLocations) {}

    /// The snapshot already has the function's blocks and instructions; these give them names and text.
    void print(const llvm::Function& function, Snapshot& snapshot);
    void print(const llvm::MachineFunction& function, Snapshot& snapshot);
    MachineText textOf(const llvm::MachineFunction& function);

private:
    void printHeader(const llvm::Function& function, llvm::StringRef definition, Snapshot& snapshot);
    const std::vector<LineId>& preambleOf(const llvm::MachineBasicBlock& block);
    std::uint32_t keyOf(const llvm::MachineInstr& instruction, LineId line) const;
    std::vector<LineId> addLines(llvm::StringRef text) { return linesOf(text, lines_); }

    Numbering& numbering_;
    const Identities& identities_;
    LineWriter& lines_;
    bool hidesLocations_;
    // Machine passes are many and each touches little, so text is printed only for a new fingerprint.
    llvm::DenseMap<std::uint64_t, LineId> machineLines_;
    std::unordered_map<std::uint64_t, std::string> machineTexts_; ///< Only of code that is run.
    llvm::DenseMap<std::uint64_t, std::vector<LineId>> preambles_;
};

} // namespace lanescope
