// Triton's cache has a kernel's processor and launch in a JSON file beside its dumps.
#pragma once

#include "core/model/request.h"

namespace lanescope {

/// Fills in what the request leaves open, if its source has such a file.
void addTritonMetadata(Request& request, std::vector<std::string>& notes);

} // namespace lanescope
