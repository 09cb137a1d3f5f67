// How a function asks about its launch without an intrinsic, or with the help of its kernel.
#pragma once

#include "core/engine/exec/wave.h"

#include <llvm/IR/InstrTypes.h>
#include <llvm/TargetParser/Triple.h>

namespace lanescope::exec::ir {

/// It has no body, or it only talks to the host, as `printf`, `assert` and `malloc` do through this one.
inline bool isOutsideProgram(const llvm::Function& function) {
    return function.isDeclaration() || function.getName() == "__ockl_hostcall_internal";
}

enum class LaunchQuery : std::uint8_t { LocalId, GroupId, GlobalId, LocalSize, GroupCount, GlobalSize };

/// OpenCL and HIP ask the device libraries for their ids, and are often compiled without those.
std::optional<LaunchQuery> libraryQueryOf(const llvm::CallBase& call);
Word answer(LaunchQuery query, const exec::Wave& wave, int lane, Word dimension);

/// What comes before a kernel's arguments on a system that has no other place for the launch's sizes.
Word kernargHeaderBytes(const llvm::Triple& triple);

/// The number by which callees find the LDS of the function, or of a kernel that calls it.
std::optional<Word> ldsKernelIdOf(const llvm::Function& function);

} // namespace lanescope::exec::ir
