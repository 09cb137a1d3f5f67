#include "views/source/line_colours.h"

#include <QRegularExpression>

namespace lanescope {
namespace {

QColor colorOf(Token token, const Theme& theme) {
    if (token == Token::Comment)
        return theme.muted;
    return token == Token::Plain ? theme.text : theme.of(token);
}

void addRange(Ranges& ranges, qsizetype start, qsizetype length, const QColor& color) {
    ranges.append({static_cast<int>(start), static_cast<int>(length), {}});
    ranges.back().format.setForeground(color);
}

} // namespace

Ranges coloursOfC(const QString& line, const Theme& theme) {
    static const QRegularExpression tokens(
        R"((//.*|/\*.*?(?:\*/|$)|^\s*\*(?:\s.*|/|$))|("(?:\\.|[^"])*"?)|(^\s*#\s*\w+|\b__\w+|\b(?:kernel|global|local|constant)\b)|)"
        R"(\b(if|else|for|while|do|switch|case|default|break|continue|goto|return|struct|template|typedef)\b|)"
        R"(\b(void|const|static|extern|inline|auto|bool|unsigned|size_t|(?:u?(?:char|short|int|long)|float|double|half)\d*)\b|(\b\d[\w.]*))");
    constexpr std::array kinds{Token::Comment, Token::Metadata, Token::Global,
                               Token::Opcode,  Token::Label,    Token::Number};
    Ranges ranges;
    for (const QRegularExpressionMatch& match : tokens.globalMatch(line))
        addRange(ranges, match.capturedStart(), match.capturedLength(),
                 theme.of(kinds[match.lastCapturedIndex() - 1]));
    return ranges;
}

Ranges coloursOfLlvm(const QString& line, const Theme& theme) {
    static const Snapshot nothing;
    static const Syntax syntax(nothing);
    Ranges ranges;
    const std::string text = line.toStdString();
    qsizetype at = 0;
    const bool isLabel = !line.startsWith(' ') && line.section(';', 0, 0).trimmed().endsWith(':');
    for (const Span& span : syntax.split(text, line.startsWith(' '))) {
        const qsizetype length = QString::fromUtf8(span.text).size();
        Token token = span.token;
        if (line.startsWith('#'))
            token = Token::Comment;
        else if (isLabel && token != Token::Comment)
            token = Token::Label;
        addRange(ranges, at, length, colorOf(token, theme));
        at += length;
    }
    return ranges;
}

} // namespace lanescope
