#include "core/engine/exec/lanes.h"

#include "core/engine/exec/host_vectors.h"

namespace lanescope::exec {
namespace {

struct Copy {
    [[gnu::always_inline]] static void run(Word* __restrict to, const Word* __restrict from, LaneMask lanes) {
        for (Word lane = 0; lane < maxLanes; ++lane) {
            const Word isOn = -(lanes >> lane & 1);
            to[lane] = (from[lane] & isOn) | (to[lane] & ~isOn);
        }
    }
};

struct Fill {
    [[gnu::always_inline]] static void run(Word* to, Word word, LaneMask lanes) {
        for (Word lane = 0; lane < maxLanes; ++lane) {
            const Word isOn = -(lanes >> lane & 1);
            to[lane] = (word & isOn) | (to[lane] & ~isOn);
        }
    }
};

struct FindUnlike {
    [[gnu::always_inline]] static LaneMask run(const Word* words, Word word) {
        LaneMask found = 0;
        for (Word lane = 0; lane < maxLanes; ++lane)
            found |= LaneMask{words[lane] != word} << lane;
        return found;
    }
};

const auto copyOnHost = forHost<Copy>();
const auto fillOnHost = forHost<Fill>();
const auto findUnlikeOnHost = forHost<FindUnlike>();

} // namespace

void copyLanes(Word* to, const Word* from, LaneMask lanes) {
    if (to != from)
        copyOnHost(to, from, lanes);
}

void fillLanes(Word* to, Word word, LaneMask lanes) {
    fillOnHost(to, word, lanes);
}

LaneMask lanesUnlike(const Word* words, Word word, LaneMask lanes) {
    return findUnlikeOnHost(words, word) & lanes;
}

} // namespace lanescope::exec
