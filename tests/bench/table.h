// A table of results, as Markdown.
#pragma once

#include <QStringList>

namespace lanescope::bench {

class Table {
public:
    explicit Table(const QStringList& headings);

    /// Also prints the row, as measuring takes minutes.
    void add(const QStringList& cells);
    /// Replaces the table that follows `<!-- name -->` in the document.
    bool writeInto(const QString& path, const QString& name) const;

private:
    QString text_;
};

/// "3.1 ms", "2.58 s".
QString duration(double milliseconds);
/// "1.21×".
QString times(double ratio);
QString target(const QString& wording, bool met);

} // namespace lanescope::bench
