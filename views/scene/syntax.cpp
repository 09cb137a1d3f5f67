#include "views/scene/syntax.h"

#include "core/model/code_text.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace lanescope {
namespace {

/// A name with its sigil, a word, a string, a comment, or else one character.
std::string_view nextPiece(std::string_view rest) {
    if (rest.front() == ';')
        return rest;
    const std::size_t start = std::string_view("%@!#").find(rest.front()) != std::string_view::npos;
    if (start < rest.size() && rest[start] == '"')
        return rest.substr(0, std::min(rest.find('"', start + 1), rest.size() - 1) + 1);
    const auto end = std::find_if_not(rest.begin() + start, rest.end(), isNamePart);
    return rest.substr(0, std::max<std::size_t>(end - rest.begin(), 1));
}

bool isType(std::string_view word) {
    static constexpr std::array<std::string_view, 9> named{"ptr",   "void",   "label", "half",     "bfloat",
                                                           "float", "double", "token", "addrspace"};
    const bool isSized =
        word.size() > 1 && word.front() == 'i' && std::ranges::all_of(word.substr(1), isDigit);
    return isSized || std::ranges::count(named, word) != 0;
}

bool isConstant(std::string_view word) {
    static constexpr std::array<std::string_view, 6> named{"true",  "false", "poison",
                                                           "undef", "null",  "zeroinitializer"};
    return isDigit(word.front()) || (word.size() > 1 && word.front() == '-' && isDigit(word[1])) ||
           std::ranges::count(named, word) != 0;
}

/// Words that may stand before the opcode.
bool isPrefix(std::string_view word) {
    static constexpr std::array<std::string_view, 21> prefixes{
        "tail",       "musttail",    "notail",        "nuw",          "nsw",  "exact",    "disjoint",
        "nnan",       "ninf",        "nsz",           "arcp",         "afn",  "contract", "reassoc",
        "nofpexcept", "frame-setup", "frame-destroy", "noconvergent", "nneg", "samesign", "inbounds"};
    return std::ranges::count(prefixes, word) != 0;
}

/// Where the results end: the length of "%a, %b = ", or 0 if there are none.
std::size_t resultsLength(std::string_view line) {
    for (std::string_view rest = line; !rest.empty(); rest.remove_prefix(nextPiece(rest).size()))
        if (rest.starts_with(" = "))
            return line.size() - rest.size() + 3;
    return 0;
}

Token tokenOfWord(std::string_view word, Token otherwise) {
    if (word.starts_with(".LBB"))
        return Token::Label;
    if (isType(word))
        return Token::Type;
    return isConstant(word) ? Token::Number : otherwise;
}

} // namespace

Syntax::Syntax(const Snapshot& snapshot) {
    divergent_.insert(snapshot.divergentArguments.begin(), snapshot.divergentArguments.end());
    for (const Block& block : snapshot.blocks)
        for (const Instruction& instruction : block.instructions) {
            // A terminator's flag is about its branch; what it defines is a mask, the same in every lane.
            if (!instruction.is(Instruction::Divergent) || instruction.is(Instruction::Terminator))
                continue;
            const std::string_view line = snapshot.text(instruction);
            for (std::string_view rest = line.substr(0, resultsLength(line)); !rest.empty();) {
                const std::string_view piece = nextPiece(rest);
                if (piece.front() == '%')
                    divergent_.insert(piece.substr(1));
                rest.remove_prefix(piece.size());
            }
        }
    for (const std::string& name : snapshot.uniformResults)
        divergent_.erase(name);
}

std::vector<Span> Syntax::split(std::string_view line, bool isInstruction) const {
    std::vector<Span> spans;
    const std::size_t opcodeFrom = resultsLength(line);
    bool opcodeSeen = !isInstruction;
    std::string_view previousWord;
    for (std::size_t at = 0; at < line.size();) {
        const std::string_view piece = nextPiece(line.substr(at));
        Token token = Token::Plain;
        switch (piece.front()) {
        case ';': token = Token::Comment; break;
        case '@': token = Token::Global; break;
        case '!':
        case '#': token = Token::Metadata; break;
        case '$': token = Token::Value; break;
        case '%': {
            // In MIR, "%7.sub0" is a part of %7.
            const std::string_view name =
                piece.substr(1, piece.size() > 1 && isDigit(piece[1]) ? piece.find('.') - 1 : piece.size());
            const bool isIncoming = line.substr(at + piece.size()).starts_with(" ]");
            if (previousWord == "label" || piece.starts_with("%bb.") || isIncoming)
                token = Token::Label;
            else
                token = divergent_.contains(name) ? Token::DivergentValue : Token::Value;
            break;
        }
        default:
            if (!isNamePart(piece.front()))
                break;
            if (!opcodeSeen && at >= opcodeFrom) {
                token = Token::Opcode;
                opcodeSeen = !isPrefix(piece);
            } else {
                token = tokenOfWord(piece, token);
            }
        }
        if (piece != " ")
            previousWord = piece;
        if (!spans.empty() &&
            (piece == " " ? spans.back().token != Token::DivergentValue : spans.back().token == token))
            spans.back().text = {spans.back().text.data(), spans.back().text.size() + piece.size()};
        else
            spans.push_back({piece, token});
        at += piece.size();
    }
    return spans;
}

} // namespace lanescope
