// IR, bitcode or MIR, as a verified module with its target.
#pragma once

#include "core/model/events.h"

#include <llvm/CodeGen/MIRParser/MIRParser.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Target/TargetMachine.h>

namespace lanescope {

class Program {
public:
    static llvm::Expected<std::unique_ptr<Program>> load(const Source& source, const Options& options);
    /// With the target that the text asks for and none of its code, which may be of any release.
    static llvm::Expected<std::unique_ptr<Program>> loadTargetOf(llvm::StringRef text,
                                                                 const Options& options);

    llvm::Module& module() { return *module_; }
    llvm::TargetMachine& machine() { return *machine_; }
    bool isMir() const { return mirParser_ != nullptr; }
    /// Only where `Options::drawsInvalid` has let it through.
    bool isInvalid() const { return isInvalid_; }
    /// Neither the user nor the input has named one.
    bool hasDefaultProcessor() const { return hasDefaultProcessor_; }
    /// Adds the target, and what the user should know about how the input was read.
    Opened describe(Opened opened) const;

    /// The second half of loading a MIR file, which has to wait until there is a pipeline to own the code.
    llvm::Error parseMachineFunctions(llvm::MachineModuleInfo& machineModule);

private:
    Program();
    llvm::Error parse(const Source& source, const Options& options);
    llvm::Error verify(const Options& options);
    void applyProcessor();

    llvm::LLVMContext context_;
    std::string path_;
    std::string text_;
    std::optional<llvm::SMDiagnostic> mirDiagnostic_;
    std::unique_ptr<llvm::MIRParser> mirParser_;
    std::unique_ptr<llvm::Module> module_;
    std::unique_ptr<llvm::TargetMachine> machine_;
    std::vector<std::string> notes_;
    bool isInvalid_ = false;
    bool hasDefaultProcessor_ = false;
};

} // namespace lanescope
