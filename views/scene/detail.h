// How much of each block a picture shows.
#pragma once

#include <QStringList>

#include <optional>

namespace lanescope {

enum class Detail : std::uint8_t { Names, ControlFlow, Instructions };

/// As the command line, lessons and the settings write them.
inline const QStringList detailWords{"names", "control-flow", "instructions"};

inline std::optional<Detail> detailNamed(const QString& word) {
    return detailWords.contains(word) ? std::optional(static_cast<Detail>(detailWords.indexOf(word)))
                                      : std::nullopt;
}

} // namespace lanescope
