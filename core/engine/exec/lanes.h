// A value in all lanes of a wave: a word for each, and what is known of how definite those are.
#pragma once

#include "core/engine/exec/scalar.h"

namespace lanescope::exec {

using LaneWords = std::array<Word, maxLanes>;

constexpr bool hasLane(LaneMask lanes, int lane) {
    return (lanes >> lane & 1) != 0;
}
/// Lane 0 if there is none.
constexpr int firstLane(LaneMask lanes) {
    return std::countr_zero(lanes) % maxLanes;
}

template <typename Body>
[[gnu::always_inline]] inline void forLanes(LaneMask lanes, const Body& body) {
    for (; lanes != 0; lanes &= lanes - 1)
        body(std::countr_zero(lanes));
}

template <typename Test>
LaneMask lanesWhere(LaneMask lanes, const Test& test) {
    LaneMask found = 0;
    forLanes(lanes, [&](int lane) { found |= LaneMask{test(lane)} << lane; });
    return found;
}

// These use the host's vector instructions.
void copyLanes(Word* to, const Word* from, LaneMask lanes);
void fillLanes(Word* to, Word word, LaneMask lanes);
/// Those of `lanes` that hold another word than this.
LaneMask lanesUnlike(const Word* words, Word word, LaneMask lanes);

/// The lanes in which a value is not one definite word.
struct Taint {
    LaneMask poison = 0;
    /// A right compilation may give any value: that of a race, of a frozen poison, the bits of a NaN.
    LaneMask open = 0;
    LaneMask uninitialized = 0;
    /// Rounding allows an interval. The word is its lower end.
    LaneMask bounded = 0;

    /// The lanes in which another step may have any value.
    LaneMask indefinite() const { return poison | open | uninitialized; }
    /// What a result inherits that is computed with no regard to intervals.
    Taint inherited() const { return {poison, open | bounded, uninitialized}; }

    friend Taint operator|(const Taint& a, const Taint& b) {
        return {a.poison | b.poison, a.open | b.open, a.uninitialized | b.uninitialized,
                a.bounded | b.bounded};
    }
    friend Taint operator&(const Taint& a, LaneMask lanes) {
        return {a.poison & lanes, a.open & lanes, a.uninitialized & lanes, a.bounded & lanes};
    }
    Taint& operator|=(const Taint& other) { return *this = *this | other; }
    void assign(const Taint& other, LaneMask lanes) { *this = (*this & ~lanes) | (other & lanes); }
    /// Each kind that any of the sources has, in all of the targets.
    Taint spread(LaneMask sources, LaneMask targets = allLanes) const {
        const auto one = [&](LaneMask lanes) { return (lanes & sources) != 0 ? targets : 0; };
        return {one(poison), one(open), one(uninitialized), one(bounded)};
    }
};

/// A value where it lies. `highs` has the upper ends of the bounded lanes.
struct LaneValue {
    Word* words;
    Word* highs;
    Taint& taint;
};

} // namespace lanescope::exec
