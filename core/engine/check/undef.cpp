#include "core/engine/check/undef.h"

#include "core/engine/check/difference.h"
#include "core/model/hash.h"

namespace lanescope::check {
namespace {

using namespace exec;
using namespace exec::ir;

/// A comparison gives one answer for nearly all values, so trying a few says nothing of the rest.
class ComparedValues : public Observer {
public:
    ComparedValues() : Observer({Instructions}) {}
    void executed(const exec::Wave& base, int index) override {
        const ir::Wave& wave = ir::Wave::from(base);
        if (const InstructionInfo& info = wave.function().instructions[index]; info.isComparison)
            for (const InstructionInfo::Operand& operand : info.operands)
                forLanes(wave.exec & ~wave.taint(operand.slot).poison,
                         [&](int lane) { digest = hashOf(digest, wave[operand.slot][lane]); });
    }

    Word digest = 0;
};

} // namespace

std::optional<Outcome> runWhateverUndefIs(const Executable& executable, const Launch& launch, Word budget,
                                          Outcome* expected) {
    if (llvm::all_of(executable.functions(), [](const Function& each) { return each.undefs.empty(); }))
        return std::nullopt;
    ComparedValues compared;
    Outcome one = run(executable, launch, {.budget = budget, .undef = someUndef, .observers = {&compared}});
    if (!one.hasFinished() || (expected && findDifference(*expected, executable, launch, one)))
        return std::nullopt;
    for (const Word undef : {Word{0}, ~Word{0}}) {
        ComparedValues again;
        Outcome other = run(executable, launch, {.budget = budget, .undef = undef, .observers = {&again}});
        if (again.digest != compared.digest ||
            findDifference(expected ? *expected : one, executable, launch, other))
            return std::nullopt;
    }
    return one;
}

} // namespace lanescope::check
