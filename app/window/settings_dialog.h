// The dialog that asks how to compile.
#pragma once

#include "core/client/session/session.h"

#include <QWidget>

namespace lanescope {

/// The LLVM build, clang, and the options that have no place on the toolbar.
void showSettings(Session& session, QWidget* window);

} // namespace lanescope
