// The graphs and the diff of each step of a function, for the report.
#pragma once

#include "views/export/report.h"

#include <QHash>
#include <QJsonArray>

namespace lanescope {

QByteArray htmlOf(const Slide& slide);

/// One step is much like the next, so each distinct line is kept once, and a step is runs of those lines.
class PackedSteps {
public:
    void add(const QByteArray& html);
    /// JSON with "lines" and "steps", deflated and in Base64. A step has the start and the length of each
    /// run.
    QByteArray finish() const;

private:
    QHash<QByteArray, int> numbers_;
    QByteArrayList lines_;
    QJsonArray steps_;
};

} // namespace lanescope
