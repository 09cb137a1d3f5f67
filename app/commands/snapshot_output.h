// A snapshot with its facts, as `show` prints it.
#pragma once

#include "core/model/snapshot.h"

#include <QJsonObject>

#include <ostream>

namespace lanescope {

void printSnapshot(std::ostream& out, const Snapshot& snapshot);
QJsonObject toJson(const Snapshot& snapshot);

} // namespace lanescope
