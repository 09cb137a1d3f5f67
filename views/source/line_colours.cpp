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

/// Where the code starts, after the end of a comment of earlier lines.
qsizetype endOfOpenComment(const QString& line) {
    return line.contains("*/") ? line.indexOf("*/") + 2 : line.size();
}

QRegularExpressionMatchIterator tokensOfC(const QString& line, bool inComment) {
    static const QRegularExpression tokens(
        R"((//.*|/\*.*?(?:\*/|$))|("(?:\\.|[^"])*"?|'(?:\\.|[^'\\])')|(^\s*#\s*\w+|\b__\w+|\b(?:kernel|global|local|constant)\b)|)"
        R"(\b(if|else|for|while|do|switch|case|default|break|continue|goto|return|struct|template|typedef)\b|)"
        R"(\b(void|const|static|extern|inline|auto|bool|unsigned|size_t|(?:u?(?:char|short|int|long)|float|double|half)\d*)\b|(\b\d[\w.]*))");
    return tokens.globalMatch(line, inComment ? endOfOpenComment(line) : 0);
}

} // namespace

bool endsInComment(const QString& line, bool inComment) {
    if (!line.contains(inComment ? "*/" : "/*"))
        return inComment;
    QString last;
    for (const QRegularExpressionMatch& match : tokensOfC(line, inComment))
        last = match.captured();
    return last.startsWith("/*") && !last.sliced(2).endsWith("*/");
}

Ranges coloursOfC(const QString& line, bool inComment, const Theme& theme) {
    constexpr std::array kinds{Token::Comment, Token::Metadata, Token::Global,
                               Token::Opcode,  Token::Label,    Token::Number};
    Ranges ranges;
    if (inComment)
        addRange(ranges, 0, endOfOpenComment(line), theme.of(Token::Comment));
    for (const QRegularExpressionMatch& match : tokensOfC(line, inComment))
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
