#include "core/engine/binary/disassembler.h"

#include "core/engine/input/target.h"
#include "core/engine/llvm/releases.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/MC/MCInst.h>
#include <llvm/Support/Endian.h>
#include <llvm/Support/Format.h>
#include <llvm/TargetParser/TargetParser.h>

namespace lanescope::binary {

std::string waveFeature(const std::string& processor, bool isWave64) {
    if (!hasWave32(processor))
        return {};
    return isWave64 ? "+wavefrontsize64" : "+wavefrontsize32";
}

bool hasDisassembler(const std::string& processor) {
    return llvm::AMDGPU::getIsaVersion(processor).Major >= 8;
}

McTarget::McTarget(const std::string& tripleName, const std::string& processor, const std::string& features)
    : triple(tripleName) {
    std::string error;
    target = llvm::TargetRegistry::lookupTarget(releases::asArgument(triple), error);
    options.MCSaveTempLabels = true;
    registers.reset(target->createMCRegInfo(releases::asMcArgument(triple)));
    syntax.reset(target->createMCAsmInfo(*registers, releases::asMcArgument(triple), options));
    opcodes.reset(target->createMCInstrInfo());
    subtarget.reset(target->createMCSubtargetInfo(releases::asMcArgument(triple), processor, features));
}

Disassembler::Disassembler(const std::string& processor, bool isWave64)
    : mc_("amdgcn-amd-amdhsa", processor, waveFeature(processor, isWave64)),
      context_(mc_.triple, mc_.syntax.get(), mc_.registers.get(), mc_.subtarget.get()),
      decoder_(mc_.target->createMCDisassembler(*mc_.subtarget, context_)),
      printer_(mc_.target->createMCInstPrinter(mc_.triple, 0, *mc_.syntax, *mc_.opcodes, *mc_.registers)) {}

Disassembler::Decoded Disassembler::decode(llvm::StringRef bytes) const {
    llvm::MCInst instruction;
    std::uint64_t size = 0;
    std::string text;
    llvm::raw_string_ostream out(text);
    if (decoder_->getInstruction(instruction, size, llvm::arrayRefFromStringRef(bytes), 0, llvm::nulls()) ==
            llvm::MCDisassembler::Fail ||
        size == 0) {
        out << "unknown_encoding " << llvm::format_hex(llvm::support::endian::read32le(bytes.data()), 10);
        return {text, 4};
    }
    printer_->printInst(&instruction, 0, "", *mc_.subtarget, out);
    return {llvm::StringRef(text).trim().str(), size};
}

} // namespace lanescope::binary
