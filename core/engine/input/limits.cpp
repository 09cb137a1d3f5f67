#include "core/engine/input/limits.h"

#include "core/engine/input/refusal.h"

#include <llvm/IR/CycleInfo.h>

#include <sys/resource.h>

namespace lanescope {
namespace {

constexpr int deepestBrackets = 1000;
constexpr unsigned deepestCycles = 200;
constexpr rlim_t mostMemory = rlim_t{12} << 30;

} // namespace

llvm::Error checkBrackets(llvm::StringRef text) {
    int depth = 0;
    bool isCode = true;
    bool isComment = false;
    for (const char c : text) {
        isComment = c != '\n' && (isComment || (isCode && c == ';'));
        isCode = c == '\n' || (!isComment && isCode != (c == '"'));
        if (isCode && (c == '[' || c == '(' || c == '{' || c == '<') && ++depth > deepestBrackets)
            return refuse("brackets nest deeper than the limit of " + llvm::Twine(deepestBrackets));
        depth -= isCode && (c == ']' || c == ')' || c == '}' || c == '>');
    }
    return llvm::Error::success();
}

llvm::Error checkBlockCount(llvm::StringRef function, std::size_t blocks) {
    if (blocks <= mostBlocks)
        return llvm::Error::success();
    return refuse(function + " has " + llvm::Twine(blocks) + " blocks, more than the limit of " +
                  llvm::Twine(mostBlocks));
}

llvm::Error checkSizes(llvm::Module& module) {
    for (llvm::Function& function : module) {
        const std::size_t blocks = function.size();
        if (llvm::Error error = checkBlockCount(function.getName(), blocks))
            return error;
        if (blocks <= deepestCycles)
            continue;
        llvm::CycleInfo cycles;
        cycles.compute(function);
        if (llvm::any_of(function, [&](auto& block) { return cycles.getCycleDepth(&block) > deepestCycles; }))
            return refuse("the cycles of " + function.getName() + " nest deeper than the limit of " +
                          llvm::Twine(deepestCycles));
    }
    return llvm::Error::success();
}

void limitMemory() {
    // The address sanitizer reserves terabytes.
    if (rlimit limit{}; !LLVM_ADDRESS_SANITIZER_BUILD && getrlimit(RLIMIT_DATA, &limit) == 0) {
        limit.rlim_cur = std::min(limit.rlim_cur, mostMemory);
        setrlimit(RLIMIT_DATA, &limit);
    }
}

} // namespace lanescope
