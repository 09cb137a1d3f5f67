#include "core/check/input_search.h"

#include "core/wave/made_up.h"
#include "core/wave/outcome_wording.h"

namespace lanescope::check {
namespace {

using namespace wave;

/// These are kept whatever they cover: a fault may hang on a value, and `Launch` gives them a spread.
constexpr int spreadInputs = 4;
constexpr int mostInputs = 64;
constexpr int mostAttempts = 128;
constexpr int mostTellingValues = 256;
constexpr int attemptsWithoutGain = 16;
constexpr int narrowings = 4;

class Search {
public:
    Search(const Executable& original, const Signature& signature, const WaveInput& given)
        : original_(original), signature_(signature), given_(given) {
        inputs_.isTaken.resize(original.routines.front().edges.size());
    }

    Inputs run() {
        Word size = 0;
        for (const Routine& routine : original_.routines)
            size += routine.ops.size();
        // Every input is run again at every step, so cheap ones are much to be preferred.
        searchWith(4000 + 4 * size, mostAttempts);
        tryTellingValues(4000 + 4 * size);
        if (hung_ && inputs_.trials.size() < 2)
            searchWith(100'000 + 64 * size, 2 * spreadInputs);
        if (hung_ && inputs_.trials.empty())
            searchWith(1'000'000, 1);
        return std::move(inputs_);
    }

private:
    void searchWith(Word budget, int attempts) {
        for (int attempt = 0, lastGain = 0; attempt < attempts && attempt < lastGain + attemptsWithoutGain;
             ++attempt) {
            const bool wantsSpread = inputs_.trials.size() < spreadInputs;
            if (!wantsSpread && isOver())
                return;
            if (tryInput(inputFor(attempt), budget, wantsSpread))
                lastGain = attempt;
        }
    }

    bool isOver() const {
        return inputs_.trials.size() >= mostInputs || !llvm::is_contained(inputs_.isTaken, false);
    }

    /// Chance seldom hits the one value of one argument that a case of a switch wants.
    void tryTellingValues(Word budget) {
        const auto reach = [](const Trial& trial) {
            return llvm::count_if(trial.expected.edgeLanes, [](LaneMask lanes) { return lanes != 0; });
        };
        int attempts = 0;
        for (const Parameter& parameter : signature_.parameters) {
            if (inputs_.trials.empty() ||
                std::ranges::count(given_.arguments, parameter.name, &Argument::name) > 0)
                continue;
            const WaveInput furthest = std::ranges::max_element(inputs_.trials, {}, reach)->launch.input;
            for (const std::int64_t value : parameter.tellingValues) {
                if (isOver() || attempts == mostTellingValues)
                    return;
                ++attempts;
                WaveInput input = furthest;
                input.arguments.push_back(
                    {parameter.name, std::to_string(value & maskOfWidth(parameter.scalars.front().bits))});
                tryInput(input, budget, false);
            }
        }
    }

    /// Every other one varies a single argument of an input that got somewhere.
    WaveInput inputFor(int attempt) const {
        WaveInput input = given_;
        input.seed += attempt;
        if (attempt < 2 * spreadInputs || attempt % 2 == 1 || inputs_.trials.empty())
            return input;
        std::vector<Argument> kept =
            inputs_.trials[randomWord(attempt, 0) % inputs_.trials.size()].launch.input.arguments;
        if (!kept.empty())
            kept.erase(kept.begin() + static_cast<std::ptrdiff_t>(randomWord(attempt, 1) % kept.size()));
        input.arguments.insert(input.arguments.begin(), kept.begin(), kept.end());
        return input;
    }

    bool coversMore(const Outcome& outcome) const {
        for (const auto [lanes, isTaken] : llvm::zip(outcome.edgeLanes, inputs_.isTaken))
            if (lanes != 0 && !isTaken)
                return true;
        return false;
    }

    bool tryInput(WaveInput input, Word budget, bool keepAnyway) {
        for (int round = 0; round < narrowings; ++round) {
            Launch launch = llvm::cantFail(Launch::create(signature_, input));
            // A strict run costs several times as much.
            if (!keepAnyway && !coversMore(wave::run(original_, launch, {.budget = budget})))
                return false;
            Outcome outcome = wave::run(original_, launch, {Stance::Strict, budget});
            const LaneMask lowest = launch.lanes & -launch.lanes;
            if (outcome.ending == Ending::Finished) {
                // Where lanes race, little is left to compare unless one runs alone.
                const bool alsoAlone = !outcome.races.empty() && keepAnyway && input.seed % 2 == 0;
                keep(std::move(launch), std::move(outcome));
                input.lanes = lowest;
                return !alsoAlone || tryInput(input, budget, true);
            }
            (outcome.ending == Ending::Unsupported && !outcome.isTooLarge ? inputs_.unsupported
                                                                          : inputs_.obstacle) =
                describeStop(original_, outcome, outcome.lanesAtFault);
            hung_ |= outcome.ending == Ending::Hang;
            const LaneMask below = launch.lanes & firstLanes(std::countr_zero(outcome.lanesAtFault));
            // Poison may have come from a race, or from lanes that met where they need not.
            const LaneMask others = launch.lanes & ~outcome.lanesAtFault;
            input.lanes = below != 0                             ? below
                          : others != 0 && outcome.races.empty() ? others
                          : outcome.ending == Ending::Undefined  ? lowest
                                                                 : 0;
            if (input.lanes == 0 || input.lanes == launch.lanes)
                return false;
        }
        return false;
    }

    void keep(Launch launch, Outcome outcome) {
        for (std::size_t edge = 0; edge < inputs_.isTaken.size(); ++edge)
            inputs_.isTaken[edge] = inputs_.isTaken[edge] || outcome.edgeLanes[edge] != 0;
        std::vector<Meeting> meetings = std::move(outcome.meetings);
        inputs_.trials.push_back({std::move(launch), std::move(outcome), std::move(meetings)});
    }

    const Executable& original_;
    const Signature& signature_;
    const WaveInput& given_;
    Inputs inputs_;
    bool hung_ = false;
};

} // namespace

llvm::Expected<Inputs> searchInputs(const Executable& original, const Signature& signature,
                                    const WaveInput& given) {
    if (auto launch = Launch::create(signature, given); !launch)
        return launch.takeError();
    return Search(original, signature, given).run();
}

} // namespace lanescope::check
