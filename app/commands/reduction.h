// Shrinks an input with llvm-reduce, which asks `lanescope check --expect` whether the finding is still
// there.
#pragma once

#include "app/commands/invocation.h"

#include <QByteArray>

namespace lanescope {

struct Reduced {
    QByteArray test; ///< IR under a RUN line and a description of the finding.
    Finding finding;
};

enum class Effort : std::uint8_t {
    Quick, ///< Seconds: enough for a small generated kernel.
    Thorough,
};

/// Keeps the finding that matches `key`, or with no key the last, which is where earlier ones lead.
/// Complains by itself where it gives an exit code.
std::variant<Reduced, ExitCode> reduce(const Request& request, TimeLimit limit, const std::string& key,
                                       Effort effort);

} // namespace lanescope
