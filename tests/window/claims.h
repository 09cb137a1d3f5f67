// Compares a lesson's claims with what the window has from the engine. docs/teaching.md lists their forms.
#pragma once

#include "views/state/workspace.h"

namespace lanescope::test {

/// Empty if the claim holds; else what is so instead.
QString refutationOf(const QString& claim, Workspace& workspace);

} // namespace lanescope::test
