#include "core/engine/input/llvm_setup.h"

#include "core/engine/input/input_error.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/CodeGen/CommandFlags.h>
#include <llvm/InitializePasses.h>
#include <llvm/MC/MCTargetOptionsCommandFlags.h>
#include <llvm/PassRegistry.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/TargetSelect.h>

namespace lanescope {

void registerLlvm() {
    static const llvm::codegen::RegisterCodeGenFlags codeGenFlags;
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTarget();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUAsmPrinter();
    LLVMInitializeAMDGPUAsmParser();
    LLVMInitializeAMDGPUDisassembler();

    // A pass is known by the name that it is registered under, so this set follows llc's.
    llvm::PassRegistry& registry = *llvm::PassRegistry::getPassRegistry();
    llvm::initializeCore(registry);
    llvm::initializeCodeGen(registry);
    llvm::initializeScalarOpts(registry);
    llvm::initializeVectorization(registry);
    llvm::initializeTransformUtils(registry);
}

void setLlvmFlag(llvm::StringRef name) {
    if (llvm::cl::Option* option = llvm::cl::getRegisteredOptions().lookup(name))
        option->addOccurrence(0, name, "true");
}

llvm::Error applyOptions(const Options& options) {

    std::vector<const char*> arguments{"LLVM"};
    if (options.globalIsel)
        arguments.push_back("-global-isel");
    if (options.skipUniformRegions)
        arguments.push_back("-structurizecfg-skip-uniform-regions");
    for (const std::string& option : options.llvmOptions) {
        // LLVM would read "@file" as a list of options, and take anything else for an input.
        if (!option.starts_with('-'))
            return refuse("'" + option + "' is not an LLVM option: write it as -name or -name=value");
        arguments.push_back(option.c_str());
    }

    std::string errorText;
    llvm::raw_string_ostream errorStream(errorText);
    if (llvm::cl::ParseCommandLineOptions(static_cast<int>(arguments.size()), arguments.data(), "",
                                          &errorStream))
        return llvm::Error::success();
    // A bad value is reported on standard error instead; the client adds that.
    std::string message = "LLVM does not accept its options";
    for (llvm::StringRef line : llvm::split(errorText, '\n'))
        if (line.consume_front("LLVM: "))
            message.append("\n").append(line.split("  Try:").first);
    return refuse(message);
}

} // namespace lanescope
