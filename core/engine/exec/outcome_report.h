// What a run that someone watches reports alike at every level.
#pragma once

#include "core/engine/exec/dispatch.h"

namespace lanescope::exec {

constexpr std::size_t maxVisits = 100'000;
constexpr std::size_t maxValueWords = 2'000'000;

/// A run that is watched takes a launch to hang after this many operations.
Word watchedBudget(const Launch& launch);

/// Adds how it ended, the memory that it left, its events and its counts.
void addOutcome(const Program& program, const Launch& launch, Outcome& outcome, WaveRun& report);

} // namespace lanescope::exec
