// Compared functions, as text and as JSON.
#pragma once

#include "core/client/diff/compared_function.h"
#include "core/client/profile/cost_wording.h"
#include "core/client/session/comparison_spec.h"

#include <QJsonObject>

namespace lanescope {

struct ComparedRow {
    std::string file;
    ComparedFunction function;
    Sides<std::shared_ptr<const CostReport>> profiles; ///< Both null unless both sides were profiled.
    Sides<SourceLines> sources;
};

/// On behaviour alone.
Verdict::Kind verdictOf(const ComparedFunction& function);

QJsonObject toJson(const ComparedRow& row);

void printComparison(const std::vector<ComparedRow>& rows, const ComparisonSpec& spec, bool onlySummary,
                     qsizetype refused);

} // namespace lanescope
