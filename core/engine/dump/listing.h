// A function as LLVM printed it, in IR or machine code. Its graph is read from the text, so it needs no
// parser that knows the release.
#pragma once

#include "core/model/snapshot.h"

#include <llvm/ADT/StringRef.h>

namespace lanescope {

/// The whole text of one function within a dump.
struct FunctionText {
    std::string name; ///< Plain.
    llvm::StringRef text;
    Level level = Level::Ir;
};

/// Leaves out a function whose end is cut off.
std::vector<FunctionText> functionsIn(llvm::StringRef dump);
/// The name of an entry block that has no label: the number after those of the arguments.
std::string unlabelledEntryOf(llvm::StringRef definition);

struct Listing {
    explicit Listing(const FunctionText& function);

    struct BlockText {
        std::vector<std::string> preamble;
        std::vector<std::string> instructions;
    };
    Level level;
    std::vector<std::string> header;
    /// With names, successors and the flags that text tells. They have no identities or line ids.
    std::vector<Block> blocks;
    std::vector<BlockText> texts;
    /// Stays when only the numbers of metadata, attribute groups and slots differ.
    std::uint64_t digest = 0;
};

} // namespace lanescope
