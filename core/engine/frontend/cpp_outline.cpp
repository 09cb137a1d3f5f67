#include "core/engine/frontend/cpp_outline.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <vector>

namespace lanescope {
namespace {

using llvm::StringRef;

bool isInName(char each) {
    return llvm::isAlnum(each) || each == '_';
}

bool hasWord(StringRef text, std::initializer_list<StringRef> words) {
    for (StringRef rest = text; !rest.empty();) {
        const StringRef word = rest.take_while(isInName);
        if (llvm::is_contained(words, word))
            return true;
        rest = rest.drop_front(std::max<std::size_t>(word.size(), 1));
    }
    return false;
}

/// Of the comment or literal that `rest` starts with; 0 if it starts with neither.
std::size_t sizeOfLiteral(StringRef rest, char previous) {
    const auto through = [&](const llvm::Twine& end, std::size_t from) {
        const std::string closer = end.str();
        return std::min(rest.find(closer, from), rest.size()) + closer.size();
    };
    if (rest.starts_with("/*"))
        return through("*/", 2);
    if (rest.starts_with("\"") && previous == 'R')
        return through(")" + rest.substr(1, 16).split('(').first + "\"", 1);
    const bool isComment = rest.starts_with("//");
    if (!isComment && rest.front() != '"' && (rest.front() != '\'' || llvm::isHexDigit(previous)))
        return 0;
    std::size_t size = 1;
    while (size < rest.size() && rest[size] != '\n' && (isComment || rest[size] != rest.front()))
        size += rest[size] == '\\' ? 2 : 1;
    return size + (size < rest.size() && rest[size] != '\n');
}

/// What a pair of braces holds.
enum class Braces : std::uint8_t { Namespace, Class, Body, Block, Value };

/// Without what stands in round or angle brackets, which may hold any word.
std::string outermostOf(StringRef head) {
    std::string text;
    int round = 0;
    int angle = 0;
    for (const char each : head) {
        round -= each == ')';
        angle -= each == '>' && round == 0 && angle > 0;
        if (round == 0 && angle == 0)
            text += each;
        round += each == '(';
        angle += each == '<' && round == 0 && !StringRef(text).contains("operator");
    }
    return text;
}

Braces kindOf(Braces outer, StringRef head) {
    head = head.trim();
    if (outer == Braces::Body || outer == Braces::Block) {
        const bool isControl =
            hasWord(head.take_while(isInName),
                    {"if", "else", "for", "while", "do", "switch", "try", "catch", "case", "default"});
        return head.empty() || head.ends_with(":") || isControl ? Braces::Block : Braces::Value;
    }
    const std::string outermost = outermostOf(head);
    if (hasWord(outermost, {"namespace"}) || head == "extern")
        return Braces::Namespace;
    if (hasWord(outermost, {"enum"}) || (outermost.contains('=') && !outermost.contains("operator")))
        return Braces::Value;
    if (hasWord(outermost, {"class", "struct", "union"}) && !head.ends_with(")") && !head.ends_with("const"))
        return Braces::Class;
    // In "S() : a{1} {", only the last braces are the body.
    const bool startsMember = StringRef(outermost).rsplit(')').second.contains(':') &&
                              isInName(head.back()) && !outermost.contains("->");
    return outermost.contains(')') && !startsMember ? Braces::Body : Braces::Value;
}

class Scanner {
public:
    Scanner(StringRef code, std::size_t offset) : code_(code), offset_(offset) {}

    Surroundings run() {
        for (std::size_t at = 0; at < code_.size() && !isDone_; ++at)
            take(at);
        if (!isDone_) // its brackets do not match
            return {{offset_, offset_}};
        return found_;
    }

private:
    struct Frame {
        Braces kind;
        std::size_t open;
        std::size_t start; ///< Of its latest statement or declaration.
        int brackets = 0;
    };

    void take(std::size_t at) {
        Frame& frame = frames_.back();
        const char each = code_[at];
        if (each == '{' && frame.brackets == 0) {
            const Braces kind = kindOf(frame.kind, code_.slice(frame.start, at));
            if (kind != Braces::Value)
                return frames_.push_back({kind, at + 1, at + 1});
        }
        if (each == '{' || each == '(' || each == '[')
            ++frame.brackets;
        else if (frame.brackets > 0)
            frame.brackets -= each == '}' || each == ')' || each == ']';
        else if (each == '}' && frames_.size() > 1)
            close(at);
        else if (each == ';')
            end(at + 1);
        else if (each == ':' && frame.kind == Braces::Class &&
                 llvm::is_contained({"public", "protected", "private"}, code_.slice(frame.start, at).trim()))
            frame.start = at + 1;
    }

    void close(std::size_t at) {
        end(at); // one that lacks its semicolon
        const Frame closed = frames_.back();
        frames_.pop_back();
        if (closed.kind == Braces::Body && closed.open <= offset_ && offset_ <= at)
            found_.body = {closed.open, at};
        if (closed.kind == Braces::Namespace)
            frames_.back().start = at + 1;
        else if (closed.kind != Braces::Class)
            end(at + 1);
    }

    void end(std::size_t at) {
        Frame& frame = frames_.back();
        const StringRef next = code_.substr(at).ltrim().take_while(isInName);
        const StringRef first = code_.substr(frame.start).ltrim();
        if (next == "else" || next == "catch" || (next == "while" && first.take_while(isInName) == "do"))
            return;
        const Span span{std::min<std::size_t>(first.begin() - code_.begin(), at), at};
        if (std::exchange(frame.start, at) > offset_ || offset_ >= at)
            return;
        if (frame.kind == Braces::Namespace)
            found_.declaration = span;
        else if (std::optional<Span>& part = frame.kind == Braces::Class ? found_.member : found_.statement;
                 !part)
            part = span;
        isDone_ = frame.kind == Braces::Namespace;
    }

    StringRef code_;
    std::size_t offset_;
    std::vector<Frame> frames_{{Braces::Namespace, 0, 0}};
    Surroundings found_;
    bool isDone_ = false;
};

} // namespace

std::string bareCode(StringRef text) {
    std::string code(text.size(), ' ');
    bool isInDirective = false;
    bool isAtLineStart = true;
    for (std::size_t at = 0; at < text.size();) {
        const char each = text[at];
        const char previous = at == 0 ? ' ' : text[at - 1];
        if (const std::size_t size = sizeOfLiteral(text.substr(at), previous); size > 0) {
            at += size;
            continue;
        }
        isInDirective = each == '\n' ? isInDirective && previous == '\\'
                                     : isInDirective || (isAtLineStart && each == '#');
        isAtLineStart = each == '\n' || (isAtLineStart && llvm::isSpace(each));
        code[at++] = isInDirective ? ' ' : each;
    }
    return code;
}

Surroundings surroundingsOf(StringRef code, std::size_t offset) {
    return Scanner(code, offset).run();
}

} // namespace lanescope
