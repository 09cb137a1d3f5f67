#include "core/engine/input/target.h"

#include "core/engine/input/input_error.h"
#include "core/engine/llvm/releases.h"

#include <llvm/CodeGen/CommandFlags.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/TargetParser/TargetParser.h>

namespace lanescope {
namespace {

/// HSA refuses these calling conventions.
bool isShader(const llvm::Function& function) {
    using namespace llvm::CallingConv;
    return llvm::is_contained({AMDGPU_VS, AMDGPU_GS, AMDGPU_PS, AMDGPU_CS, AMDGPU_HS, AMDGPU_LS, AMDGPU_ES,
                               AMDGPU_CS_Chain, AMDGPU_CS_ChainPreserve},
                              function.getCallingConv());
}

/// Tests written for later releases spell the architecture `amdgpu` or `amdgpu7.00`.
llvm::Triple parseTriple(llvm::StringRef text) {
    const llvm::StringRef rest = text.drop_until([](char c) { return c == '-'; });
    return llvm::Triple(
        llvm::Triple::normalize(text.starts_with("amdgpu") ? "amdgcn" + rest.str() : text.str()));
}

const llvm::Target* lookUp(const llvm::Triple& triple) {
    std::string error;
    return triple.isAMDGPU() ? llvm::TargetRegistry::lookupTarget(releases::asArgument(triple), error)
                             : nullptr;
}

llvm::TargetOptions llcTargetOptions(const llvm::Triple& triple) {
    llvm::TargetOptions options = llvm::codegen::InitTargetOptionsFromCodeGenFlags(triple);
    options.MCOptions.AsmVerbose = true;
    options.MCOptions.PreserveAsmComments = true;
    options.MCOptions.MCUseDwarfDirectory = llvm::MCTargetOptions::DefaultDwarfDirectory;
    releases::finishLikeLlc(options);
    return options;
}

} // namespace

TargetChooser::TargetChooser(const Options& options, RunLineTarget runLines)
    : options_(options), runLines_(std::move(runLines)) {}

llvm::Triple TargetChooser::tripleFor(llvm::StringRef moduleTriple, bool hasShaders) const {
    for (const llvm::StringRef named : {llvm::StringRef(options_.triple), moduleTriple, {runLines_.triple}})
        if (!named.empty())
            return parseTriple(named);
    if (llvm::AMDGPU::parseArchR600(options_.processor) != llvm::AMDGPU::GK_NONE)
        return parseTriple("r600");
    return parseTriple(hasShaders ? "amdgcn-amd-amdpal" : "amdgcn-amd-amdhsa");
}

std::optional<std::string> TargetChooser::dataLayoutFor(llvm::StringRef moduleTriple) const {
    const llvm::Triple triple = tripleFor(moduleTriple, false);
    return triple.isAMDGPU() ? std::optional(releases::dataLayoutOf(triple)) : std::nullopt;
}

std::string TargetChooser::processorFor(const llvm::Module& module) const {
    for (const std::string& given : {options_.processor, llvm::codegen::getMCPU()})
        if (!given.empty())
            return given;
    const std::vector<std::string> known = knownProcessors(releases::tripleOf(module));
    for (const llvm::Function& function : module)
        if (const auto own = function.getFnAttribute("target-cpu").getValueAsString();
            is_contained(known, own))
            return own.str();
    if (llvm::is_contained(known, runLines_.processor))
        return runLines_.processor;
    return releases::tripleOf(module).isAMDGCN() ? defaultProcessor : "r600";
}

llvm::Expected<std::unique_ptr<llvm::TargetMachine>>
TargetChooser::createMachine(llvm::Module& module) const {
    const llvm::Triple triple = tripleFor(releases::tripleOf(module).str(), llvm::any_of(module, isShader));
    const llvm::Target* target = lookUp(triple);
    if (!target)
        return refuse("the target is '" + triple.str() + "', not AMDGPU\n" +
                          "To compile it for AMDGPU anyway, set the triple (--mtriple amdgcn-amd-amdhsa).",
                      {}, Failure::Remedy::OverrideTriple);

    if (!releases::tripleOf(module).isAMDGPU() && !module.getTargetTriple().empty())
        for (llvm::Function& function : module)
            for (const char* ofOtherTarget : {"target-cpu", "target-features", "tune-cpu"})
                function.removeFnAttr(ofOtherTarget);
    // llc leaves the spelling of a module's own triple alone, and prints it.
    if (!options_.triple.empty() || !releases::tripleOf(module).isAMDGPU())
        module.setTargetTriple(releases::asArgument(triple));

    const std::string processor = processorFor(module);
    if (llvm::Error error = checkProcessor(triple, processor))
        return error;

    std::unique_ptr<llvm::TargetMachine> machine(target->createTargetMachine(
        module.getTargetTriple(), processor, llvm::codegen::getFeaturesStr(), llcTargetOptions(triple),
        llvm::codegen::getExplicitRelocModel(), llvm::codegen::getExplicitCodeModel(),
        llvm::CodeGenOpt::getLevel(options_.optLevel).value_or(llvm::CodeGenOptLevel::Default)));
    if (const auto own = module.getCodeModel(); own && !llvm::codegen::getExplicitCodeModel())
        machine->setCodeModel(*own);
    return machine;
}

llvm::Error checkProcessor(const llvm::Triple& triple, const std::string& processor) {
    if (const auto known = knownProcessors(triple); !llvm::is_contained(known, processor))
        return refuse("unknown " + triple.getArchName() + " processor '" + processor + "'" +
                      suggestion(processor, known));
    return llvm::Error::success();
}

std::vector<std::string> knownProcessors(const llvm::Triple& triple) {
    const std::unique_ptr<llvm::MCSubtargetInfo> subtarget(
        lookUp(triple)->createMCSubtargetInfo(releases::asMcArgument(triple), "", ""));
    std::vector<std::string> names;
    for (const llvm::SubtargetSubTypeKV& processor : subtarget->getAllProcessorDescriptions())
        names.emplace_back(processor.Key);
    return names;
}

} // namespace lanescope
