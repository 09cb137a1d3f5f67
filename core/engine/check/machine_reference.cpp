#include "core/engine/check/machine_reference.h"

#include "core/engine/exec/outcome_wording.h"
#include "core/engine/exec/wave.h"

#include <set>

namespace lanescope::check {
namespace {

using namespace exec;

constexpr Word referenceBudgetPerWave = 1 << 20;
constexpr int ownInputs = 8;

class EdgeCoverage : public Observer {
public:
    EdgeCoverage() : Observer({Edges}) {}
    void enteredBlock(const exec::Wave& wave, int block) override {
        if (wave.isInEntry())
            taken.emplace(std::exchange(last_.try_emplace(wave.index, none).first->second, block), block);
    }
    std::set<std::pair<int, int>> taken;

private:
    std::map<int, int> last_; ///< By wave.
};

/// `isOpen` takes a byte or a word of `outcome`, then the same one of `other` with its state.
void openWhere(Outcome& outcome, Outcome& other, llvm::function_ref<bool(Word, Word, unsigned)> isOpen) {
    for (const Place page : outcome.memory.visibleWrites()) {
        Allocation* same = other.memory.find(page.object().number);
        if (!same)
            continue;
        Page& own = outcome.memory.pageAt(page);
        const Page& its = other.memory.pageAt({same, page.offset});
        for (int at = 0; at < pageBytes; ++at)
            if (isOpen(own.data[at], its.data[at], its.state[at]))
                own.state[at] |= OpenByte;
    }
    for (const auto [event, twin] : llvm::zip(outcome.events, other.events))
        for (const auto [datum, its] : llvm::zip(event.operands, twin.operands))
            datum.state |= isOpen(datum.word, its.word, its.state) ? OpenByte : 0;
}

/// The instructions that left some definite value.
void addCompared(Outcome& outcome, std::set<Word>& compared) {
    for (const Place start : outcome.memory.visibleWrites()) {
        const Page& page = outcome.memory.pageAt(start);
        for (int at = 0; at < pageBytes; ++at)
            if ((page.state[at] & (WrittenByte | indefiniteByte)) == WrittenByte)
                compared.insert(page.writers[at / 4].location().key());
    }
    for (const exec::Event& event : outcome.events)
        if (!llvm::all_of(event.operands, std::mem_fn(&Datum::isIndefinite)))
            compared.insert(event.location.key());
}

} // namespace

Reference runAsReference(machine::Executable executable, const Launch& launch, Rules rules) {
    executable.junk = ~machine::someJunk & maskOfWidth(32);
    Outcome other = run(executable, launch, {.budget = rules.budget});
    executable.junk = machine::someJunk;
    Reference reference = runReference(executable, launch, std::move(rules));
    // Machine code has no poison. What changes with the junk in unwritten registers is open in its place.
    openWhere(reference.outcome, other, [](Word own, Word its, unsigned) { return own != its; });
    return reference;
}

void openLike(Outcome& outcome, Outcome& other) {
    openWhere(outcome, other,
              [](Word, Word, unsigned state) { return (state & (indefiniteByte | NanByte)) != 0; });
}

std::deque<TestInput> takeAsReference(const machine::Executable& executable, const Signature& signature,
                                      const WaveInput& given, Verdict& verdict) {
    std::vector<WaveInput> offered = std::move(verdict.inputs);
    for (int seed = 0, count = offered.empty() ? ownInputs : 0; seed < count; ++seed)
        offered.emplace_back(given).seed += seed;
    verdict = {.isFinal = verdict.isFinal, .through = verdict.through};
    std::deque<TestInput> inputs;
    std::set<std::pair<int, int>> taken;
    std::set<Word> reached;
    std::set<Word> compared;
    std::string obstacle;
    for (const WaveInput& input : offered) {
        const auto launch = llvm::expectedToOptional(Launch::create(signature, input));
        if (!launch)
            continue;
        const Word budget = referenceBudgetPerWave * launch->waveCount();
        EdgeCoverage coverage;
        Reference reference =
            runAsReference(executable, *launch, {.budget = budget, .observers = {&coverage}});
        Outcome& outcome = reference.outcome;
        if (const Stop& stop = outcome.hasFinished() ? outcome.firstDrop : outcome.stop;
            !reference.isWhole()) {
            obstacle = obstacle.empty()
                           ? "; on one input, " + describeStop(executable, *launch, stop, stop.lanes)
                           : obstacle;
            continue;
        }
        addCompared(outcome, compared);
        reached.insert_range(llvm::make_first_range(outcome.results));
        taken.merge(coverage.taken);
        verdict.inputs.push_back(launch->input);
        verdict.lanes = std::max(verdict.lanes, std::popcount(launch->lanesOf(0)));
        verdict.waves = std::max(verdict.waves, launch->waveCount());
        inputs.push_back({*launch, std::move(reference)});
    }
    const machine::Function& entry = executable.entry();
    for (const auto [from, block] : llvm::enumerate(entry.blocks))
        for (const int to : block.successors) {
            ++verdict.edges;
            if (!taken.contains({from, to}))
                verdict.untakenEdges.emplace_back(entry.code.text->blocks[from].name,
                                                  entry.code.text->blocks[to].name);
        }
    reached.insert_range(compared);
    verdict.results = static_cast<int>(reached.size());
    verdict.comparedResults = static_cast<int>(compared.size());
    if (compared.empty())
        verdict.inconclusiveReason =
            "no input made the machine code store or return a definite value" + obstacle;
    else if (2 * verdict.takenEdges() < verdict.edges || compared.size() < reached.size())
        verdict.inconclusiveReason = "the inputs leave much of the machine code unchecked" + obstacle;
    return inputs;
}

} // namespace lanescope::check
