#include "core/input/program.h"

#include "core/input/refusal.h"
#include "core/input/target.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/CodeGen/CommandFlags.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/ConvertUTF.h>

namespace lanescope {
namespace {

bool isBitcode(llvm::StringRef bytes) {
    return bytes.size() >= 4 && llvm::isBitcode(bytes.bytes_begin(), bytes.bytes_end());
}

/// Text as LLVM's parsers want it: UTF-8 with no byte-order mark and with Unix line ends.
std::string asPlainText(llvm::StringRef bytes) {
    std::string text;
    const llvm::ArrayRef<char> raw(bytes.data(), bytes.size());
    if (!llvm::hasUTF16ByteOrderMark(raw) || !llvm::convertUTF16ToUTF8String(raw, text))
        text = bytes.starts_with("\xEF\xBB\xBF") ? bytes.drop_front(3) : bytes;
    if (text.find('\n') == std::string::npos)
        std::ranges::replace(text, '\r', '\n');
    std::erase(text, '\r');
    if (!text.ends_with('\n')) // YAML drops a last line that has no end
        text += '\n';
    return text;
}

/// MIR is YAML, and no line of IR can start as its documents do.
bool looksLikeMir(llvm::StringRef text) {
    const auto hasLine = [&](const std::string& start) {
        return text.starts_with(start) || text.contains('\n' + start);
    };
    return hasLine("--- |") || (hasLine("name:") && hasLine("---"));
}

} // namespace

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
    std::unique_ptr<Program> program(new Program);
    if (auto error = program->parse(source, options))
        return error;
    if (auto error = program->verify())
        return error;
    program->applyProcessor();
    return program;
}

llvm::Error Program::parse(const Source& source, const Options& options) {
    path_ = source.path;
    const bool bitcode = isBitcode(source.bytes);
    text_ = bitcode ? source.bytes : asPlainText(source.bytes);
    if (llvm::StringRef(text_).trim().empty())
        return refuse(path_ + " is empty");
    if (!bitcode && text_.find('\0') != std::string::npos)
        return refuse(path_ + " is a binary file, but not LLVM bitcode");

    const TargetChooser target(options, bitcode ? RunLineTarget() : readRunLines(text_));
    const auto dataLayout = [&](llvm::StringRef triple, llvm::StringRef) {
        return target.dataLayoutFor(triple);
    };
    const llvm::MemoryBufferRef buffer(text_, path_);
    llvm::SMDiagnostic diagnostic;
    if (!bitcode && looksLikeMir(text_)) {
        mirParser_ = llvm::createMIRParser(llvm::MemoryBuffer::getMemBuffer(buffer), context_);
        module_ = mirParser_->parseIRModule(dataLayout);
    } else {
        module_ = llvm::parseIR(buffer, diagnostic, context_, llvm::ParserCallbacks(dataLayout));
    }
    if (!module_)
        return refuseWithDiagnostic(mirDiagnostic_.value_or(diagnostic));
    return target.createMachine(*module_).moveInto(machine_);
}

llvm::Error Program::verify() {
    std::string complaint;
    llvm::raw_string_ostream out(complaint);
    if (llvm::verifyModule(*module_, &out))
        return refuse(path_ + " is not valid IR: " + complaint);
    return llvm::Error::success();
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
    llvm::codegen::setFunctionAttributes(processor, machine_->getTargetFeatureString(), *module_);
}

llvm::Error Program::parseMachineFunctions(llvm::MachineModuleInfo& machineModule) {
    if (!mirParser_->parseMachineFunctions(*module_, machineModule))
        return llvm::Error::success();
    return refuseWithDiagnostic(mirDiagnostic_.value_or(llvm::SMDiagnostic()));
}

llvm::Error Program::refuseWithDiagnostic(const llvm::SMDiagnostic& diagnostic) const {
    std::string message = diagnostic.getMessage().str();
    if (isMir() && llvm::StringRef(text_).contains("\nbb."))
        message += "\nThe lines under 'body:' have lost their indentation, which MIR needs.";
    if (diagnostic.getLineNo() <= 0)
        return refuse(path_ + ": " + message);
    return refuse(message, SourceLocation{path_, diagnostic.getLineNo(), diagnostic.getColumnNo() + 1,
                                          diagnostic.getLineContents().str()});
}

} // namespace lanescope
