// The text of source lines, to show beside what they cost.
#pragma once

#include "core/model/request.h"

#include <map>

namespace lanescope {

class SourceLines {
public:
    SourceLines() = default;
    explicit SourceLines(const Source& opened);

    /// Without its indentation. Another file than the opened one is looked for beside that. Empty if unknown.
    std::string_view at(const std::string& file, int line) const;

private:
    std::string folder_;
    mutable std::map<std::string, std::vector<std::string>> files_;
};

} // namespace lanescope
