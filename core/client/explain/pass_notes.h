// What the passes that shape control flow are for.
#pragma once

#include <string_view>

namespace lanescope {

struct PassNote {
    const char* pass;
    const char* purpose;
    const char* needs;
};

/// Takes a step, such as "lcssa#2". Null for any other pass.
const PassNote* noteOn(std::string_view pass);

} // namespace lanescope
