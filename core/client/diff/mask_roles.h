// What each instruction on exec does for control flow, once the pseudo instructions that said so are gone.
#pragma once

#include "core/model/snapshot.h"

namespace lanescope {

struct MaskRole {
    InstructionRef at;
    MaskOp role = MaskOp::None;
    std::string mask;          ///< The register that keeps the lanes which have to wait, if one does.
    InstructionRef restoredBy; ///< What switches those on again, if it can be found.
};

/// In the function's order. They are told by the shapes that si-lower-control-flow and later passes leave.
std::vector<MaskRole> findMaskRoles(const Snapshot& snapshot);

} // namespace lanescope
