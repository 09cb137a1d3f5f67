// A machine function as text, in MIR or assembly. Its blocks and lines are counted as in its snapshot.
#pragma once

#include "core/model/snapshot.h"

#include <llvm/ADT/StringRef.h>

namespace lanescope {

struct MachineText {
    /// Of one function, as `llc` prints it. Lines are those in `sourceFile`, or without one in the main file.
    static MachineText ofAssembly(llvm::StringRef assembly, llvm::StringRef sourceFile);

    struct Line {
        std::string text;
        std::uint32_t sourceLine = 0;
    };
    struct Block {
        std::string name;
        std::vector<Line> lines;
    };

    Level level = Level::Mir;
    std::string header; ///< MIR has its properties, frame objects and live-ins there.
    std::vector<Block> blocks;
    /// A kernel's assembly has its descriptor there, and the linked LLVM's MIR its `argumentInfo`.
    std::string footer;
};

} // namespace lanescope
