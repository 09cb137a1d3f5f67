#include "core/engine/input/parse_errors.h"

#include "core/engine/input/input_error.h"
#include "core/engine/input/pasted_text.h"
#include "core/model/source_signs.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/AsmParser/LLLexer.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/LLVMContext.h>

namespace lanescope {
namespace {

using llvm::StringRef;

/// The newest release that the text names as its maker, or 0.
int releaseNamedIn(StringRef text) {
    int newest = 0;
    for (const StringRef sign : {"clang version ", "Producer: 'LLVM", "LLVM version "})
        if (int release = 0; !text.split(sign).second.consumeInteger(10, release))
            newest = std::max(newest, release);
    return newest;
}

bool isKeyword(StringRef word) {
    const std::string text = word.str();
    llvm::SourceMgr sources;
    sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(text), {});
    llvm::SMDiagnostic ignored;
    llvm::LLVMContext context;
    return llvm::LLLexer(text, sources, ignored, context).Lex() != llvm::lltok::Error;
}

/// Those that people type, and so mistype.
std::vector<std::string> commonWords() {
    std::vector<std::string> words{"define", "declare",   "label",    "void",          "float",
                                   "double", "half",      "align",    "poison",        "undef",
                                   "global", "addrspace", "inbounds", "volatile",      "true",
                                   "false",  "target",    "triple",   "amdgpu_kernel", "zeroinitializer"};
    for (unsigned opcode = 1; opcode < llvm::Instruction::OtherOpsEnd; ++opcode)
        words.emplace_back(llvm::Instruction::getOpcodeName(opcode));
    for (int kind = 1; kind < llvm::Attribute::EndAttrKinds; ++kind)
        words.emplace_back(
            llvm::Attribute::getNameFromAttrKind(static_cast<llvm::Attribute::AttrKind>(kind)));
    return words;
}

std::string causeOf(StringRef content, const llvm::SMDiagnostic& diagnostic) {
    const std::string ours = "LLVM " + std::to_string(LLVM_VERSION_MAJOR);
    const std::string way = " To see it, name a build that reads it with --llvm.";
    const StringRef message = diagnostic.getMessage();
    const bool bitcode = isBitcode(content);
    if (const int release = releaseNamedIn(bitcode ? message : content); release > LLVM_VERSION_MAJOR)
        return "It comes from LLVM " + std::to_string(release) + ", which is newer than " + ours + '.' + way;
    if (bitcode)
        return "The bitcode is truncated or damaged.";
    if (looksLikeMir(content))
        return content.contains("\nbb.") || content.contains("\ndefine ")
                   ? "The lines under 'body:' have lost their indentation, which MIR needs."
                   : "";
    const std::size_t lastStart = content.rfind("define ");
    if (lastStart != StringRef::npos && !content.substr(lastStart).contains('}') &&
        diagnostic.getLineNo() >= content.rtrim().count('\n') + 1)
        return "The file is truncated: it ends inside a function.";
    if (!content.contains("define ") && !content.contains("declare "))
        return "This is not LLVM IR, MIR, a log of passes, assembly, OpenCL C, HIP or CUDA.";
    if (const std::string type =
            message.contains("sized") || message.contains("type") ? firstUndefinedType(content) : "";
        !type.empty())
        return "The text does not define the type " + type + ". Its line, \"" + type +
               " = type …\", is needed too.";
    const StringRef line = diagnostic.getLineContents();
    const StringRef word = line.substr(diagnostic.getColumnNo()).take_while([](char each) {
        return llvm::isAlnum(each) || each == '_';
    });
    if (word.size() < 3 || !llvm::isAlpha(word.front()) || isKeyword(word))
        return "";
    for (const char* sign : {"%", "@"})
        if (content.contains((sign + word).str()))
            return ("Did you mean '" + (sign + word) + "'?").str();
    if (const std::string near = suggestion(word, commonWords()); !near.empty())
        return "D" + near.substr(3);
    return "'" + word.str() + "' is no word of the IR, which may be newer than " + ours + '.' + way;
}

} // namespace

bool isBitcode(StringRef bytes) {
    return bytes.size() >= 4 && llvm::isBitcode(bytes.bytes_begin(), bytes.bytes_end());
}

llvm::Error refuseUnparsed(const std::string& path, StringRef content, const llvm::SMDiagnostic& diagnostic) {
    const std::string message = (diagnostic.getMessage() + "\n" + causeOf(content, diagnostic)).str();
    if (diagnostic.getLineNo() <= 0)
        return refuse(path + ": " + message);
    return refuse(message, SourceLocation{path, diagnostic.getLineNo(), diagnostic.getColumnNo() + 1,
                                          diagnostic.getLineContents().str()});
}

} // namespace lanescope
