#include "core/check/undef.h"

#include "core/check/difference.h"
#include "core/model/hash.h"

namespace lanescope::check {
namespace {

using namespace wave;

/// A comparison gives one answer for nearly all values, so trying a few says nothing of the rest.
class ComparedValues : public Watcher {
public:
    void entered(const Wave& /*wave*/, int /*block*/) override {}
    void moving(const Wave& /*wave*/, int /*from*/, const Edge& /*edge*/, LaneMask /*lanes*/) override {}
    void executed(const Wave& wave, int index) override {
        if (const Site& site = wave.routine().sites[index]; site.isComparison)
            for (const Site::Operand& operand : site.operands)
                forLanes(wave.exec & ~wave.poison(operand.slot),
                         [&](int lane) { digest = hashOf(digest, wave[operand.slot][lane]); });
    }

    Word digest = 0;
};

} // namespace

std::optional<Outcome> runWhateverUndefIs(const Executable& executable, const Launch& launch, Word budget,
                                          Outcome* expected) {
    if (llvm::all_of(executable.routines, [](const Routine& each) { return each.undefs.empty(); }))
        return std::nullopt;
    ComparedValues compared;
    Outcome one = run(executable, launch, {.budget = budget, .watcher = &compared, .undef = someUndef});
    if (one.ending != Ending::Finished || (expected && findDifference(*expected, executable, one)))
        return std::nullopt;
    for (const Word undef : {Word{0}, ~Word{0}}) {
        ComparedValues again;
        Outcome other = run(executable, launch, {.budget = budget, .watcher = &again, .undef = undef});
        if (again.digest != compared.digest || findDifference(expected ? *expected : one, executable, other))
            return std::nullopt;
    }
    return one;
}

} // namespace lanescope::check
