#include "core/input/excerpt.h"

#include "core/model/code_text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace lanescope {

std::string excerptFor(llvm::StringRef text, llvm::StringRef function) {
    struct Piece {
        llvm::StringRef text;
        bool isKept;
    };
    std::vector<Piece> pieces;
    llvm::StringMap<std::size_t> definitions;
    std::vector<std::size_t> unread;
    for (llvm::StringRef rest = text; !rest.empty();) {
        const std::size_t start = std::min(rest.find("\ndefine "), rest.size());
        unread.push_back(pieces.size());
        pieces.push_back({rest.take_front(start), true});
        rest = rest.drop_front(start);
        if (rest.empty())
            break;
        const std::size_t end = rest.find("\n}");
        const llvm::StringRef definition = rest.take_front(end + 2);
        const auto [attributes, named] = definition.split('@');
        const llvm::StringRef name = leadingName(named);
        // Unnamed functions are numbered, so none can be left out; and a quoted name has several spellings.
        if (end == llvm::StringRef::npos || name.empty() || llvm::isDigit(name.front()) ||
            name.front() == '"' || named.contains("\ndefine "))
            return text.str();
        if (function.empty() && attributes.contains("_kernel "))
            function = name;
        definitions[name] = pieces.size();
        pieces.push_back({definition, false});
        rest = rest.drop_front(definition.size());
    }
    if (!definitions.contains(function))
        return text.str();

    const auto keep = [&](llvm::StringRef name) {
        if (const auto found = definitions.find(name);
            found != definitions.end() && !std::exchange(pieces[found->second].isKept, true))
            unread.push_back(found->second);
    };
    keep(function);
    while (!unread.empty()) {
        const llvm::StringRef piece = pieces[unread.back()].text;
        unread.pop_back();
        for (const llvm::StringRef mention : llvm::drop_begin(llvm::split(piece, '@')))
            keep(leadingName(mention));
    }
    std::string excerpt;
    for (const Piece& piece : pieces)
        excerpt += piece.isKept ? piece.text : "";
    return excerpt;
}

} // namespace lanescope
