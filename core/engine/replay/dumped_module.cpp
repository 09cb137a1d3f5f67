#include "core/engine/replay/dumped_module.h"

#include "core/engine/input/excerpt.h"
#include "core/engine/input/limits.h"
#include "core/engine/input/pasted_text.h"
#include "core/engine/llvm/releases.h"
#include "core/model/code_text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/CodeGen/CommandFlags.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>

namespace lanescope {
namespace {

using llvm::StringRef;

/// Warnings and other talk on standard error land between the dumps.
void appendTopLevel(StringRef text, std::string& out) {
    for (const StringRef line : llvm::split(text, '\n'))
        if (llvm::any_of(std::array{"@", "%", "!", "$", "attributes #", "declare ", "target ", "module asm"},
                         [&](StringRef start) { return line.starts_with(start); }))
            out.append(line).push_back('\n');
}

/// Keeps the attachments that count by being there.
void appendInstruction(StringRef line, std::string& out) {
    if (line.ltrim().starts_with("#dbg_") || line.contains("(metadata !") || line.contains("@llvm.dbg."))
        return;
    StringRef code = line.take_front(line.find(", !"));
    if (const auto [call, group] = code.rsplit(" #"); isNumber(group))
        code = call;
    out += code;
    for (const auto& [name, node] : {std::pair(", !amdgpu.uniform ", "!{}"),
                                     {", !structurizecfg.uniform ", "!{}"},
                                     {", !fpmath ", "!{float 2.5}"}})
        if (line.contains(name))
            out.append(name).append(node);
    out += '\n';
}

/// `known` is the function's text in the module, whose attributes and metadata it keeps.
void appendFitted(StringRef function, StringRef known, std::string& out) {
    const auto endOfSignature = [](StringRef definition) {
        return std::min({definition.find(" #"), definition.find(" !"), definition.rfind(" {")});
    };
    const auto [definition, body] = function.split('\n');
    const StringRef earlier = known.split('\n').first;
    out.append(definition.take_front(endOfSignature(definition)))
        .append(known.empty() ? " {" : earlier.substr(endOfSignature(earlier)))
        .push_back('\n');
    for (const StringRef line : llvm::split(body, '\n'))
        appendInstruction(line, out);
}

std::string withNumbersQuoted(StringRef text, char sign) {
    std::string named;
    bool isQuoted = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        named += text[at];
        isQuoted = text[at] != '\n' && isQuoted != (text[at] == '"');
        if (const StringRef number =
                text[at] == sign && !isQuoted ? text.substr(at + 1).take_while(llvm::isDigit) : "";
            !number.empty()) {
            named += '"' + number.str() + '"';
            at += number.size();
        }
    }
    return named;
}

} // namespace

std::string withGlobalsNamed(StringRef text) {
    return withNumbersQuoted(text, '@');
}

std::string withLocalsNamed(StringRef text) {
    std::string labelled;
    StringRef previous;
    for (const StringRef line : llvm::split(text, '\n')) {
        if (previous.starts_with("define ") && line.starts_with(" "))
            labelled += '"' + unlabelledEntryOf(previous) + "\":\n";
        if (const StringRef number = line.take_while(llvm::isDigit); !number.empty())
            labelled += '"' + number.str() + "\":\n";
        else
            labelled.append(line).push_back('\n');
        previous = line;
    }
    return withNumbersQuoted(labelled, '%');
}

std::string irOfMir(llvm::StringRef mir) {
    std::string ir;
    const llvm::StringRef embedded = mir.split("--- |").second.split("\n...").first.split("\n---").first;
    for (const llvm::StringRef line : llvm::split(embedded.empty() ? mir : embedded, '\n'))
        if (!embedded.empty())
            ir += (line.substr(line.starts_with("  ") ? 2 : 0) + "\n").str();
        else if (line.starts_with("name:"))
            ir += ("define void @\"" + line.split(':').second.trim(" '\"") + "\"() {\n  unreachable\n}\n")
                      .str();
    return ir;
}

void DumpedModule::takeModule(StringRef dump) {
    if (newer_.empty() && dump == dump_)
        return;
    dump_ = dump;
    newer_.clear();
    fitted_.clear();
    ++version_;
}

void DumpedModule::takeFunction(const FunctionText& function) {
    newer_[function.name] = function.text;
    fitted_.erase(function.name);
    ++version_;
}

std::string DumpedModule::textFor(const std::string& name) const {
    std::string text = "\n";
    std::map<std::string, StringRef> unplaced(newer_.begin(), newer_.end());
    const char* done = dump_.data();
    for (const FunctionText& function : functionsIn(dump_)) {
        appendTopLevel({done, static_cast<std::size_t>(function.text.begin() - done)}, text);
        done = function.text.end();
        if (const auto newer = unplaced.extract(function.name)) {
            const auto [fitted, isNew] = fitted_.try_emplace(function.name);
            if (isNew)
                appendFitted(newer.mapped(), function.text, fitted->second);
            text += fitted->second;
        } else {
            text.append(function.text).push_back('\n');
        }
    }
    appendTopLevel(StringRef(dump_).substr(done - dump_.data()), text);
    for (const StringRef function : llvm::make_second_range(unplaced))
        appendFitted(function, {}, text);
    return excerptFor(text, name, ExcerptUse::Reading);
}

llvm::Function* DumpedModule::parse(const std::string& name) {
    if (parsedFor_ != std::pair(name, version_)) {
        parsedFor_ = {name, version_};
        std::string text = isNumber(name) ? withGlobalsNamed(textFor(name)) : textFor(name);
        if (!newer_.empty())
            text += missingGlobals(text);
        module_.reset();
        context_ = std::make_unique<llvm::LLVMContext>();
        llvm::SMDiagnostic diagnostic;
        const auto layout = [&](StringRef, StringRef) {
            return machine_.createDataLayout().getStringRepresentation();
        };
        if (!llvm::errorToBool(checkBrackets(text)))
            module_ = llvm::parseIR({text, name}, diagnostic, *context_, llvm::ParserCallbacks(layout));
        errorText_ = diagnostic.getMessage();
        if (module_) {
            llvm::StripDebugInfo(*module_);
            releases::upgradeIntrinsics(*module_);
            module_->setTargetTriple(releases::asArgument(machine_.getTargetTriple()));
            llvm::codegen::setFunctionAttributes(machine_.getTargetCPU(), machine_.getTargetFeatureString(),
                                                 *module_);
        }
    }
    llvm::Function* function = module_ ? module_->getFunction(name) : nullptr;
    return function && !function->isDeclaration() ? function : nullptr;
}

} // namespace lanescope
