// What a function takes, and what it asks of its launch. It is read off the input and holds for every step.
#pragma once

#include "core/engine/exec/object.h"

namespace lanescope::exec {

/// OpenCL's offset of the global ids. `--arg` takes it by the names that the code object has for it.
constexpr std::array<llvm::StringLiteral, 3> globalOffsetNames{
    "hidden_global_offset_x", "hidden_global_offset_y", "hidden_global_offset_z"};

/// One scalar of an argument.
struct ArgumentScalar {
    std::string path; ///< "n", or "p.2" for a field.

    Field field; ///< Its type, and what it leads to.
    int kernargBit = 0;
    std::optional<std::pair<Word, Word>> range; ///< Inclusive.
    bool mayBeNull = false;
};

struct Parameter {
    std::string name;
    std::vector<ArgumentScalar> scalars;
    bool isUniform = true;
    /// A kernel gets a pointer to this offset of its arguments, in place of the scalars.
    std::optional<Word> byRefOffset;
    bool isUsed = true;
};

/// An object that an argument leads to, directly or through pointers in memory.
struct ArgumentObject {
    Object object;
    bool isRead = false;
    bool isWritten = false;
    /// Two objects of the same class may be one. 0 for an object that has to be its own.
    Word aliasClass = 0;
};

struct Signature {
    bool isKernel = false;
    int waveSize = maxLanes;
    int minWorkItems = 1;
    int maxWorkItems = lanescope::maxWorkItems;
    std::optional<Dim3> requiredSize;
    Dim3 maxGroups{INT32_MAX, INT32_MAX, INT32_MAX};
    bool isOpenCl = false;
    bool hasCodeObject4 = false; ///< Its implicit arguments have an older layout.

    std::vector<Parameter> parameters;
    std::vector<ArgumentObject> objects;        ///< Numbered from `FirstArgumentObject`.
    std::vector<Object> variables;              ///< Global ones that the host fills.
    std::vector<std::int64_t> comparedIntegers; ///< The constants that decide branches.

    // What it, or a callee, uses.
    int itemDimensions = 1;
    int groupDimensions = 0;
    bool sharesWithinGroup = false; ///< It has barriers.
    bool hasAtomics = false;

    /// Whether `--arg` takes this name.
    bool has(llvm::StringRef name) const;
    bool allowsWorkgroup(Dim3 size) const;
};

/// Whether `name` is the scalar's path, or that of an aggregate around it.
bool names(llvm::StringRef name, const ArgumentScalar& scalar);

} // namespace lanescope::exec
