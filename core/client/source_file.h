// Reads what the user opened.
#pragma once

#include "core/model/events.h"
#include "core/model/request.h"

#include <QString>

namespace lanescope {

/// "-" is standard input.
std::variant<Source, Failure> readSource(const QString& path);

} // namespace lanescope
