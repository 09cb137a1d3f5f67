#include "core/engine/input/target.h"

#include "core/engine/input/input_error.h"
#include "core/engine/llvm/releases.h"

#include <llvm/ADT/StringExtras.h>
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

/// llc would only warn, and compile something else than was meant. A lit test or another build may know more.
llvm::Error checkFeatures(const llvm::Triple& triple, const Options& options) {
    if (options.features.empty() || options.runLine != 0 || !options.llvm.empty())
        return llvm::Error::success();
    const std::unique_ptr<llvm::MCSubtargetInfo> subtarget(
        lookUp(triple)->createMCSubtargetInfo(releases::asMcArgument(triple), "", ""));
    std::vector<std::string> known;
    for (const llvm::SubtargetFeatureKV& feature : subtarget->getAllProcessorFeatures())
        known.emplace_back(feature.Key);
    for (const llvm::StringRef feature : llvm::split(options.features, ','))
        if (!llvm::is_contained(known, feature.substr(1)))
            return refuse("unknown feature '" + feature.substr(1) + "'" +
                          suggestion(feature.substr(1), known));
    return llvm::Error::success();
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

llvm::StringRef TargetChooser::namedTriple(llvm::StringRef moduleTriple) const {
    for (const llvm::StringRef named : {llvm::StringRef(options_.triple), moduleTriple})
        if (!named.empty())
            return named;
    return runLines_.triple;
}

llvm::Triple TargetChooser::tripleFor(llvm::StringRef moduleTriple, bool hasShaders) const {
    if (const llvm::StringRef named = namedTriple(moduleTriple); !named.empty()) {
        const llvm::Triple triple = parseTriple(named);
        // LLPC's shaders come with SPIR's triple, or with that of kernels.
        const bool refusesShaders = triple.getOS() == llvm::Triple::AMDHSA || !triple.isAMDGPU();
        if (!hasShaders || !refusesShaders || !options_.triple.empty())
            return triple;
    }
    if (llvm::AMDGPU::parseArchR600(options_.processor) != llvm::AMDGPU::GK_NONE)
        return parseTriple("r600");
    return parseTriple(hasShaders ? "amdgcn-amd-amdpal" : "amdgcn-amd-amdhsa");
}

std::optional<std::string> TargetChooser::dataLayoutFor(llvm::StringRef moduleTriple) const {
    const llvm::Triple triple = tripleFor(moduleTriple, false);
    return triple.isAMDGPU() ? std::optional(releases::dataLayoutOf(triple)) : std::nullopt;
}

std::string TargetChooser::namedProcessor(const llvm::Module& module) const {
    const std::string ofModule = releases::tripleOf(module).str();
    const bool followsRunLine = options_.triple.empty() && ofModule.empty() && !runLines_.processor.empty();
    for (const std::string& given : {options_.processor, llvm::codegen::getMCPU(),
                                     followsRunLine ? "" : processorIn(namedTriple(ofModule))})
        if (!given.empty())
            return given;
    const llvm::Triple triple = tripleFor(ofModule, llvm::any_of(module, isShader));
    if (!triple.isAMDGPU())
        return {};
    const std::vector<std::string> known = knownProcessors(triple);
    for (const llvm::Function& function : module)
        if (const auto own = function.getFnAttribute("target-cpu").getValueAsString();
            is_contained(known, own))
            return own.str();
    return llvm::is_contained(known, runLines_.processor) ? runLines_.processor : "";
}

llvm::Expected<std::unique_ptr<llvm::TargetMachine>>
TargetChooser::createMachine(llvm::Module& module, std::vector<std::string>& notes) const {
    const llvm::Triple triple = tripleFor(releases::tripleOf(module).str(), llvm::any_of(module, isShader));
    const llvm::Target* target = lookUp(triple);
    if (!target)
        return refuse("the target is '" + triple.str() + "', not AMDGPU\n" +
                          "To compile it for AMDGPU anyway, set the triple (--mtriple amdgcn-amd-amdhsa).",
                      {}, Failure::Remedy::OverrideTriple);

    const std::string named = namedTriple(releases::tripleOf(module).str()).str();
    const bool isReplaced = !named.empty() && parseTriple(named) != triple;
    if (isReplaced)
        notes.push_back("As " + named + " does not take shaders, the triple is " + triple.str() + '.');
    std::string processor = namedProcessor(module);
    if (processor.empty())
        processor = triple.isAMDGCN() ? defaultProcessor : "r600";

    if (!module.getTargetTriple().empty() && !parseTriple(releases::tripleOf(module).str()).isAMDGPU())
        for (llvm::Function& function : module)
            for (const char* ofOtherTarget : {"target-cpu", "target-features", "tune-cpu"})
                function.removeFnAttr(ofOtherTarget);
    // llc leaves the spelling of a module's own triple alone, and prints it.
    if (!options_.triple.empty() || isReplaced || !releases::tripleOf(module).isAMDGPU())
        module.setTargetTriple(releases::asArgument(triple));
    if (isReplaced)
        module.setDataLayout(releases::dataLayoutOf(triple));

    if (llvm::Error error = checkProcessor(triple, processor))
        return error;
    if (llvm::Error error = checkFeatures(triple, options_))
        return error;
    std::string features = llvm::codegen::getFeaturesStr();
    features += (features.empty() || options_.features.empty() ? "" : ",") + options_.features;

    std::unique_ptr<llvm::TargetMachine> machine(target->createTargetMachine(
        module.getTargetTriple(), processor, features, llcTargetOptions(triple),
        llvm::codegen::getExplicitRelocModel(), llvm::codegen::getExplicitCodeModel(),
        llvm::CodeGenOpt::getLevel(options_.optLevel).value_or(llvm::CodeGenOptLevel::Default)));
    if (const auto own = module.getCodeModel(); own && !llvm::codegen::getExplicitCodeModel())
        machine->setCodeModel(*own);
    return machine;
}

bool hasWave32(const std::string& processor) {
    return (llvm::AMDGPU::getArchAttrAMDGCN(llvm::AMDGPU::parseArchAMDGCN(processor)) &
            llvm::AMDGPU::FEATURE_WAVE32) != 0;
}

std::string processorIn(llvm::StringRef triple) {
    llvm::StringRef version = triple.split('-').first;
    if (!version.consume_front("amdgpu") || version.empty())
        return {};
    const auto [major, rest] = version.split('.');
    return ("gfx" + major + (rest.size() == 1 ? "-" : "") + rest + (rest.size() < 2 ? "-generic" : "")).str();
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
