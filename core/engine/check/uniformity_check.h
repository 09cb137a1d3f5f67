// Puts to the test what LLVM calls or marks uniform.
#pragma once

#include "core/engine/exec/wave.h"
#include "core/model/verdict.h"

namespace lanescope::check {

class UniformityCheck : public exec::Observer {
public:
    UniformityCheck() : Observer({Claims}) {}
    void claimedUniform(const exec::Wave& wave, exec::Location location, Claim claim,
                        const exec::LaneValue& value, exec::Scalar type) override;

    /// The first that the analysis is at fault for, and the first against a mark.
    std::array<std::optional<Finding>, 2> findings;
};

} // namespace lanescope::check
