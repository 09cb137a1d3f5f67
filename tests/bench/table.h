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

struct Share {
    int part = 0;
    int all = 0;

    void add(int some, int of) {
        part += some;
        all += of;
    }
    QString text() const {
        return QString("%1 of %2, %3%").arg(part).arg(all).arg(100.0 * part / all, 0, 'f', 1);
    }
    QStringList row(const QString& label, int least) const {
        return {label, text(),
                least == 0 ? "" : target(QString("%1%").arg(least), 100 * part >= least * all)};
    }
};

} // namespace lanescope::bench
