#include "core/engine/check/steering.h"

#include "core/engine/exec/argument_text.h"

#include <llvm/ADT/SetVector.h>

namespace lanescope::check {
namespace {

using namespace exec;
using Node = PathTrace::Node;
using Distances = std::array<float, maxLanes>;

constexpr std::size_t maxVariables = 12;
constexpr std::size_t maxFormulas = 1500;
constexpr int maxRounds = 24;
constexpr int roundsWithoutGain = 6;

bool isFixed(const PathTrace::Variable& variable, llvm::ArrayRef<Argument> fixed) {
    return llvm::any_of(fixed, [&](const Argument& given) {
        if (variable.argument)
            return names(given.name, *variable.argument);
        return llvm::StringRef(given.name).rsplit('[').first == variable.object->name;
    });
}

class Solver {
public:
    Solver(const PathTrace& trace, SteeringGoal goal, llvm::ArrayRef<Argument> fixed, Word seed)
        : trace_(trace), goal_(goal), target_(trace.conditions[goal.condition]), seed_(seed) {
        chooseVariables(fixed);
        if (!variables_.empty())
            gatherFormulas();
    }

    std::vector<Argument> solve(Word& work) {
        if (variables_.empty() || !rowOf_.contains(target_.node))
            return {};
        for (const int node : variables_)
            best_.push_back(trace_.nodes[node].value);
        Score best{INFINITY, false};
        for (int round = 0, lastGain = 0; round < maxRounds && round < lastGain + roundsWithoutGain;
             ++round) {
            propose();
            evaluate();
            work += order_.size();
            int winner = none;
            for (int lane = 0; lane < maxLanes; ++lane)
                if (const Score score = scoreOf(lane); score.cost < best.cost) {
                    best = score;
                    winner = lane;
                }
            if (winner == none)
                continue;
            lastGain = round;
            adopt(winner);
            if (best.cost < 1)
                break;
        }
        return best.meetsGoal ? arguments() : std::vector<Argument>();
    }

private:
    struct Score {
        float cost;
        bool meetsGoal;
    };
    struct Row {
        alignas(64) LaneWords words;
        std::array<Distances, 2> distances; ///< Of a truth value: from being false, and from being true.
        Word best;                          ///< In the best candidate so far.
    };

    Word random() { return randomWord(seed_, ++draws_); }
    Row& row(int node) { return rows_[rowOf_.lookup(node)]; }
    const PathTrace::Variable& variableOf(int node) const {
        return trace_.variables[trace_.nodes[node].variable];
    }

    /// Those nearest to the condition.
    void chooseVariables(llvm::ArrayRef<Argument> fixed) {
        llvm::SetVector<int> slice;
        slice.insert(target_.node);
        for (std::size_t next = 0;
             next < slice.size() && next < maxFormulas && variables_.size() < maxVariables; ++next) {
            const Node& node = trace_.nodes[slice[next]];
            if (node.op)
                slice.insert(node.operands.begin(), node.operands.end());
            else if (node.variable != none && !isFixed(variableOf(slice[next]), fixed))
                variables_.push_back(slice[next]);
            if (node.isComparison)
                comparisons_.push_back(slice[next]);
        }
    }

    /// Adds the node and what it needs, if it varies, and gives whether there was room.
    bool require(int root, const std::vector<bool>& varies) {
        std::vector<int> added;
        for (std::vector<int> wanted{root}; !wanted.empty();) {
            const int index = wanted.back();
            wanted.pop_back();
            if (!rowOf_.try_emplace(index, 0).second)
                continue;
            added.push_back(index);
            if (varies[index] && trace_.nodes[index].op)
                llvm::append_range(wanted, trace_.nodes[index].operands);
        }
        if (rowOf_.size() <= 2 * maxFormulas)
            return true;
        for (const int index : added)
            rowOf_.erase(index);
        return false;
    }

    void gatherFormulas() {
        int last = target_.node;
        for (const PathTrace::Condition& each : llvm::ArrayRef(trace_.conditions).take_front(goal_.condition))
            last = std::max(last, each.node);
        std::vector<bool> varies(last + 1);
        for (const int node : variables_)
            varies[node] = true;
        for (int index = *std::ranges::min_element(variables_); index <= last; ++index)
            if (const Node& node = trace_.nodes[index]; node.op)
                varies[index] =
                    varies[node.operands[0]] || varies[node.operands[1]] || varies[node.operands[2]];
        if (!require(target_.node, varies))
            return;
        for (const PathTrace::Condition& each : llvm::ArrayRef(trace_.conditions).take_front(goal_.condition))
            if (each.branch && varies[each.node]) {
                if (!require(each.node, varies))
                    break;
                path_.push_back(&each);
            }
        rows_.resize(rowOf_.size());
        int next = 0;
        for (auto& [index, position] : rowOf_) {
            Row& own = rows_[position = next++];
            own.words.fill(own.best = trace_.nodes[index].value);
            if (varies[index] && trace_.nodes[index].op)
                order_.push_back(index);
        }
        llvm::sort(order_);
        collectConstants(varies);
    }

    void collectConstants(const std::vector<bool>& varies) {
        for (const int index : order_)
            for (const int operand : trace_.nodes[index].operands)
                if (index <= target_.node && !varies[operand] && trace_.nodes[operand].value != 0)
                    constants_.push_back(trace_.nodes[operand].value);
        llvm::sort(constants_);
        constants_.erase(llvm::unique(constants_), constants_.end());
        constants_.push_back(0);
        for (const auto& [value, edge] :
             target_.branch ? target_.branch->cases : decltype(target_.branch->cases)())
            if (edge == goal_.edge)
                wantedCase_ = value;
        std::erase_if(comparisons_, [&](int index) { return !varies[index]; });
    }

    /// The two sides of one of the comparisons that decide the goal.
    std::pair<Word, Word> sides(bool ofReals) {
        if (wantedCase_ && !ofReals && (comparisons_.empty() || random() % 2 == 0))
            return {row(target_.node).best, *wantedCase_};
        if (comparisons_.empty())
            return {};
        const Node& node = trace_.nodes[comparisons_[random() % comparisons_.size()]];
        const auto side = [&](int which) -> Word {
            const Word word = row(node.operands[which]).best;
            const Scalar type{Scalar::Kind::Ieee, node.op->bits};
            const double real =
                node.comparesReals ? toDouble(word, type) : static_cast<double>(signedOf(word, type.bits));
            if (ofReals)
                return std::bit_cast<Word>(real);
            return node.comparesReals ? std::llrint(std::clamp(real, -1e15, 1e15))
                                      : static_cast<Word>(signedOf(word, type.bits));
        };
        const int first = static_cast<int>(random() % 2);
        return {side(first), side(1 - first)};
    }

    Word mutateInteger(Word word, Scalar type) {
        const Word constant = constants_[random() % constants_.size()];
        const Word nudge = random() % 2 == 0 ? 0 : random() % 3 - 1;
        const auto [have, want] = sides(false);
        switch (random() % 12) {
        case 0:
        case 1: return word + (want - have) + nudge;
        case 2: return want + nudge;
        case 3: return constant + nudge;
        case 4: return word ^ constant;
        case 5: return word ^ laneBit(static_cast<int>(random() % type.bits));
        case 6: return word + random() % 17 - 8;
        case 7: return word + signedOf(random(), 2 + static_cast<int>(random() % 10));
        case 8: return random() % 20 - 3;
        case 9: return (want + nudge) << random() % 5;
        case 10: return random() % 300;
        default: return boundaryValue(static_cast<int>(random() % boundaryCount), type);
        }
    }

    Word mutateReal(Word word, Scalar type) {
        const double real = toDouble(word, type);
        const auto [haveBits, wantBits] = sides(true);
        const double have = std::bit_cast<double>(haveBits);
        const double want = std::bit_cast<double>(wantBits);
        const double unit = static_cast<double>(random() % 1024) / 512 - 1;
        const double beyond = random() % 2 == 0 ? 1 : 1 + unit;
        switch (random() % 12) {
        case 0: return fromDouble(real + (want - have) * beyond, type);
        case 1: return fromDouble(real * want / have * beyond, type);
        case 2: return fromDouble(want * beyond, type);
        case 3: return constants_[random() % constants_.size()];
        case 4: return fromDouble(-real, type);
        case 5: return fromDouble(std::ldexp(real, static_cast<int>(random() % 41) - 20), type);
        case 6:
        case 7: return fromDouble(real + std::ldexp(unit, 4 - static_cast<int>(random() % 12)), type);
        case 8: return fromDouble(random() % 2 == 0 ? 0 : 1, type);
        case 9: return boundaryValue(static_cast<int>(random() % boundaryCount), type);
        default: return randomValue(random(), type, static_cast<Spread>(random() % spreadCount));
        }
    }

    Word mutate(Word word, const PathTrace::Variable& variable) {
        const Scalar type = variable.type;
        if (type.isPointer())
            return 0;
        const Word mask = maskOfWidth(type.bits);
        Word result = (type.isReal() ? mutateReal(word, type) : mutateInteger(word, type)) & mask;
        result = isNan(result, type) ? arithmeticNan(type) : result;
        const auto range = variable.argument ? variable.argument->range : std::nullopt;
        return range && ((result - range->first) & mask) > ((range->second - range->first) & mask) ? word
                                                                                                   : result;
    }

    void propose() {
        for (const auto [node, word] : llvm::zip(variables_, best_))
            row(node).words.fill(word);
        for (int lane = 0; lane < maxLanes; ++lane) {
            const Word changes = std::array<Word, 4>{1, 1, 2, variables_.size()}[random() % 4];
            const Word first = random();
            for (Word done = 0; done < changes; ++done) {
                const int node = variables_[(changes > 2 ? first + done : random()) % variables_.size()];
                Word& word = row(node).words[lane];
                word = mutate(word, variableOf(node));
            }
            // Many conditions want two values to be equal.
            const int to = variables_[random() % variables_.size()];
            const int from = variables_[random() % variables_.size()];
            if (lane % 8 == 0 && variableOf(to).type.isReal() &&
                variableOf(to).type.isLike(variableOf(from).type))
                row(to).words[lane] = row(from).words[lane];
        }
    }

    static float distanceOf(double gap) {
        return std::isfinite(gap) ? 1 + static_cast<float>(std::log2(1 + std::abs(gap))) : 200;
    }

    void measureComparison(const Node& node, Row& own) {
        const Row& a = row(node.operands[0]);
        const Row& b = row(node.operands[1]);
        const int bits = node.op->bits;
        for (int lane = 0; lane < maxLanes; ++lane) {
            const auto number = [&](const Row& side) {
                return node.comparesReals
                           ? 64 * toDouble(side.words[lane], {Scalar::Kind::Ieee, node.op->bits})
                           : static_cast<double>(signedOf(side.words[lane], bits));
            };
            own.distances[own.words[lane] & 1][lane] = 0;
            own.distances[~own.words[lane] & 1][lane] = distanceOf(number(a) - number(b));
        }
    }

    /// Of the operands' values that give each result, the nearest.
    void measureLogic(const Node& node, Row& own) {
        constexpr int cases = 8;
        std::array<LaneWords, 4> table{};
        for (int each = 0; each < cases; ++each)
            for (int operand = 0; operand < 3; ++operand)
                table[operand][each] = each >> operand & 1;
        node.op->run.formula(table[3].data(), table[0].data(), table[1].data(), table[2].data(),
                             firstLanes(cases), 1, 1);
        own.distances[0].fill(INFINITY);
        own.distances[1].fill(INFINITY);
        for (int each = 0; each < cases; ++each) {
            const auto of = [&](int operand) -> const Distances& {
                return row(node.operands[operand]).distances[each >> operand & 1];
            };
            const Distances &a = of(0), &b = of(1), &c = of(2);
            Distances& result = own.distances[table[3][each]];
            for (int lane = 0; lane < maxLanes; ++lane)
                result[lane] = std::min(result[lane], a[lane] + b[lane] + c[lane]);
        }
    }

    /// Finds how far a truth value is from each of its values.
    void measure(int index) {
        if (!measured_.insert(index).second)
            return;
        const Node& node = trace_.nodes[index];
        Row& own = row(index);
        const bool varies = std::ranges::binary_search(order_, index);
        if (varies && node.isComparison)
            return measureComparison(node, own);
        if (varies && node.op->bits == 1 && measured_.size() < 200) {
            for (const int operand : node.operands)
                measure(operand);
            return measureLogic(node, own);
        }
        for (int lane = 0; lane < maxLanes; ++lane) {
            own.distances[own.words[lane] & 1][lane] = 0;
            own.distances[~own.words[lane] & 1][lane] = varies || node.variable != none ? 8 : 1000;
        }
    }

    static bool isSwitch(const PathTrace::Condition& condition) {
        return condition.branch && condition.branch->exit == ir::BasicBlock::Exit::Switch;
    }

    void evaluate() {
        for (const int index : order_) {
            const Node& node = trace_.nodes[index];
            node.op->run.formula(row(index).words.data(), row(node.operands[0]).words.data(),
                                 row(node.operands[1]).words.data(), row(node.operands[2]).words.data(),
                                 allLanes, node.op->bits, node.op->resultBits);
        }
        measured_.clear();
        if (!isSwitch(target_))
            measure(target_.node);
        broken_.fill(0);
        for (const PathTrace::Condition* each : path_) {
            const Word taken = trace_.nodes[each->node].value;
            const LaneWords& words = row(each->node).words;
            forLanes(lanesUnlike(words.data(), taken, allLanes), [&](int lane) {
                broken_[lane] += each->branch->edgeFor(words[lane]) != each->branch->edgeFor(taken);
            });
        }
    }

    /// Below 1 once all conditions hold. Then small integers and finite floats are better, as they make for
    /// short loops and results that can be told apart.
    Score scoreOf(int lane) {
        const Row& condition = row(target_.node);
        const Word word = condition.words[lane];
        const bool wantsTrue = target_.branch ? goal_.edge == target_.branch->firstEdge : goal_.edge != 0;
        float distance = 0;
        if (!isSwitch(target_))
            distance = condition.distances[wantsTrue][lane];
        else if (target_.branch->edgeFor(word) != goal_.edge)
            distance = distanceOf(static_cast<double>(signedOf(word - wantedCase_.value_or(0), 32)));
        float oddness = 0;
        for (const int node : variables_) {
            const Word value = row(node).words[lane];
            const Scalar type = variableOf(node).type;
            if (value == trace_.nodes[node].value)
                continue;
            oddness +=
                4 + (type.isReal()
                         ? 16 * (magnitudeOf(value, type.bits) >= infinityOf(type))
                         : std::bit_width(static_cast<Word>(std::abs(signedOf(value, type.bits) / 2))));
        }
        return {(distance > 0 ? 16 + distance : 0) + std::min(broken_[lane], 3) * 6.0F +
                    std::min(broken_[lane], 100) / 50.0F + oddness / 1024,
                distance == 0};
    }

    void adopt(int lane) {
        for (Row& each : rows_)
            each.best = each.words[lane];
        for (const auto [node, word] : llvm::zip(variables_, best_))
            word = row(node).best;
    }

    std::vector<Argument> arguments() const {
        std::vector<Argument> all;
        for (const auto [node, word] : llvm::zip(variables_, best_)) {
            const PathTrace::Variable& variable = variableOf(node);
            // One that stays is set too if other lanes have other values, so that they all take this way.
            if (variable.argument && !variable.type.isPointer())
                all.push_back({variable.argument->path, format(word, variable.type)});
            else if (word != trace_.nodes[node].value)
                all.push_back(variable.argument
                                  ? Argument{variable.argument->path, "null"}
                                  : argumentForElement(*variable.object, variable.offset, word));
        }
        return all;
    }

    const PathTrace& trace_;
    const SteeringGoal goal_;
    const PathTrace::Condition& target_;
    Word seed_;
    Word draws_ = 0;
    std::vector<int> variables_; ///< Nodes, like the next two.
    std::vector<int> comparisons_;
    std::vector<int> order_;
    std::vector<const PathTrace::Condition*> path_;
    std::vector<Word> constants_;
    std::optional<Word> wantedCase_;
    llvm::DenseMap<int, int> rowOf_;
    std::vector<Row> rows_;
    llvm::DenseSet<int> measured_;
    std::array<int, maxLanes> broken_{}; ///< How many branches of the path each candidate turns.
    std::vector<Word> best_;
};

} // namespace

std::vector<Argument> steer(const PathTrace& trace, SteeringGoal goal, llvm::ArrayRef<Argument> fixed,
                            Word seed, Word& work) {
    return Solver(trace, goal, fixed, seed).solve(work);
}

} // namespace lanescope::check
