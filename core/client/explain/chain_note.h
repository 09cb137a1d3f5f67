// A link of a chain of causes in words, whether it is one of LLVM's values or of physical registers.
#pragma once

#include "core/client/explain/divergence.h"
#include "core/client/explain/register_flow.h"

namespace lanescope {

struct ChainNote {
    Cause cause = Cause::Source;
    std::string block; ///< Empty for an argument.
    std::string code;
    std::string why;
    int line = 0;
    std::string variable;   ///< Of the source, where debug records tell.
    bool isWritten = false; ///< The source has it at that very line, unlike a phi or what a pass has made up.
};

ChainNote noteOn(const Link& link, const Divergence& divergence);
std::vector<ChainNote> notesOn(const std::vector<Link>& links, const Divergence& divergence);
std::vector<ChainNote> notesOn(const std::vector<RegisterFlow::Link>& links, const RegisterFlow& flow,
                               const Snapshot& snapshot);

/// Its ends, each link that is no mere operand, and one for each source line that it goes through.
std::vector<ChainNote> abridged(const std::vector<ChainNote>& chain);

} // namespace lanescope
