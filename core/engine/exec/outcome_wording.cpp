#include "core/engine/exec/outcome_wording.h"

#include "core/model/wave_wording.h"
#include "core/model/wording.h"

#include <llvm/ADT/StringExtras.h>

namespace lanescope::exec {
namespace {

std::string ofWave(const Launch& launch, int wave) {
    return launch.waveCount() == 1 ? "" : " of wave " + std::to_string(wave);
}

} // namespace

std::string nameOf(const Launch& launch, WorkItem item) {
    return "lane " + std::to_string(item.lane()) + ofWave(launch, item.wave());
}

std::string blockAt(const Program& program, Location location) {
    const CodeLocation place = program.describe(location);
    return (llvm::isDigit(place.block.front()) ? "block %" : "") + place.block +
           (program.isInEntry(location) ? ""
            : place.function.empty()    ? " of a callee"
                                        : " of @" + place.function);
}

std::string placeOf(const Program& program, Location location) {
    const int line = program.describe(location).line;
    return line == 0 ? "in " + blockAt(program, location) : "at line " + std::to_string(line);
}

std::string format(const Datum& datum) {
    if ((datum.state & (BoundedByte | indefiniteByte)) != BoundedByte)
        return format(datum.word, datum.type, datum.isPoison());
    return format(datum.word, datum.type) + " to " + format(datum.high, datum.type);
}

std::string format(llvm::ArrayRef<Datum> data) {
    std::vector<std::string> parts;
    parts.reserve(data.size());
    for (const Datum& datum : data)
        parts.push_back(format(datum));
    return joined(parts);
}

std::string describeCall(const Event& event) {
    return event.callee.str() + '(' + format(event.operands) + ')';
}

std::string describeStop(const Program& program, const Launch& launch, const Stop& stop, LaneMask lanes) {
    const int line = program.describe(stop.location).line;
    const std::string place =
        ", in " + blockAt(program, stop.location) + (line == 0 ? "" : " at line " + std::to_string(line));
    if (stop.ending == Ending::Unsupported)
        return "the interpreter cannot run " + stop.reason + place;
    const bool isOne = std::has_single_bit(lanes);
    const std::string who = lanesNamed(lanes) + ofWave(launch, stop.wave);
    if (stop.ending == Ending::Hang)
        return who + (isOne ? " is " : " are ") + stop.reason + place;
    return (isOne ? "" : "each of ") + who + ' ' + stop.reason + place;
}

} // namespace lanescope::exec
