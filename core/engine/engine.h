// The engine's whole job: one request in, its events out.
#pragma once

#include "core/engine/pipeline/channel.h"

namespace lanescope {

[[noreturn]] void serve(std::string_view packedRequest, Channel& channel);

} // namespace lanescope
