// Tells faults apart by what brings them about, and not by the way in which they happened to show.
#pragma once

#include "core/model/finding.h"

#include <QStringList>

namespace lanescope {

struct FaultCause {
    QString culprit;        ///< A pass or an analysis, with the way it fails where that tells much.
    QStringList operations; ///< Those that the reduced test needs. Empty if the fault is one of control flow.

    /// Whether a test with that cause could be cut down further, to one with this.
    bool explains(const FaultCause& other) const;
};

FaultCause causeOf(const Finding& finding, const std::vector<std::string>& operations);
/// Findings with the same hint are likely to have the same cause. It is known before any reduction.
QString hintOf(const Finding& finding);

/// "Cause: amdgpu-isel; ctlz select", for a comment in the test.
QString causeLineOf(const FaultCause& cause);
std::optional<FaultCause> readCause(const QByteArray& test);

} // namespace lanescope
