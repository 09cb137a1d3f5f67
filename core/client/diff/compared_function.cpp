#include "core/client/diff/compared_function.h"

#include "core/model/wave_wording.h"
#include "core/model/wording.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace lanescope {
namespace {

Difference differenceIn(const Sides<Metrics>& metrics) {
    if (!metrics.before.hasBlocksOf(metrics.after))
        return Difference::Graph;
    return metrics.before == metrics.after ? Difference::None : Difference::Text;
}

const char* wordsBeforePlace(Difference kind) {
    switch (kind) {
    case Difference::Text: return "only the text differs, first at ";
    case Difference::Graph: return "the graph differs, first at ";
    default: return "blocks entered or left a cycle; the graph first differs at ";
    }
}

} // namespace

std::string_view nameOf(Difference difference) {
    return std::array{"none", "text", "graph", "cycle", "behaviour"}[static_cast<int>(difference)];
}

Difference ComparedFunction::difference() const {
    if (!findings.empty())
        return Difference::Behaviour;
    if (names.before.empty() || names.after.empty())
        return Difference::Graph;
    if (isAcrossLevels)
        return Difference::None;
    if (!steps)
        return differenceIn(metrics);
    if (!steps->moves.empty() && steps->moves.front().shift != Shift::Reordered)
        return Difference::Cycle;
    if (steps->first(Similarity::GraphDiffers))
        return Difference::Graph;
    return steps->first(Similarity::TextDiffers) || metrics.before.codeHash != metrics.after.codeHash
               ? Difference::Text
               : Difference::None;
}

int ComparedFunction::landing() const {
    if (!steps)
        return none;
    const StepPair* graph = steps->first(Similarity::GraphDiffers);
    if (!findings.empty())
        return std::min(findings.front().step, graph ? graph->steps.after : findings.front().step);
    const StepPair* pair = graph ? graph : steps->first(Similarity::TextDiffers);
    return pair ? pair->steps.after : none;
}

std::pair<int, double> ComparedFunction::rank() const {
    double loss = 0;
    for (std::size_t metric = 0; metric < metricCount; ++metric)
        loss += lossIn(metrics.before, metrics.after, metric);
    const bool isBroken = std::ranges::count(findings, Side::After, &OwnFinding::side) > 0;
    const bool isOnlyPoison = !findings.empty() && findings.front().finding.isOnlyPoison;
    return {-static_cast<int>(difference()) - (isBroken && !isOnlyPoison), isOnlyPoison ? INFINITY : -loss};
}

std::string ComparedFunction::summary() const {
    if (names.before.empty() || names.after.empty())
        return names.before.empty() ? "only the patched side has it" : "only the baseline has it";
    const Difference kind = difference();
    if (kind == Difference::None && isAcrossLevels)
        return verdict && inconclusiveReason.empty() ? "the machine code does what the IR does"
                                                     : "behaviour was not compared in full";
    if (kind == Difference::None)
        return steps ? "no difference at any step" : "no difference in the assembly or the metrics";
    if (!steps)
        return kind == Difference::Text ? "the assembly or the metrics differ" : "the graph differs";
    if (kind == Difference::Behaviour) {
        const auto broken = std::ranges::find(findings, Side::After, &OwnFinding::side);
        const OwnFinding& first = broken == findings.end() ? findings.front() : *broken;
        return std::string("behaviour differs; ") +
               (first.side == Side::Before ? "baseline: " : "patched: ") +
               std::string(nameOf(first.finding.kind)) + " at " + first.finding.pass +
               (first.finding.isOnlyPoison ? ", only in poison" : "");
    }
    const std::string place = landing() == none ? "the assembly" : steps->at(landing()).name;
    const bool mayHideGraph = kind == Difference::Text && steps->dumps < Dumps::Steps;
    return (mayHideGraph ? "in the steps that were printed, " : "") + (wordsBeforePlace(kind) + place) +
           (inconclusiveReason.empty() ? "" : "; behaviour was not compared in full");
}

std::string describeCounts(const std::vector<Difference>& differences, bool hasSteps) {
    const auto count = [&](Difference kind) { return std::ranges::count(differences, kind); };
    const auto countOf = [&](Difference kind) { return std::to_string(count(kind)); };
    const std::string same = counted(std::ssize(differences), "function") + ": " + countOf(Difference::None) +
                             " with no difference, ";
    if (!hasSteps)
        return same + std::to_string(std::ssize(differences) - count(Difference::None)) +
               " differ; steps and behaviour were not compared";
    return same + countOf(Difference::Behaviour) + " differ in behaviour, " + countOf(Difference::Cycle) +
           " in what is inside a cycle, " + countOf(Difference::Graph) + " in the graph, " +
           countOf(Difference::Text) + " in text alone";
}

std::vector<std::string> ComparedFunction::remarks() const {
    std::vector<std::string> lines;
    if (!steps)
        return lines;
    std::vector<std::string> reordered;
    for (const MovedBlock& move : steps->moves)
        if (move.shift == Shift::Reordered)
            reordered.push_back(move.name);
        else if (lines.size() < maxListed)
            lines.push_back(describe(move));
    if (!reordered.empty())
        lines.push_back("at another place in the order: " + someOf(reordered, maxListed));

    std::vector<std::string> turns;
    for (Similarity similarity = Similarity::Same; const StepPair& pair : steps->pairs)
        if (similarity != pair.similarity) {
            similarity = pair.similarity;
            turns.push_back("at " + pair.name +
                            std::array{", they are the same again", ", text alone differs",
                                       ", the graph differs"}[static_cast<int>(similarity)]);
        }
    if (!turns.empty() && !isAcrossLevels)
        lines.push_back(someOf(turns, maxListed, "; "));
    if (steps->dumps < Dumps::Steps && !turns.empty())
        lines.emplace_back(
            "only the steps that place the first difference were printed; --every-step prints all");
    for (const Side side : bothSides)
        if (!steps->ownPasses[side].empty() && !turns.empty())
            lines.push_back((side == Side::Before ? "passes of the baseline alone: "
                                                  : "passes of the patched side alone: ") +
                            someOf(steps->ownPasses[side], maxListed));
    if (!inconclusiveReason.empty())
        lines.push_back("behaviour was not compared in full: " + inconclusiveReason);
    if (!verdict || !findings.empty() || verdict->inputs.empty())
        return lines;
    lines.push_back("behaviour was compared on " + describeCoverage(*verdict));
    for (std::string& remark : remarksOn(*verdict))
        lines.push_back(std::move(remark));
    return lines;
}

} // namespace lanescope
