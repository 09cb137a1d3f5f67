// A profile as text and as JSON.
#pragma once

#include "core/client/profile/cost_wording.h"

#include <QJsonArray>
#include <QJsonObject>

namespace lanescope {

void printProfile(const CostReport& report, const SourceLines& source);
/// The baseline's beside the patched side's.
void printProfiles(const Sides<const CostReport*>& reports, const Sides<SourceLines>& sources);

QJsonObject toJson(const CostReport& report);
QJsonValue toJson(const std::optional<Resources>& resources);
QJsonArray toJson(const std::vector<ChainNote>& chain, const std::string& file);

} // namespace lanescope
