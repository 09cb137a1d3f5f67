// Splits a line of IR, MIR or assembly into pieces to colour. It only ever decides colours.
#pragma once

#include "core/model/snapshot.h"

#include <unordered_set>

namespace lanescope {

enum class Token : std::uint8_t {
    Plain,
    Opcode,
    Type,
    Value,
    DivergentValue,
    Label,
    Global,
    Number,
    Metadata,
    Comment
};

struct Span {
    std::string_view text;
    Token token = Token::Plain;
};

class Syntax {
public:
    /// The snapshot outlives this object.
    explicit Syntax(const Snapshot& snapshot);

    /// The spans make up the whole line.
    std::vector<Span> split(std::string_view line, bool isInstruction = true) const;

private:
    std::unordered_set<std::string_view> divergent_;
};

} // namespace lanescope
