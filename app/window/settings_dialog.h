// The dialogs that ask how to compile, and what to compare.
#pragma once

#include "core/client/file_comparison.h"
#include "core/client/session.h"

#include <QWidget>

namespace lanescope {

/// The LLVM build, clang, and the options that have no place on the toolbar.
void showSettings(Session& session, QWidget* window);
void askWhatToCompare(const Rivalry& proposal, QWidget* window,
                      const std::function<void(const Rivalry&)>& compare);

} // namespace lanescope
