#include "core/wave/outcome_wording.h"

#include "core/model/wave_wording.h"
#include "core/model/wording.h"
#include "core/wave/scalars.h"

#include <llvm/ADT/StringExtras.h>

namespace lanescope::wave {

const Site& siteAt(const Executable& executable, Where where) {
    return executable.routines[where.routine].sites[where.site];
}

std::string blockAt(const Executable& executable, Where where) {
    const Routine& routine = executable.routines[where.routine];
    const std::string& name = routine.blocks[siteAt(executable, where).block].name;
    return (llvm::isDigit(name.front()) ? "block %" : "") + name +
           (where.routine == 0 ? "" : " of @" + routine.name);
}

std::string format(llvm::ArrayRef<Datum> data) {
    std::vector<std::string> parts;
    parts.reserve(data.size());
    for (const Datum& datum : data)
        parts.push_back(format(datum.word, datum.type, datum.isPoison));
    return joined(parts);
}

std::string describe(const Executable& executable, const Effect& effect) {
    return executable.routines[effect.where.routine].extras[effect.extra].name + '(' +
           format(effect.arguments) + ')';
}

std::string describeStop(const Executable& executable, const Outcome& outcome, LaneMask lanes) {
    const std::string block = blockAt(executable, outcome.stoppedAt);
    if (outcome.ending == Ending::Unsupported)
        return "the interpreter cannot run " + outcome.reason + ", in " + block;
    const bool isOne = std::has_single_bit(lanes);
    if (outcome.ending == Ending::Hang)
        return lanesNamed(lanes) + (isOne ? " is " : " are ") + outcome.reason + ", in " + block;
    return (isOne ? "" : "each of ") + lanesNamed(lanes) + ' ' + outcome.reason + ", in " + block;
}

} // namespace lanescope::wave
