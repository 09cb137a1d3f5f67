// The words for waves and verdicts, and the way users write lanes.
#pragma once

#include "core/model/finding_wording.h"

namespace lanescope {

std::string_view nameOf(Ending ending);
std::string_view nameOf(Verdict::Kind kind);

/// "16,16", less the dimensions at the end that are `plain`.
std::string dim3List(Dim3 size, int plain = 1);
/// Takes "X[,Y[,Z]]", also with an x between the numbers, each at least `plain`, which the missing ones are.
std::optional<Dim3> parseDim3(std::string_view text, int plain = 1);

/// "0-3,8", or "none".
std::string laneList(LaneMask lanes);
/// "lane 3", "lanes 0-3,8".
std::string lanesNamed(LaneMask lanes);
/// "once with 64 lanes", "4 times with 16 lanes each".
std::string describeGroups(const std::vector<LaneMask>& groups);
/// Takes "0-3,8", a hexadecimal mask or "all"; gives nothing for other text or for no lanes.
std::optional<LaneMask> parseLanes(std::string_view text);
/// Takes "NAME=VALUE".
std::optional<Argument> parseArgument(std::string_view text);

std::string formatScalar(LaneValues::Kind kind, int bits, std::uint64_t word);
/// A value in one lane of a visit: "7", "<1.5, poison>".
std::string formatLane(const std::vector<LaneValues>& scalars, LaneMask visited, int lane);

/// The options that give this input again, as words of a command.
std::vector<std::string> optionWordsFor(const WaveInput& input, int waveSize = maxLanes);
/// The same for a shell: "--seed 2 --arg n=4".
std::string optionsFor(const WaveInput& input, int waveSize = maxLanes);
/// "a wave of 64", "wave 1 of 4, in a workgroup of 16,16".
std::string describeWave(const WaveRun& run);
/// "finished", or the reason why not.
std::string describeEnding(const WaveRun& run);
/// "a → b, c → d", of the edges that no lane took; empty if there are none.
std::string describeUntaken(const WaveRun& run, const Snapshot& snapshot);
std::string describeUntaken(const Verdict& verdict);

/// "8 inputs, 3 of 3 results, 11 of 12 edges, up to 2 waves of 64 lanes, IR through sink".
std::string describeCoverage(const Verdict& verdict);

/// "Clean on 8 inputs, ...", "Inconclusive: ..." or "2 findings.", in whole sentences.
std::string describeVerdict(const Verdict& verdict);
/// Its notes, and the edges that no lane took.
std::vector<std::string> remarksOn(const Verdict& verdict);

} // namespace lanescope
