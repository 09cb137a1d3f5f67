// Tells findings that change behaviour from those that may only lead to such a change.
#pragma once

#include "core/model/finding.h"

namespace lanescope {

inline bool isHarmful(const Finding& finding) {
    return finding.kind != Finding::Kind::UnsoundUniformity && finding.kind != Finding::Kind::LaneSet;
}

} // namespace lanescope
