// Verdicts and inputs, as text and as JSON.
#pragma once

#include "core/model/finding_wording.h"

#include <QJsonArray>
#include <QJsonObject>

#include <iosfwd>

namespace lanescope {

QJsonObject toJson(const WaveInput& input);
QJsonArray toJson(Dim3 size);
QJsonArray toJson(const std::vector<Warning>& warnings);
QJsonObject toJson(const Finding& finding);
QJsonObject toJson(const Verdict& verdict);

void printFinding(std::ostream& out, std::string_view lead, const Finding& finding);
void printWarning(std::ostream& out, std::string_view lead, const Warning& warning);
void printVerdict(std::ostream& out, const std::string& subject, const Verdict& verdict);

} // namespace lanescope
