#include "tests/bench/table.h"

#include "core/client/session/files.h"
#include "tests/support/inputs.h"

#include <QRegularExpression>

#include <iostream>

namespace lanescope::bench {
namespace {

QString toThreeDigits(double number) {
    const int decimals = 2 - (number >= 10) - (number >= 100);
    return QString::number(number, 'f', decimals);
}

} // namespace

Table::Table(const QStringList& headings) {
    add(headings);
    add(QStringList(headings.size(), "---"));
}

void Table::add(const QStringList& cells) {
    const QString row = "| " + cells.join(" | ") + " |\n";
    std::cout << row.toStdString() << std::flush;
    text_ += row;
}

bool Table::writeInto(const QString& path, const QString& name) const {
    QString document = test::readFile(path);
    const auto old = QRegularExpression("<!-- " + name + " -->\n((?:\\|.*\n)*)").match(document);

    return old.hasMatch() &&
           !saveFile(path, document.replace(old.capturedStart(1), old.capturedLength(1), text_).toUtf8());
}

QString duration(double milliseconds) {
    return milliseconds < 1000 ? toThreeDigits(milliseconds) + " ms"
                               : toThreeDigits(milliseconds / 1000) + " s";
}

QString times(double ratio) {
    return toThreeDigits(ratio) + "×";
}

QString target(const QString& wording, bool met) {
    return wording + (met ? ": met" : ": **missed**");
}

} // namespace lanescope::bench
