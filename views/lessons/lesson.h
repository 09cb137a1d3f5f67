// A lesson, as its Markdown file has it. docs/teaching.md describes the format.
#pragma once

#include <QStringList>
#include <QUrlQuery>

#include <variant>
#include <vector>

namespace lanescope {

struct LessonPage {
    QString title;
    QString kernel; ///< Its own, or else that of the page before.
    QString source; ///< The kernel in C, which stays beside its graph.
    QUrlQuery view; ///< What the window shows when the page opens.
    QString text;
    QString answer;       ///< What follows the question; empty on a page that asks none.
    QStringList blocks;   ///< Those that answer it when they are clicked.
    QUrlQuery answerView; ///< What the window shows with the answer.
    QStringList claims;
};

struct Lesson {
    /// The other result says what is wrong with it.
    static std::variant<Lesson, QString> read(const QString& path);

    QString path;
    QString title;
    std::vector<LessonPage> pages;
};

/// In the order of their names.
QStringList lessonsIn(const QString& folder);

} // namespace lanescope
