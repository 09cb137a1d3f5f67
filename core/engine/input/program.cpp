#include "core/engine/input/program.h"

#include "core/engine/input/input_error.h"
#include "core/engine/input/limits.h"
#include "core/engine/input/llvm_setup.h"
#include "core/engine/input/parse_errors.h"
#include "core/engine/input/pasted_text.h"
#include "core/engine/input/target.h"
#include "core/engine/llvm/releases.h"
#include "core/model/source_signs.h"

#include <llvm/CodeGen/CommandFlags.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/Regex.h>

namespace lanescope {

Program::Program() {
    context_.setDiagnosticHandlerCallBack(
        [](const llvm::DiagnosticInfo* info, void* self) {
            auto& first = static_cast<Program*>(self)->mirDiagnostic_;
            if (const auto* fromMir = llvm::dyn_cast<llvm::DiagnosticInfoMIRParser>(info); fromMir && !first)
                first = fromMir->getDiagnostic();
        },
        this);
}

llvm::Expected<std::unique_ptr<Program>> Program::load(const Source& source, const Options& options) {
    setLlvmFlag("disable-auto-upgrade-debug-info");
    std::unique_ptr<Program> program(new Program);
    if (auto error = program->parse(source, options))
        return error;
    if (auto error = program->verify(options))
        return error;
    program->applyProcessor();
    if (!program->isMir() && !options.passes.empty() && !options.middleEnd)
        program->machine_->setOptLevel(llvm::CodeGenOptLevel::None); // as in opt
    return program;
}

llvm::Expected<std::unique_ptr<Program>> Program::loadTargetOf(llvm::StringRef text, const Options& options) {
    const auto first = [&](llvm::StringRef start, char end) {
        const llvm::StringRef value = text.split(start).second.split(end).first;
        return value.empty() || value.contains('\n') ? "" : (start + value + llvm::Twine(end)).str();
    };
    std::string stub =
        first("target triple = \"", '"') + "\ndeclare void @any() " + first("\"target-cpu\"=\"", '"') + '\n';
    if (llvm::Regex("define [^@]*amdgpu_(vs|gs|ps|cs|hs|ls|es)[ _]", llvm::Regex::Newline)
            .match(text.take_front(1 << 16)))
        stub += "declare amdgpu_ps void @shader()\n";
    for (const RunLine& line : readRunLines(text))
        stub += "; RUN: " + line.text + '\n';
    return load({"the input's target", stub}, options);
}

Opened Program::describe(Opened opened) const {
    opened.triple = releases::tripleOf(*module_).str();
    opened.processor = machine_->getTargetCPU();
    opened.knownProcessors = knownProcessors(releases::tripleOf(*module_));
    opened.isMir = isMir();
    llvm::append_range(opened.notes, notes_);
    return opened;
}

llvm::Error Program::parse(const Source& source, const Options& options) {
    path_ = source.path;
    const bool bitcode = isBitcode(source.bytes);
    text_ = source.bytes;
    if (llvm::StringRef(text_).trim().empty())
        return refuse(path_ + " is empty");
    if (!bitcode && text_.find('\0') != std::string::npos)
        return refuse(path_ + " is a binary file, but not LLVM bitcode");

    if (llvm::Error error = checkBrackets(bitcode ? "" : text_))
        return error;

    const TargetChooser target(options, bitcode ? RunLineTarget() : targetOf(readRunLines(text_)));
    const bool runsOpt = !options.passes.empty() && !options.middleEnd && (bitcode || !looksLikeMir(text_));
    const auto dataLayout = [&](llvm::StringRef triple, llvm::StringRef own) {
        // Unlike llc, opt keeps the layout that a module has.
        return runsOpt && !own.empty() && (triple.empty() || triple.starts_with("amdg"))
                   ? std::nullopt
                   : target.dataLayoutFor(triple);
    };
    const llvm::MemoryBufferRef buffer(text_, path_);
    llvm::SMDiagnostic diagnostic;
    if (!bitcode && looksLikeMir(text_)) {
        // Of a file without IR, the functions are made only later, when the machine code is read.
        mirParser_ = llvm::createMIRParser(
            llvm::MemoryBuffer::getMemBuffer(buffer), context_, [this](llvm::Function& function) {
                llvm::codegen::setFunctionAttributes(machine_->getTargetCPU(),
                                                     machine_->getTargetFeatureString(), function);
            });
        module_ = mirParser_->parseIRModule(dataLayout);
    } else {
        module_ = llvm::parseIR(buffer, diagnostic, context_, llvm::ParserCallbacks(dataLayout));
    }
    if (const llvm::StringRef lack = diagnostic.getMessage();
        !module_ &&
        (lack.starts_with("use of undefined value '@") || lack.starts_with("use of undefined metadata"))) {
        notes_.push_back(
            "The text lacks declarations, starting with " +
            lack.drop_until([](char c) { return c == '\''; }).str() +
            ". Missing functions and variables are taken as external, and missing metadata is dropped.");
        setLlvmFlag("allow-incomplete-ir");
        text_ = withoutDebugRecords(text_) + missingGlobals(text_);
        module_ = llvm::parseIR({text_, path_}, diagnostic, context_, llvm::ParserCallbacks(dataLayout));
    }
    if (!module_)
        return refuseUnparsed(path_, text_, mirDiagnostic_.value_or(diagnostic));
    releases::upgradeIntrinsics(*module_);
    hasDefaultProcessor_ = target.namedProcessor(*module_).empty();
    return target.createMachine(*module_, notes_).moveInto(machine_);
}

llvm::Error Program::verify(const Options& options) {
    std::string errorText;
    llvm::raw_string_ostream out(errorText);
    bool hasBadDebugInfo = false;
    isInvalid_ = llvm::verifyModule(*module_, &out, &hasBadDebugInfo);
    if (isInvalid_ && (!options.drawsInvalid || isMir()))
        return refuse(path_ + " is not valid IR: " + errorText + "To draw it anyway, give --draw-invalid.",
                      {}, Failure::Remedy::DrawInvalid);
    if (isInvalid_)
        notes_.push_back("The IR is invalid, so no pass is run: " +
                         errorText.substr(0, errorText.find('\n')));
    // As llc's parser does, which also would have ended the process on invalid IR.
    if (hasBadDebugInfo || llvm::getDebugMetadataVersionFromModule(*module_) != llvm::DEBUG_METADATA_VERSION)
        llvm::StripDebugInfo(*module_);
    return isInvalid_ ? llvm::Error::success() : checkSizes(*module_);
}

void Program::applyProcessor() {
    const llvm::StringRef processor = machine_->getTargetCPU();
    for (const llvm::Function& function : *module_) {
        const llvm::StringRef own = function.getFnAttribute("target-cpu").getValueAsString();
        if (function.isDeclaration() || own.empty() || own == processor)
            continue;
        notes_.push_back(("As in llc, a function that names its own processor keeps it: " +
                          function.getName() + " is compiled for " + own + ", not " + processor + ".")
                             .str());
        break;
    }
    // The generic processor stands for none, which the tools do not write into the functions.
    llvm::codegen::setFunctionAttributes(processor.starts_with("generic") ? "" : processor,
                                         machine_->getTargetFeatureString(), *module_);
}

llvm::Error Program::parseMachineFunctions(llvm::MachineModuleInfo& machineModule) {
    if (!mirParser_->parseMachineFunctions(*module_, machineModule))
        return llvm::Error::success();
    return refuseUnparsed(path_, text_, mirDiagnostic_.value_or(llvm::SMDiagnostic()));
}

} // namespace lanescope
