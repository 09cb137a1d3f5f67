// Reads what the user opened, and tells what kind of input it is.
#pragma once

#include "core/model/events.h"

#include <QStringConverter>
#include <QStringList>

namespace lanescope {

/// How a file holds its text, so that it can be saved in the same way.
struct TextForm {
    QStringConverter::Encoding encoding = QStringConverter::Utf8;
    bool hasByteOrderMark = false;
    bool hasCarriageReturns = false;

    QByteArray encode(QString text) const;
};

/// "-" is standard input.
std::variant<Source, Failure> readSource(const QString& path, TextForm* form = nullptr);
Source sourceFrom(const QString& path, const QByteArray& content, TextForm* form = nullptr);
/// For a text that has no name yet: "kernel.hip".
QString defaultNameFor(const Source& source);
bool isText(const Source& source);

} // namespace lanescope
