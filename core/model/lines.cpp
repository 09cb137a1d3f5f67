#include "core/model/lines.h"

#include <algorithm>
#include <utility>

namespace lanescope {

void Lines::append(std::string chunk) {
    if (chunk.empty())
        return;
    const std::size_t start = chunks_.empty() ? 0 : chunks_.back().start + chunks_.back().text->size();
    chunks_.push_back({start, std::make_shared<const std::string>(std::move(chunk))});
}

std::string_view Lines::operator[](LineId line) const {
    const auto offset = static_cast<std::size_t>(line);
    const auto next = std::ranges::upper_bound(chunks_, offset, {}, &Chunk::start);
    if (next == chunks_.begin())
        return {};
    const Chunk& chunk = *std::prev(next);
    return chunk.text->c_str() + std::min(offset - chunk.start, chunk.text->size());
}

LineId LineWriter::add(std::string_view line) {
    const auto next = static_cast<LineId>(taken_ + chunk_.size());
    const auto [known, isNew] = idByHash_.try_emplace(std::hash<std::string_view>()(line), next);
    if (isNew)
        chunk_.append(line).push_back('\0');
    return known->second;
}

std::string LineWriter::takeChunk() {
    taken_ += chunk_.size();
    return std::exchange(chunk_, {});
}

} // namespace lanescope
