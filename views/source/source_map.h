// Which lines of the open text go with which block: by debug locations for a source file, and by labels for
// IR and MIR.
#pragma once

#include "core/model/request.h"

#include <QTextDocument>

namespace lanescope {

class SourceMap {
public:
    /// `input` is the function's first step, which has the names that the text has.
    SourceMap(const QTextDocument& text, bool isCompiled, const std::string& function, const Snapshot& input);

    /// Where the function starts, if the text is IR or MIR; else 0.
    int firstLine() const { return firstLine_; }
    /// From 1, and in rising order.
    std::vector<int> linesOf(const Block& block) const;
    /// The block with most of the line's instructions, or `none`.
    int blockAt(const Snapshot& snapshot, int line) const;

private:
    bool isCompiled_;
    int firstLine_ = 0;
    std::unordered_map<BlockId, std::pair<int, int>> ranges_; ///< From the first line up to the last.
};

} // namespace lanescope
