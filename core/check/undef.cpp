#include "core/check/undef.h"

#include "core/check/difference.h"

namespace lanescope::check {

std::optional<wave::Outcome> runWhateverUndefIs(const wave::Executable& executable,
                                                const wave::Launch& launch, wave::Word budget,
                                                wave::Outcome* expected) {
    if (llvm::all_of(executable.routines, [](const wave::Routine& each) { return each.undefs.empty(); }))
        return std::nullopt;
    wave::Outcome one = run(executable, launch, {.budget = budget, .undef = someUndef});
    if (one.ending != Ending::Finished || (expected && findDifference(*expected, executable, one)))
        return std::nullopt;
    wave::Outcome other = run(executable, launch, {.budget = budget, .undef = ~someUndef});
    if (findDifference(expected ? *expected : one, executable, other))
        return std::nullopt;
    return one;
}

} // namespace lanescope::check
