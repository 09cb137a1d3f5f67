#include "views/lessons/lesson.h"

#include "core/client/session/source_file.h"
#include "views/lessons/view_request.h"

#include <QDir>
#include <QRegularExpression>

namespace lanescope {
namespace {

class Reader {
public:
    /// Returns what is wrong with the line, if anything is.
    QString take(const QString& line) {
        static const QRegularExpression directive(R"(^\s*<!--\s*(show|predict|claim):?\s*(.*?)\s*-->\s*$)");
        if (line.startsWith("```") && takeFence(line.split(' ')))
            return {};
        if (fenced_) {
            *fenced_ += line + '\n';
        } else if (!isInCode_ && line.startsWith("# ")) {
            lesson.title = line.sliced(2).trimmed();
        } else if (!isInCode_ && line.startsWith("## ")) {
            lesson.pages.push_back({line.sliced(3).trimmed(), page().kernel, page().source});
            isInAnswer_ = false;
        } else if (lesson.pages.empty()) {
            return {};
        } else if (const auto match = directive.match(line); !isInCode_ && match.hasMatch()) {
            return takeDirective(match.captured(1), match.captured(2));
        } else {
            (isInAnswer_ ? lesson.pages.back().answer : lesson.pages.back().text) += line + '\n';
            for (const auto& link : QRegularExpression(R"(\]\(show:([^)]*)\))").globalMatch(line))
                if (QString problem = checkView(QUrlQuery(link.captured(1))); !problem.isEmpty())
                    return problem;
        }
        return {};
    }

    Lesson lesson;

private:
    LessonPage& page() { return lesson.pages.empty() ? preamble_ : lesson.pages.back(); }

    /// Returns whether it opens or closes code that is not printed in the text.
    bool takeFence(const QStringList& words) {
        isInCode_ = !isInCode_;
        if (!isInCode_)
            return std::exchange(fenced_, nullptr) != nullptr;
        if (words.contains("kernel"))
            page().source.clear();
        if (words.contains("kernel") || words.contains("source"))
            (fenced_ = words.contains("kernel") ? &page().kernel : &page().source)->clear();
        return fenced_ != nullptr;
    }

    QString takeDirective(const QString& name, const QString& rest) {
        if (name == "claim") {
            page().claims << rest;
        } else if (name == "predict") {
            page().blocks = rest.split(' ', Qt::SkipEmptyParts);
            isInAnswer_ = true;
        } else {
            return checkView((isInAnswer_ ? page().answerView : page().view) = QUrlQuery(rest));
        }
        return {};
    }

    LessonPage preamble_;
    QString* fenced_ = nullptr;
    bool isInCode_ = false;
    bool isInAnswer_ = false;
};

} // namespace

std::variant<Lesson, QString> Lesson::read(const QString& path) {
    const auto source = readSource(path);
    if (const auto* failure = std::get_if<Failure>(&source))
        return QString::fromStdString(failure->message);
    Reader reader;
    reader.lesson = {path, QFileInfo(path).completeBaseName()};
    for (int number = 1;
         const QString& line : QString::fromStdString(std::get<Source>(source).bytes).split('\n')) {
        if (const QString problem = reader.take(line); !problem.isEmpty())
            return QString("%1:%2: %3").arg(path, QString::number(number), problem);
        ++number;
    }
    if (reader.lesson.pages.empty())
        return path + " has no page. Each starts with a heading, as in: ## Title";
    return reader.lesson;
}

QStringList lessonsIn(const QString& folder) {
    QStringList paths;
    for (const QFileInfo& file : QDir(folder).entryInfoList({"*.md"}, QDir::Files, QDir::Name))
        if (file.baseName().toUpper() != "README")
            paths << file.filePath();
    return paths;
}

} // namespace lanescope
