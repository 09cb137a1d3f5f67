// What `explain` says, as text and as JSON.
#pragma once

#include "core/client/explain/chain_note.h"
#include "core/client/explain/reasons.h"

#include <QJsonObject>

namespace lanescope {

struct Answer {
    std::string name;
    std::vector<ChainNote> chain;
    std::optional<std::vector<ChainNote>> effects; ///< If they were asked for.
    std::vector<Reason> reasons;
    int line = 0;
    bool isOfRegisters = false; ///< Its chain is the flow of data, and no claim of LLVM's.
};

void printAnswers(const std::vector<Answer>& answers, std::size_t omitted, const Snapshot& snapshot);
/// The first answer, which also has all of them under "answers".
QJsonObject toJson(const std::vector<Answer>& answers, std::size_t omitted, const Snapshot& snapshot);

} // namespace lanescope
