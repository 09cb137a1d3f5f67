// LLVM's disassembler and its other parts of machine code, for one processor and one size of wave.
#pragma once

#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCDisassembler/MCDisassembler.h>
#include <llvm/MC/MCInstPrinter.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/MCTargetOptions.h>
#include <llvm/MC/TargetRegistry.h>

namespace lanescope::binary {

/// The feature for a size of wave; none where the processor has only one.
std::string waveFeature(const std::string& processor, bool isWave64);

bool hasDisassembler(const std::string& processor);

struct McTarget {
    McTarget(const std::string& tripleName, const std::string& processor, const std::string& features);

    llvm::Triple triple;
    const llvm::Target* target;
    llvm::MCTargetOptions options;
    std::unique_ptr<llvm::MCRegisterInfo> registers;
    std::unique_ptr<llvm::MCAsmInfo> syntax;
    std::unique_ptr<llvm::MCInstrInfo> opcodes;
    std::unique_ptr<llvm::MCSubtargetInfo> subtarget;
};

class Disassembler {
public:
    Disassembler(const std::string& processor, bool isWave64);

    struct Decoded {
        std::string text; ///< "unknown_encoding" and its word for what is no instruction.
        std::uint64_t size;
    };
    /// The first of at least four bytes.
    Decoded decode(llvm::StringRef bytes) const;

private:
    McTarget mc_;
    llvm::MCContext context_;
    std::unique_ptr<llvm::MCDisassembler> decoder_;
    std::unique_ptr<llvm::MCInstPrinter> printer_;
};

} // namespace lanescope::binary
