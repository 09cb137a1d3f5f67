#pragma once

#include "core/engine/exec/scalar.h"

namespace lanescope::exec {

/// An instruction of a program. `Program::describe` has its names and its source line.
struct Location {
    int function = 0;
    int instruction = none;

    bool operator==(const Location&) const = default;
    Word key() const { return Word(function) << 32 | static_cast<std::uint32_t>(instruction); }
    static Location fromKey(Word key) { return {static_cast<int>(key >> 32), static_cast<int>(key)}; }
};

/// A lane of one of the dispatch's waves.
struct WorkItem {
    std::uint32_t id = 0;

    WorkItem() = default;
    WorkItem(int wave, int lane) : id(wave * maxLanes + lane) {}
    int wave() const { return static_cast<int>(id / maxLanes); }
    int lane() const { return static_cast<int>(id % maxLanes); }
    auto operator<=>(const WorkItem&) const = default;
};

} // namespace lanescope::exec
