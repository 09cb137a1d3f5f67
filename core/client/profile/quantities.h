// The numbers that can be followed along a function's steps.
#pragma once

#include "core/model/trace.h"

#include <span>

namespace lanescope {

struct Quantity {
    const char* key;
    const char* name;
    int Counts::* count = nullptr;
    std::optional<int> Resources::* resource = nullptr; ///< Before the assembly, it needs live registers.

    /// Nothing at a step that does not have it.
    std::optional<int> after(const FunctionTrace& function, int step) const;
    /// Against the last step before that had it; 0 if there is none.
    int changeAt(const FunctionTrace& function, int step) const;
    /// The step that did most harm to it, or `none`. One that changes the level of the code does not count,
    /// as numbers mean something else at each.
    int worstStep(const FunctionTrace& function) const;
};

std::span<const Quantity> allQuantities();
/// Null if there is none with this key.
const Quantity* quantityNamed(std::string_view key);

/// "12 SGPRs, 4 VGPRs, ...", without the occupancy.
std::string describeUse(const Resources& resources);
/// "8 waves per SIMD, limited by VGPRs"; empty if unknown.
std::string describeOccupancy(const Resources& resources);
/// "vgprs", "lds", ...; empty if unknown.
std::string_view nameOf(Resources::Limit limit);

} // namespace lanescope
