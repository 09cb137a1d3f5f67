// The text of one function over all of its steps. A pass leaves most lines alone, so each distinct line
// is stored once and snapshots refer to it.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace lanescope {

/// Where a line starts in all the text sent for its function. Equal ids mean equal text, and the reverse.
enum class LineId : std::uint32_t {};

/// The reading side. Copies are cheap, and stay valid on other threads while the original grows.
class Lines {
public:
    void append(std::string chunk);
    std::string_view operator[](LineId line) const;

private:
    struct Text;
    struct Chunk {
        std::size_t start;
        std::shared_ptr<Text> text;
    };
    std::vector<Chunk> chunks_;
    std::size_t size_ = 0;
};

/// The writing side.
class LineWriter {
public:
    LineId add(std::string_view line);
    /// The lines that are new since the last call, for `Lines::append`.
    std::string takeChunk();

private:
    std::unordered_map<std::size_t, LineId> idByHash_;
    std::string chunk_;
    std::size_t taken_ = 0;
};

} // namespace lanescope
