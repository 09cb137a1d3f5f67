// Command lines, as they are shown to users and handed to other programs.
#pragma once

#include "core/model/request.h"

namespace lanescope {

/// "gfx90a:xnack-" gives the processor and the feature "-xnack".
void setTargetId(std::string_view id, Options& options);
/// As for llc, "a,-b" means "+a,-b".
std::string signedFeatures(std::string_view features);

/// Quoted for a POSIX shell, where that is needed.
std::string shellWord(std::string_view text);
/// Each quoted where that is needed.
std::string shellCommand(std::vector<std::string> words);

/// The command line's options that give these.
std::vector<std::string> optionWords(const Options& options);

} // namespace lanescope
