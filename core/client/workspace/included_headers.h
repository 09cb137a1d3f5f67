// Finds the user's own headers that a source may include, without running a compiler.
#pragma once

#include <QStringList>

#include <map>

namespace lanescope {

/// Below /usr or /opt, where another machine has the same.
bool isSystemPath(const QString& path);

/// By their absolute paths. Conditions are not evaluated, so there may be more than a compiler would read.
/// `forced` are included ahead of the text.
std::map<QString, QByteArray> includedHeaders(const QString& path, const QByteArray& text,
                                              const QStringList& folders, const QStringList& forced);

} // namespace lanescope
