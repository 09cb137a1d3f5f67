// Between the core's strings, which are UTF-8, and Qt's.
#pragma once

#include <QStringList>

#include <string>
#include <vector>

namespace lanescope {

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text);
}

inline QStringList toQt(const std::vector<std::string>& words) {
    QStringList list;
    for (const std::string& word : words)
        list << toQt(word);
    return list;
}

inline std::vector<std::string> fromQt(const QStringList& list) {
    std::vector<std::string> words;
    words.reserve(list.size());
    for (const QString& word : list)
        words.push_back(word.toStdString());
    return words;
}

} // namespace lanescope
