// How a command ends, and what it says when that is badly.
#pragma once

#include <QJsonArray>

#include <string>

namespace lanescope {

enum class ExitCode : std::uint8_t {
    Done = 0,
    Found = 1, ///< A finding, or a pass that failed.
    BadInput = 2,
    Undecided = 3,
    Skip = 125, ///< For git bisect.
};

/// Prints "lanescope: message" to standard error.
ExitCode reportError(const std::string& message, ExitCode code = ExitCode::BadInput);

/// Returns false after reporting an error.
bool saveOrReport(const QString& path, const QByteArray& content);

/// For the commands that go on to the next file. Adds the refusal to `errors`, as JSON has them.
void reportFileError(const std::string& file, const std::string& message, QJsonArray& errors);

} // namespace lanescope
