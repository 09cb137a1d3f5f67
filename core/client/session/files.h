// Finding kernels in folders, and writing files.
#pragma once

#include <QStringList>

#include <optional>

namespace lanescope {

/// A folder's kernels, in order; for anything else, the path itself.
QStringList filesUnder(const QString& path);
/// Also by way of a link. False if either is missing.
/// The earliest code in a folder of one compilation's dumps, or the source of a crash reproducer's script.
/// Any other path stays as it is.
QString fileMeantBy(const QString& path);

bool isSameFile(const QString& one, const QString& other);
/// Writes all of it or nothing. Returns what went wrong, if anything did.
std::optional<QString> saveFile(const QString& path, const QByteArray& content);

} // namespace lanescope
