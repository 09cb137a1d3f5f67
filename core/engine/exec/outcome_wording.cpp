#include "core/engine/exec/outcome_wording.h"

#include "core/model/wave_wording.h"
#include "core/model/wording.h"

#include <llvm/ADT/StringExtras.h>

namespace lanescope::exec {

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
    return lanescope::describeStop(stop.ending, {program.describe(stop.location), stop.reason}, lanes,
                                   stop.wave, launch.waveCount());
}

} // namespace lanescope::exec
