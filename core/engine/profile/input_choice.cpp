#include "core/engine/profile/input_choice.h"

#include "core/engine/exec/wave.h"

namespace lanescope::profile {
namespace {

using namespace exec;

constexpr std::size_t maxRaisedArguments = 8;
/// It lets every work-item of a usual workgroup pass a test of its index.
constexpr const char* largeInteger = "256";

class LaneCoverage : public Observer {
public:
    LaneCoverage() : Observer({Edges}) {}

    void enteredBlock(const Wave& wave, int block) override {
        LaneMask& lanes = lanes_[2 * block + wave.isInEntry()];
        score += std::popcount(wave.exec & ~lanes);
        lanes |= wave.exec;
    }

    int score = 0;

private:
    llvm::DenseMap<int, LaneMask> lanes_;
};

std::vector<std::string> openIntegersOf(const Signature& signature, const WaveInput& given) {
    std::vector<std::string> paths;
    for (const Parameter& parameter : signature.parameters)
        for (const ArgumentScalar& scalar : parameter.scalars)
            if (const Scalar type = scalar.field.type;
                parameter.isUsed && parameter.isUniform && scalar.field.handle == Handle::None &&
                type.kind == Scalar::Kind::Integer && type.bits >= 16 && !scalar.range &&
                paths.size() < maxRaisedArguments &&
                llvm::none_of(given.arguments,
                              [&](const Argument& each) { return names(each.name, scalar); }))
                paths.push_back(scalar.path);
    return paths;
}

} // namespace

Word budgetForTry(Word programSize) {
    return 40'000 + 8 * programSize;
}

WaveInput withOneGroup(WaveInput input) {
    input.onlyGroup = input.onlyGroup.value_or(Dim3());
    input.wave = 0;
    return input;
}

std::optional<WaveInput> chooseInput(const Program& program, Word programSize, const Signature& signature,
                                     const WaveInput& given) {
    struct Scored {
        WaveInput input;
        int score;
    };
    const auto tryInput = [&](const WaveInput& input) {
        const auto launch = llvm::expectedToOptional(Launch::create(signature, withOneGroup(input)));
        LaneCoverage coverage;
        const bool ends = launch && run(program, *launch,
                                        {.budget = budgetForTry(programSize) * launch->waveCount(),
                                         .observers = {&coverage}})
                                        .hasFinished();
        return Scored{input, ends ? coverage.score : 0};
    };
    const auto raiseIntegers = [&](Scored best) {
        for (const std::string& path : openIntegersOf(signature, given)) {
            WaveInput raised = best.input;
            raised.arguments.push_back({path, largeInteger});
            best = std::ranges::max(best, tryInput(raised), {}, &Scored::score);
        }
        return best;
    };
    std::vector<Scored> tried;
    const auto first = llvm::expectedToOptional(Launch::create(signature, given));
    for (WaveInput input = given; tried.size() < seedsToTry; ++input.seed) {
        // An odd shape would win by sending all lanes one way.
        if (const auto launch = llvm::expectedToOptional(Launch::create(signature, input));
            first && launch && launch->groupSize != first->groupSize)
            input.workgroup = first->groupSize;
        tried.push_back(tryInput(input));
    }
    Scored best = raiseIntegers(std::ranges::max(tried, {}, &Scored::score));
    // The first seed's integers are all small, which is what sizes of arrays and depths of loops need.
    if (best.input.seed != given.seed)
        best = std::ranges::max(best, raiseIntegers(tried.front()), {}, &Scored::score);
    return best.score > 0 ? std::optional(best.input) : std::nullopt;
}

} // namespace lanescope::profile
