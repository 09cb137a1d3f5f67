// Where the value of a physical register comes from. LLVM has no uniformity after allocation, so this claims
// none: it follows what instructions read back to the nearest thing in which lanes can differ.
#pragma once

#include "core/model/profile.h"

namespace lanescope {

/// Takes "v3", "s[4:5]", "vcc" and "$vgpr3". Of several registers, it gives the first.
std::optional<PhysicalRegister> registerNamed(std::string_view name);
std::string nameOf(PhysicalRegister reg);

class RegisterFlow {
public:
    struct Link {
        InstructionRef at; ///< With no block, the function's start.
        /// What it takes from the next link; for the start, what it gives.
        std::optional<PhysicalRegister> reg;
    };

    /// The snapshot and the profile outlive this object.
    RegisterFlow(const Snapshot& snapshot, const Profile& profile, bool isKernel);

    std::vector<InstructionRef> writersOf(PhysicalRegister reg) const;
    /// The shortest. Empty if all that the instruction is computed from is the same in all lanes.
    std::vector<Link> chainOf(InstructionRef start) const;
    std::string textOf(const Link& link) const;
    /// One sentence.
    std::string describe(const Link& link) const;

private:
    /// Null for a line that the engine did not read as an instruction.
    const RegisterUse* useAt(InstructionRef at) const;

    const Snapshot& snapshot_;
    const std::vector<std::vector<RegisterUse>>& uses_;
    bool isKernel_;
    std::vector<std::vector<int>> predecessors_;
};

} // namespace lanescope
