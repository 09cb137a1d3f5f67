#include "core/engine/check/input_search.h"

#include "core/engine/check/boundary_buffers.h"
#include "core/engine/check/steering.h"
#include "core/engine/check/workgroup_choice.h"

#include <set>

namespace lanescope::check {
namespace {

using namespace exec;
using Keep = InputPool::Keep;

constexpr int triesPerGoal = 6;
constexpr int attemptsWithoutGain = 12;
/// Each pair of arguments meets with each pair of this many boundary values. It has to be prime.
constexpr int pairedBoundaries = 7;

class Search {
public:
    Search(const ir::Executable& original, const Signature& signature, const WaveInput& given, Effort effort)
        : original_(original), signature_(signature), given_(given), base_(given), pool_(original, signature),
          inputs_(pool_.inputs), size_(original.size()), effort_(effort == Effort::ForOneStep ? 8 : 1),
          tries_(pool_.goals.count()) {
        base_.wave = 0;
    }

    Inputs run(Effort effort) && {
        pool_.budgetPerWave = 20'000 + 16 * size_;
        const WorkgroupChoice workgroup =
            chooseWorkgroup(original_, signature_, base_, 4 * pool_.budgetPerWave);
        base_.workgroup = given_.workgroup ? given_.workgroup : workgroup.usual;
        if (effort == Effort::Little) {
            for (const Word offset : {0, 1, 2})
                pool_.offer(withSeed(offset == 2 ? specialSeed : offset), Keep::Always);
            return std::move(inputs_);
        }
        offerPlainSeeds();
        if (pool_.hasHung &&
            llvm::none_of(inputs_.results, [](const auto& each) { return each.second.compared != 0; }))
            offerLongRuns();
        steerToGoals();
        offerLargerLaunches(workgroup.ofSeveralWaves);
        offerGlobalOffset();
        offerAliases();
        offerRandomInputs(Keep::IfNew);
        offerLanesAlone();
        if (auto paired = withBoundaryPairs(richest(), signature_, given_))
            pool_.offer(std::move(*paired), Keep::IfCompared);
        offerBoundaryValues();
        offerRandomInputs(Keep::IfCompared);
        if (pool_.fallsShort() && inputs_.unsupported.empty())
            tryHarder();
        return std::move(inputs_);
    }

private:
    // Both limits keep a check near the cost of llc, which grows with the size of the code.
    bool maySearch() const {
        const Word patience = effort_ * (250'000 + 400 * size_);
        return pool_.work < std::min(pool_.workAtLastGain + patience, lastWork_.value_or(6 * patience));
    }
    bool mayKeepMore() const { return pool_.keptWork < effort_ * (6000 + 40 * size_) && maySearch(); }
    Word random() { return randomWord(given_.seed, ++draws_); }

    bool isGiven(const ArgumentScalar& scalar) const {
        return llvm::any_of(given_.arguments, [&](const Argument& each) { return names(each.name, scalar); });
    }
    std::vector<const ArgumentScalar*> freeScalars() const {
        std::vector<const ArgumentScalar*> scalars;
        for (const Parameter& parameter : signature_.parameters)
            for (const ArgumentScalar& scalar : parameter.scalars)
                if (parameter.isUsed && scalar.field.handle == Handle::None && !scalar.range &&
                    !isGiven(scalar))
                    scalars.push_back(&scalar);
        return scalars;
    }

    WaveInput withSeed(Word offset) const {
        WaveInput input = base_;
        input.seed += offset;
        return input;
    }
    /// An earlier input to start from, with all its lanes on again.
    WaveInput from(WaveInput input) const {
        input.lanes = given_.lanes;
        return input;
    }
    /// The kept one that gets the most work done in one wave.
    WaveInput richest() const {
        const auto worth = [](const TestInput& each) {
            const Outcome& outcome = each.expected.outcome;
            const Word lanes = outcome.laneInstructions / std::max<Word>(outcome.waveInstructions, 1);
            return std::tuple(!outcome.results.empty(), !each.launch.input.groups, -each.launch.waveCount(),
                              outcome.results.size(), lanes * std::bit_width(outcome.steps));
        };
        return inputs_.kept.empty() ? withSeed(2)
                                    : from(std::ranges::max_element(inputs_.kept, {}, worth)->launch.input);
    }

    void offerPlainSeeds() {
        for (Word offset = 0; offset <= specialSeed; ++offset)
            pool_.offer(withSeed(offset), offset < plainSeeds ? Keep::Always : Keep::IfCompared,
                        signature_.isKernel && offset < plainSeeds);
        // One of each kind at each place is enough.
        std::set<std::tuple<Warning::Kind, std::string, int, std::string>> seen;
        std::erase_if(inputs_.warnings, [&](const Warning& each) {
            return !seen.emplace(each.kind, each.location.function, each.location.line, each.location.block)
                        .second;
        });
    }

    /// A function that never ends uses up every budget, so one lane tries each first.
    void offerLongRuns() {
        const Word usual = pool_.budgetPerWave;
        for (const Word budget : {200'000 + 64 * size_, Word{2'000'000}}) {
            pool_.budgetPerWave = std::max(pool_.budgetPerWave, budget);
            WaveInput alone = withSeed(0);
            alone.lanes &= -alone.lanes;
            if (pool_.offer(alone, Keep::IfCompared)) {
                pool_.offer(withSeed(0), Keep::IfCompared);
                return;
            }
        }
        pool_.budgetPerWave = usual;
    }

    /// The goals that are open, and at whose instruction this input has been, by the work-item that was.
    std::map<WorkItem, std::vector<int>> frontierOf(const Lead& input, bool ofEdges) const {
        std::map<WorkItem, std::vector<int>> frontier;
        for (int goal = ofEdges ? 0 : pool_.goals.edges();
             goal < (ofEdges ? pool_.goals.edges() : pool_.goals.count()); ++goal) {
            if (inputs_.isCovered[goal] || (ofEdges && !original_.entry().edges[goal].isPossible) ||
                tries_[goal] >= (ofEdges ? triesPerGoal * effort_ : effort_))
                continue;
            const auto [first, end] = pool_.goals.siblingsOf(goal);
            for (int sibling = first; sibling < end; ++sibling)
                if (const std::optional<WorkItem> item = input.reachedBy[sibling]) {
                    frontier[*item].push_back(goal);
                    break;
                }
        }
        return frontier;
    }

    void steerToGoal(const Lead& start, WorkItem item, const PathTrace& trace, int goal) {
        std::vector<int> visits;
        for (const auto [index, condition] : llvm::enumerate(trace.conditions))
            if (condition.instruction == pool_.goals.instructionOf(goal))
                visits.push_back(static_cast<int>(index));
        const int attempt = tries_[goal]++;
        const int condition = visits.empty() ? none : visits[attempt == 0 ? 0 : random() % visits.size()];
        const int edge = pool_.goals.isEdge(goal) ? goal : goal == pool_.goals.siblingsOf(goal).first;
        const SteeringGoal wanted = condition == none && pool_.goals.isEdge(goal)
                                        ? anyOtherWay(trace)
                                        : SteeringGoal{condition, edge};
        if (wanted.condition == none)
            return;
        const std::vector<Argument> changes = steer(trace, wanted, given_.arguments, random(), pool_.work);
        if (changes.empty())
            return;
        WaveInput input = start.input;
        llvm::append_range(input.arguments, changes);
        if (start.isKept && (pool_.offer(from(input), Keep::IfNew) || !pool_.hasFailed))
            return;
        // The values were found for one lane, and may be of no use to the others.
        input.lanes = laneBit(item.lane());
        if (pool_.offer(input, Keep::IfNew) && !start.isKept && mayKeepMore())
            pool_.offer(from(input), Keep::IfNew);
    }

    /// A condition that depends on no value may still depend on the way that led to it.
    SteeringGoal anyOtherWay(const PathTrace& trace) {
        for (int attempt = 0; attempt < 8 && !trace.conditions.empty(); ++attempt) {
            const int index = static_cast<int>(random() % trace.conditions.size());
            const auto& [node, instruction, branch] = trace.conditions[index];
            if (!branch)
                continue;
            const int edge =
                branch->firstEdge + static_cast<int>(random() % (branch->endEdge - branch->firstEdge));
            if (edge != branch->edgeFor(trace.nodes[node].value))
                return {index, edge};
        }
        return {none, none};
    }

    PathTrace traceOf(const Lead& lead, WorkItem item) {
        // Lanes that hang would keep this one waiting.
        WaveInput input = lead.input;
        input.lanes = lead.isKept ? input.lanes : laneBit(item.lane());
        const Launch launch = llvm::cantFail(Launch::create(signature_, input));
        const Word budget = lead.isKept ? lead.steps + size_ : 8 * size_ * launch.waveCount();
        pool_.work += 2 * budget;
        return tracePath(original_, signature_, launch, item, budget);
    }

    /// Edges come first, as each may open more of the function.
    void steerToGoals() {
        while (maySearch()) {
            const bool ofEdges = nextForEdges_ < pool_.leads.size();
            if (!ofEdges && (nextForChoices_ == pool_.leads.size() || !mayKeepMore()))
                return;
            const Lead& start = pool_.leads[ofEdges ? nextForEdges_++ : nextForChoices_++];
            for (const auto& [item, goals] : frontierOf(start, ofEdges)) {
                std::optional<PathTrace> trace;
                for (const int goal : goals) {
                    if (inputs_.isCovered[goal] || !(ofEdges ? maySearch() : mayKeepMore()))
                        continue;
                    if (!trace)
                        trace = traceOf(start, item);
                    steerToGoal(start, item, *trace, goal);
                }
            }
        }
    }

    /// Sizes among the arguments have to reach past the other waves and groups.
    bool offerWithLargerSizes(const WaveInput& input) {
        constexpr int attempts = 6;
        if (pool_.offer(input, Keep::IfCompared))
            return true;
        // Some integers are no sizes, but margins or modes. All grow at first, then only the leading ones,
        // then any.
        for (int attempt = 0; attempt < attempts && (attempt == 0 || maySearch()); ++attempt) {
            WaveInput larger = input;
            int index = 0;
            for (const ArgumentScalar* scalar : freeScalars())
                if (!scalar->field.type.isReal() && scalar->field.type.bits >= 16 &&
                    (attempt == 0 || (attempt < 3 ? index++ < 2 * attempt : random() % 2 == 0)))
                    larger.arguments.push_back({scalar->path, std::to_string(300 + random() % 32)});
            if (pool_.offer(std::move(larger), Keep::IfCompared))
                return true;
        }
        return false;
    }

    void offerLargerLaunches(std::optional<Dim3> severalWaves) {
        if (severalWaves) {
            WaveInput input = richest();
            input.workgroup = severalWaves;
            pool_.offer(std::move(input), Keep::IfCompared);
        }
        if (given_.groups || given_.onlyGroup || (signature_.groupDimensions == 0 && !signature_.hasAtomics))
            return;
        // One group alone, as groups that the kernel does not keep apart would race for all that they store.
        WaveInput input = richest();
        input.onlyGroup = {1, signature_.groupDimensions > 1 ? 2 : 0, signature_.groupDimensions > 2 ? 3 : 0};
        input.groups = {3, (*input.onlyGroup)[1] + 1, (*input.onlyGroup)[2] + 1};
        if (signature_.groupDimensions > 0)
            offerWithLargerSizes(input);
        input.onlyGroup.reset();
        input.groups = {2, 1, 1};
        if (signature_.hasAtomics || mayKeepMore())
            pool_.offer(std::move(input), Keep::IfCompared);
        steerToGoals();
    }

    void offerGlobalOffset() {
        if (!signature_.isOpenCl || signature_.groupDimensions == 0)
            return;
        // A kernel may work only where the first id is 0.
        for (auto offsets = llvm::ArrayRef(globalOffsetNames).take_front(signature_.groupDimensions);
             !offsets.empty(); offsets = offsets.drop_front()) {
            WaveInput input = richest();
            for (const llvm::StringRef name : offsets)
                if (std::ranges::count(given_.arguments, name, &Argument::name) == 0)
                    input.arguments.push_back({name.str(), "1"});
            if (offerWithLargerSizes(input))
                return;
        }
    }

    void offerAliases() {
        constexpr int maxPairs = 3;
        int pairs = 0;
        const auto isFree = [&](const ArgumentObject& each) {
            return each.aliasClass != 0 &&
                   std::ranges::count(given_.arguments, each.object.name, &Argument::name) == 0;
        };
        for (const ArgumentObject& written : signature_.objects)
            for (const ArgumentObject& other : signature_.objects)
                if (&other != &written && written.isWritten && other.aliasClass == written.aliasClass &&
                    isFree(other) && isFree(written) &&
                    (!other.isWritten || other.object.number > written.object.number) &&
                    pairs < maxPairs * effort_ && (pairs == 0 || mayKeepMore())) {
                    ++pairs;
                    WaveInput input = richest();
                    input.arguments.push_back({other.object.name, written.object.name});
                    pool_.offer(std::move(input), Keep::IfCompared);
                }
    }

    /// Another seed, alone or with some of the arguments of a kept input.
    WaveInput randomInput() {
        WaveInput input = withSeed(specialSeed + ++randomInputs_);
        if (inputs_.kept.empty() || randomInputs_ % 4 == 0)
            return input;
        const WaveInput start =
            random() % 2 == 0 ? richest() : from(inputs_.kept[random() % inputs_.kept.size()].launch.input);
        const bool keepsReals = random() % 2 == 0;
        const Word forgotten = random() % (start.arguments.size() + 1);
        input.arguments.clear();
        for (const auto [index, argument] : llvm::enumerate(start.arguments))
            if (index != forgotten && (keepsReals || argument.value.find('.') == std::string::npos))
                input.arguments.push_back(argument);
        llvm::append_range(input.arguments, given_.arguments);
        return input;
    }

    void offerRandomInputs(Keep keep) {
        const auto isOver = [&] {
            if (keep != Keep::IfNew)
                return !mayKeepMore() || inputs_.kept.size() >= 24 * effort_;
            const auto edges = inputs_.isCovered.begin() + pool_.goals.edges();
            return !maySearch() || (std::find(inputs_.isCovered.begin(), edges, false) == edges &&
                                    !pool_.hasUncomparedResult() && !inputs_.kept.empty());
        };
        for (Word misses = 0; misses < attemptsWithoutGain * effort_ && !isOver(); ++misses)
            if (pool_.offer(randomInput(), keep)) {
                misses = 0;
                steerToGoals();
            }
    }

    /// Of one value for all sizes, with each workgroup; and then the whole search again with more patience.
    /// Only a function that would be inconclusive pays for this.
    void tryHarder() {
        constexpr Word workPerStage = 5'000'000;
        lastWork_ = pool_.work + workPerStage;
        const auto goesOn = [&] { return pool_.fallsShort() && pool_.work < lastWork_; };
        const std::vector<Dim3> workgroups =
            given_.workgroup ? std::vector{*given_.workgroup} : plausibleWorkgroups(signature_);
        pool_.budgetPerWave = std::max(pool_.budgetPerWave, 60'000 + 16 * size_);
        pool_.renewPatience();
        for (const int size : {0, 64, 2, 16, 256, 1, 32, 8})
            for (std::size_t index = 0; index <= workgroups.size() && goesOn(); ++index) {
                if (index > 0 && size != 0 && size != 64)
                    break;
                WaveInput input = withSeed(2);
                input.workgroup = index == 0 ? input.workgroup : workgroups[index - 1];
                for (const ArgumentScalar* scalar : freeScalars())
                    if (size != 0 && !scalar->field.type.isReal() && scalar->field.type.bits >= 16)
                        input.arguments.push_back({scalar->path, std::to_string(size)});
                pool_.offer(std::move(input), Keep::IfNew);
            }
        if (pool_.fallsShort() && pool_.hasHung)
            offerLongRuns();
        if (!pool_.fallsShort())
            return;
        effort_ = std::max<Word>(effort_, 4);
        lastWork_ = pool_.work + workPerStage;
        nextForEdges_ = 0;
        pool_.renewPatience();
        steerToGoals();
        offerRandomInputs(Keep::IfNew);
        offerLanesAlone();
    }

    /// Where lanes race, little is left to compare unless one runs alone.
    void offerLanesAlone() {
        int tried = 0;
        // NOLINTNEXTLINE(modernize-loop-convert): it grows
        for (std::size_t index = 0, count = inputs_.kept.size(); index < count; ++index) {
            const TestInput& kept = inputs_.kept[index];
            const bool isNeeded = llvm::any_of(kept.expected.outcome.results, [&](const auto& each) {
                return !inputs_.results.lookup(each.first).isCompared();
            });
            const bool isAffordable = tried < 2 && mayKeepMore();
            if (!kept.expected.races || (!isNeeded && !isAffordable))
                continue;
            WaveInput input = kept.launch.input;
            const LaneMask lanes = kept.launch.lanesOf(0);
            const LaneMask others = tried++ % 2 == 0 ? lanes : lanes & (lanes - 1);
            input.lanes = others != 0 ? others & -others : lanes;
            pool_.offer(std::move(input), isNeeded ? Keep::IfNew : Keep::IfCompared);
        }
    }

    /// With few arguments, all take boundary values together. With many, that would only skip the body.
    void offerBoundaryValues() {
        const std::vector<const ArgumentScalar*> scalars = freeScalars();
        const WaveInput start = richest();
        const bool isFew = scalars.size() <= 3;
        const std::size_t count = scalars.size() == 1 ? boundaryCount : pairedBoundaries * pairedBoundaries;
        for (std::size_t round = 0, misses = 0;
             !scalars.empty() && round < count && misses < 16 && mayKeepMore(); ++round) {
            WaveInput input = start;
            const Word chosen = random() % scalars.size();
            for (const auto [index, scalar] : llvm::enumerate(scalars)) {
                Word which =
                    scalars.size() == 1
                        ? round
                        : (round % pairedBoundaries + index * (round / pairedBoundaries)) % pairedBoundaries;
                which = isFew ? which : random() % boundaryCount;
                if (isFew || index == chosen || random() % scalars.size() == 0)
                    input.arguments.push_back(
                        {scalar->path, format(boundaryValue(static_cast<int>(which), scalar->field.type),
                                              scalar->field.type)});
            }
            misses += !pool_.offer(std::move(input), Keep::IfCompared) && !isFew;
            if (!isFew && round >= 6 * effort_)
                return;
        }
    }

    const ir::Executable& original_;
    const Signature& signature_;
    const WaveInput& given_;
    WaveInput base_;
    InputPool pool_;
    Inputs& inputs_;
    const Word size_;
    Word effort_;
    std::optional<Word> lastWork_; ///< Once the usual search has fallen short.
    std::vector<Word> tries_;      ///< For each goal.
    std::size_t nextForEdges_ = 0; ///< The first lead that has not been steered from.
    std::size_t nextForChoices_ = 0;
    Word randomInputs_ = 0;
    Word draws_ = 0;
};

} // namespace

Inputs searchInputs(const ir::Executable& original, const Signature& signature, const WaveInput& given,
                    Effort effort) {
    return Search(original, signature, given, effort).run(effort);
}

} // namespace lanescope::check
