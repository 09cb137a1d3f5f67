// A call of a function whose meaning is unknown. What it gives and writes is a fixed function of what it is
// given, and one that has effects shows the outside its arguments and the bytes that those point to.
#pragma once

#include "core/engine/exec/wave.h"

namespace lanescope::exec {

struct CallEffects {
    llvm::StringRef name; ///< Lasts as long as the process.
    bool hasEffects = false;
    bool isUniform = false;
    bool isLibraryCall = false;
    Word readPointers = 0; ///< Sets of operands.
    Word writtenPointers = 0;

    bool operator==(const CallEffects&) const = default;
};

/// One scalar of an argument or of the result.
struct TypedValue {
    LaneValue value;
    Scalar type;
};

/// `target` is null for a call by name.
void callUnknown(Wave& wave, Location location, const CallEffects& call, const LaneValue* target,
                 llvm::ArrayRef<TypedValue> operands, llvm::ArrayRef<TypedValue> results);

} // namespace lanescope::exec
