// Verdicts and inputs, as text and as JSON.
#pragma once

#include "core/model/verdict.h"

#include <QJsonObject>

#include <iosfwd>

namespace lanescope {

QJsonObject toJson(const WaveInput& input);
QJsonObject toJson(const Finding& finding);
QJsonObject toJson(const Verdict& verdict);

/// "hang:fix-irreducible", as `--expect` takes it. Findings with one key are taken for one fault.
std::string keyOf(const Finding& finding);
bool matchesKey(const Finding& finding, std::string_view key);
void printFinding(std::ostream& out, std::string_view lead, const Finding& finding);
void printVerdict(std::ostream& out, const std::string& subject, const Verdict& verdict);

} // namespace lanescope
