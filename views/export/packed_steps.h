// The HTML of a function's steps, packed for the report's script. One step is much like the next, so each
// distinct line is kept once, and a step is runs of those lines. Most lines differ from another only in their
// numbers, so a line is kept as its shape, which has 0 for each number, and as the change in each of those.
#pragma once

#include <QByteArrayList>
#include <QHash>
#include <QJsonArray>

namespace lanescope {

class PackedSteps {
public:
    void add(const QByteArray& html);
    /// JSON, deflated and in Base64. "lines" has the index of each line's shape in "shapes", and "numbers"
    /// has for each shape the changes from one of its lines to the next. "steps" has the start and the length
    /// of each run.
    QByteArray finish() const;

private:
    QHash<QByteArray, int> indices_;
    QByteArrayList lines_;
    QJsonArray steps_;
};

} // namespace lanescope
