#include "views/export/packed_steps.h"

#include <QJsonDocument>
#include <QJsonObject>

#include <charconv>
#include <ranges>

namespace lanescope {
namespace {

/// A leading zero is a number of its own, so that the digits come back as they were.
std::pair<QByteArray, std::vector<int>> shapeAndNumbersOf(const QByteArray& line) {
    constexpr std::ptrdiff_t maxDigits = 9;
    QByteArray shape;
    std::vector<int> numbers;
    for (const char* at = line.begin(); at != line.end();) {
        const bool isNumber = *at >= '0' && *at <= '9';
        shape += isNumber ? '0' : *at;
        at = isNumber ? std::from_chars(at, at + std::min(*at == '0' ? 1 : maxDigits, line.end() - at),
                                        numbers.emplace_back())
                            .ptr
                      : at + 1;
    }
    return {shape, numbers};
}

} // namespace

void PackedSteps::add(const QByteArray& html) {
    std::vector<int> runs;
    for (const QByteArray& line : html.split('\n')) {
        const int next = runs.empty() ? -1 : runs.end()[-2] + runs.back();
        if (!indices_.contains(line)) {
            indices_[line] = static_cast<int>(lines_.size());
            lines_ << line;
        }
        if (indices_[line] == next)
            ++runs.back();
        else
            runs.insert(runs.end(), {indices_[line], 1});
    }
    // A start is given from the end of the run before, as small numbers repeat.
    QJsonArray step;
    for (int end = 0; const auto run : runs | std::views::chunk(2))
        step << run[0] - std::exchange(end, run[0] + run[1]) << run[1];
    steps_.append(step);
}

QByteArray PackedSteps::finish() const {
    struct Shape {
        int index = 0;
        std::vector<int> last;
        QJsonArray changes;
    };
    QHash<QByteArray, Shape> known;
    QByteArrayList shapes;
    QJsonArray lines;
    for (const QByteArray& line : lines_) {
        const auto [text, numbers] = shapeAndNumbersOf(line);
        if (!known.contains(text)) {
            known[text] = {static_cast<int>(shapes.size()), std::vector<int>(numbers.size())};
            shapes << text;
        }
        Shape& shape = known[text];
        lines << shape.index;
        for (const auto [number, last] : std::views::zip(numbers, shape.last))
            shape.changes << number - std::exchange(last, number);
    }
    QJsonArray numbers;
    for (const QByteArray& text : shapes)
        numbers.append(known[text].changes);
    const QJsonObject whole{{"shapes", QString::fromUtf8(shapes.join('\n'))},
                            {"lines", lines},
                            {"numbers", numbers},
                            {"steps", steps_}};
    constexpr qsizetype lengthInFront = 4; // which Qt adds to zlib's format
    return qCompress(QJsonDocument(whole).toJson(QJsonDocument::Compact)).sliced(lengthInFront).toBase64();
}

} // namespace lanescope
