#include "core/model/lines.h"

#include "core/model/compression.h"
#include "core/model/wire.h"

#include <algorithm>
#include <mutex>
#include <utility>

namespace lanescope {

/// Compressed until it is first read.
struct Lines::Text {
    std::string bytes;
    std::once_flag decompressed;
};

void Lines::append(std::string chunk) {
    const std::size_t size = decompressedSize(chunk);
    if (size == 0)
        return;
    chunks_.push_back({size_, std::make_shared<Text>()});
    chunks_.back().text->bytes = std::move(chunk);
    size_ += size;
}

std::string_view Lines::operator[](LineId line) const {
    const auto offset = static_cast<std::size_t>(line);
    const auto next = std::ranges::upper_bound(chunks_, offset, {}, &Chunk::start);
    if (next == chunks_.begin())
        return {};
    const Chunk& chunk = *std::prev(next);
    std::string& bytes = chunk.text->bytes;
    std::call_once(chunk.text->decompressed, [&] {
        try {
            bytes = decompress(bytes);
        } catch (const wire::Malformed&) {
            bytes.clear();
        }
    });
    return bytes.c_str() + std::min(offset - chunk.start, bytes.size());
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
    return compress(std::exchange(chunk_, {}));
}

} // namespace lanescope
