#include "core/engine/input/parse_errors.h"

#include "core/engine/input/input_error.h"
#include "core/engine/input/pasted_text.h"
#include "core/model/source_signs.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/Support/Regex.h>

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
        return "This is not LLVM IR, MIR, a log of passes, OpenCL C or HIP.";
    if (const std::string type =
            message.contains("sized") || message.contains("type") ? firstUndefinedType(content) : "";
        !type.empty())
        return "The text does not define the type " + type + ". Its line, \"" + type +
               " = type …\", is needed too.";
    const bool meetsUnknownWord = message.starts_with("expected") ||
                                  message.contains("unterminated attribute") ||
                                  message.starts_with("invalid field") || message.contains("unknown");
    return meetsUnknownWord ? "If it is no slip, the IR may be newer than " + ours + '.' + way : "";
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
