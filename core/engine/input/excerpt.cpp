#include "core/engine/input/excerpt.h"

#include "core/model/code_text.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace lanescope {
namespace {

using llvm::StringRef;

/// A definition, or what stands between two.
struct Piece {
    StringRef text;
    StringRef name;
    StringRef prefix; ///< Linkage, calling convention and result.

    auto mentions() const { return llvm::map_range(llvm::drop_begin(llvm::split(text, '@')), leadingName); }
    bool isLocal() const { return prefix.contains(" internal ") || prefix.contains(" private "); }
};

/// Empty for text that cannot be cut.
std::vector<Piece> piecesOf(StringRef text) {
    std::vector<Piece> pieces;
    while (!text.empty()) {
        pieces.push_back({text.take_front(text.find("\ndefine "))});
        text = text.drop_front(pieces.back().text.size());
        if (text.empty())
            break;
        const std::size_t end = text.find("\n}");
        const StringRef definition = text.take_front(end + 2);
        const auto [prefix, named] = definition.split('@');
        const StringRef name = leadingName(named);
        // Unnamed functions are numbered, so none can be left out; and a quoted name has several spellings.
        if (end == StringRef::npos || name.empty() || llvm::isDigit(name.front()) || name.front() == '"' ||
            named.contains("\ndefine "))
            return {};
        pieces.push_back({definition, name, prefix});
        text = text.drop_front(definition.size());
    }
    return pieces;
}

/// The nearest definition that leads to this one and is not local.
const Piece* outerUserOf(const Piece& piece, const std::vector<Piece>& pieces) {
    llvm::StringMap<std::vector<const Piece*>> users;
    for (const Piece& user : pieces)
        if (!user.name.empty()) // a comment or metadata keeps nothing alive
            for (const StringRef name : user.mentions())
                users[name].push_back(&user);
    llvm::SetVector<const Piece*> found;
    found.insert(&piece);
    for (std::size_t index = 0; index < found.size(); ++index) {
        if (!found[index]->isLocal())
            return found[index];
        for (const Piece* user : users[found[index]->name])
            found.insert(user);
    }
    return &piece;
}

} // namespace

std::string excerptFor(StringRef text, StringRef function, ExcerptUse use) {
    const std::vector<Piece> pieces = piecesOf(text);
    const auto wanted = llvm::find_if(pieces, [&](const Piece& piece) {
        return function.empty() ? piece.prefix.contains("_kernel ") : piece.name == function;
    });
    if (wanted == pieces.end())
        return text.str();

    llvm::StringMap<const Piece*> definitions;
    llvm::SetVector<const Piece*> kept;
    for (const Piece& piece : pieces)
        if (piece.name.empty())
            kept.insert(&piece);
        else
            definitions[piece.name] = &piece;
    kept.insert(use == ExcerptUse::Compiling && wanted->isLocal() ? outerUserOf(*wanted, pieces) : &*wanted);
    for (std::size_t index = 0; index < kept.size(); ++index)
        for (const StringRef name : kept[index]->mentions())
            if (const Piece* definition = definitions.lookup(name))
                kept.insert(definition);
    std::string excerpt;
    for (const Piece& piece : pieces)
        excerpt += kept.contains(&piece) ? piece.text : "";
    return excerpt;
}

} // namespace lanescope
