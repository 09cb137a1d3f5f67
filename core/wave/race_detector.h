#pragma once

#include "core/wave/memory.h"

namespace lanescope::wave {

/// What the order of the lanes could change, by byte.
enum class Race : std::uint8_t { AtomicResult, Content };
using Races = llvm::DenseMap<Word, Race>;

/// Finds the bytes that two lanes touch with no barrier between, at least one of them writing.
class RaceDetector {
public:
    void read(Word key, int bytes, int lane);
    /// `changes` is false for a store of what was there already.
    void write(Word key, int bytes, int lane, bool changes);
    /// `commutes` is 0, or a number for a kind of update whose order does not matter to the end result.
    void update(Word key, int bytes, int lane, int commutes);
    void barrier() { bytes_.clear(); }
    const Races& races() const { return races_; }

private:
    static constexpr std::uint8_t several = 0xfe;
    struct Uses {
        std::uint8_t reader = Memory::nobody;
        std::uint8_t writer = Memory::nobody;
        std::uint8_t commutes = 0;
    };
    static constexpr int groupBytes = 16;
    template <typename Note>
    void forBytes(Word key, int bytes, const Note& note);

    llvm::DenseMap<Word, std::array<Uses, groupBytes>> bytes_;
    Races races_;
};

} // namespace lanescope::wave
