// The graphs and the diff of one step, for the report.
#pragma once

#include "views/export/report.h"

namespace lanescope {

QByteArray htmlOf(const Slide& slide);

} // namespace lanescope
