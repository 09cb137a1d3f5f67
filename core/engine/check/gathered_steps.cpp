#include "core/engine/check/gathered_steps.h"

namespace lanescope::check {

void GatheredSteps::judge(FunctionCheck& check) {
    const std::vector<Step> steps = std::exchange(steps_, {});
    if (steps.size() > 1 && check.isRunning() && check.acceptIfRight(steps.back().next, steps.back().blame))
        return;
    for (const Step& step : steps)
        if (check.isRunning())
            check.judge(step.next, step.blame);
}

} // namespace lanescope::check
