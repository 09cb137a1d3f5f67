// Reads and writes .lanescope files. docs/workspaces.md describes the format.
#pragma once

#include "core/client/workspace/saved_workspace.h"

#include <expected>

namespace lanescope {

inline bool isWorkspaceFile(const QString& path) {
    return path.endsWith(".lanescope", Qt::CaseInsensitive);
}

/// Only the window's own copy may name files of this machine, and it alone has an origin.
enum class Author : std::uint8_t { Anyone, ThisWindow };

/// Unpacks its files into the cache, where its kernels' paths then lead. Runs nothing.
std::expected<SavedWorkspace, QString> readWorkspace(const QString& path, Author author = Author::Anyone);
/// Writes all of it or nothing. Returns what went wrong, if anything did.
std::optional<QString> writeWorkspace(const QString& path, const SavedWorkspace& workspace);

} // namespace lanescope
