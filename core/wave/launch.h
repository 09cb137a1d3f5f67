// What a function takes, and one choice of it. Both are fixed from the input and used for every step.
#pragma once

#include "core/wave/memory.h"

#include <llvm/Support/Error.h>

namespace llvm {
class Function;
class TargetMachine;
} // namespace llvm

namespace lanescope::wave {

struct Parameter {
    std::string name;
    Scalars scalars;
    Word kernargOffset = 0;
    Word byRefSize = 0; ///< Not 0 for a value that a kernel gets as a pointer into its arguments.
    bool isUniform = true;
    bool isPacked = false;                      ///< A vector whose elements lie in memory bit by bit.
    bool outlivesCall = true;                   ///< What it points to.
    Object::Fill fill = Object::Fill::Integers; ///< What the function seems to read through a pointer.
    std::vector<std::int64_t> tellingValues;    ///< Those that the function tests an integer for.
    std::optional<std::pair<Word, Word>> range; ///< Inclusive.

    bool isPointer() const { return scalars.size() == 1 && scalars.front().kind == Scalar::Kind::Pointer; }
};

struct Signature {
    Signature(const llvm::Function& function, const llvm::TargetMachine& machine);

    bool isKernel;
    int waveSize = mostLanes;
    int fewestWorkItems = 1;
    int mostWorkItems = 1024;
    std::optional<std::array<int, 3>> requiredSize;
    bool usesSecondDimension = false;
    bool hasManyGroups;
    bool hasCodeObject4 = false; ///< Its implicit arguments have an older layout.
    std::vector<Parameter> parameters;
    std::vector<std::int64_t> comparedIntegers; ///< The constants that decide branches.
};

struct Launch {
    /// Refuses an argument that the function does not have, or a value that does not fit it.
    static llvm::Expected<Launch> create(const Signature& signature, const WaveInput& given);

    Word workItemId(int lane, int dimension) const;
    Memory createMemory(const Executable& executable) const;

    WaveInput input; ///< Complete: it gives this launch again.
    int waveSize = mostLanes;
    LaneMask lanes = 0;
    std::array<int, 3> groupSize{1, 1, 1};
    std::array<int, 3> groupId{};
    /// For each parameter and each of its scalars: one word, or one for each lane.
    std::vector<std::vector<llvm::SmallVector<Word, 1>>> arguments;
    std::vector<std::pair<int, Object>> objects;
};

} // namespace lanescope::wave
