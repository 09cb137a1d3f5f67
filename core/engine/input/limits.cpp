#include "core/engine/input/limits.h"

#include "core/engine/input/input_error.h"

#include <llvm/IR/CycleInfo.h>

#include <sys/resource.h>

namespace lanescope {
namespace {

constexpr int maxBracketDepth = 1000;
constexpr unsigned maxCycleDepth = 200;
constexpr rlim_t maxMemory = rlim_t{12} << 30;

} // namespace

llvm::Error checkBrackets(llvm::StringRef text) {
    int depth = 0;
    bool isCode = true;
    bool isComment = false;
    for (const char c : text) {
        isComment = c != '\n' && (isComment || (isCode && c == ';'));
        isCode = c == '\n' || (!isComment && isCode != (c == '"'));
        if (isCode && (c == '[' || c == '(' || c == '{' || c == '<') && ++depth > maxBracketDepth)
            return refuse("brackets nest deeper than the limit of " + llvm::Twine(maxBracketDepth));
        depth -= isCode && (c == ']' || c == ')' || c == '}' || c == '>');
    }
    return llvm::Error::success();
}

llvm::Error checkBlockCount(llvm::StringRef function, std::size_t blocks) {
    if (blocks <= maxBlocks)
        return llvm::Error::success();
    return refuse(function + " has " + llvm::Twine(blocks) + " blocks, more than the limit of " +
                  llvm::Twine(maxBlocks));
}

llvm::Error checkSizes(llvm::Module& module) {
    for (llvm::Function& function : module) {
        const std::size_t blocks = function.size();
        if (llvm::Error error = checkBlockCount(function.getName(), blocks))
            return error;
        if (blocks <= maxCycleDepth)
            continue;
        llvm::CycleInfo cycles;
        cycles.compute(function);
        if (llvm::any_of(function, [&](auto& block) { return cycles.getCycleDepth(&block) > maxCycleDepth; }))
            return refuse("the cycles of " + function.getName() + " nest deeper than the limit of " +
                          llvm::Twine(maxCycleDepth));
    }
    return llvm::Error::success();
}

void limitMemory() {
    // The address sanitizer reserves terabytes.
    if (rlimit limit{}; !LLVM_ADDRESS_SANITIZER_BUILD && getrlimit(RLIMIT_DATA, &limit) == 0) {
        limit.rlim_cur = std::min(limit.rlim_cur, maxMemory);
        setrlimit(RLIMIT_DATA, &limit);
    }
}

} // namespace lanescope
