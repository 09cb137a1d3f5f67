#include "tests/window/claims.h"

#include "core/model/block_order.h"
#include "core/model/wave_wording.h"
#include "core/model/wording.h"
#include "tests/support/recorded.h"

namespace lanescope::test {
namespace {

using Words = std::vector<std::string>;

template <typename Items, typename Name>
Words wordsOf(const Items& items, const Name& name) {
    Words words;
    for (const auto& item : items)
        if (const std::string word(name(item)); !word.empty())
            words.push_back(word);
    return words;
}

Words ofWave(const QString& kind, const WaveRun& run, int block) {
    if (kind == "ending")
        return {std::string(nameOf(run.ending))};
    if (kind == "out")
        return wordsOf(run.buffers.at(0).words,
                       [](const auto& word) { return word ? std::to_string(*word) : "poison"; });
    return wordsOf(run.blockVisits(), [&](const Visit& visit) {
        if (visit.block != block)
            return std::string();
        return kind == "visits" ? laneList(visit.lanes) : std::to_string(std::popcount(visit.lanes));
    });
}

/// Lines are given by their numbers.
Words ofProfile(const QString& kind, const std::string& line, const CostReport& report) {
    if (kind == "lanes")
        return wordsOf(report.lines, [&](const CostRow& row) {
            return std::to_string(row.place.line) == line ? percent(row.cost.utilisation()) : "";
        });
    if (kind == "costliest")
        return {std::to_string(report.lines.at(0).place.line)};
    if (kind == "blamed")
        return wordsOf(report.branches, [](const BranchCost& each) {
            return each.idleSlots > 0 ? std::to_string(each.place.line) : "";
        });
    if (kind == "unconfirmed")
        return wordsOf(report.agreed, [](const UnconfirmedClaim& each) {
            return each.isBranch && each.place.line > 0 ? std::to_string(each.place.line) : "";
        });
    return wordsOf(report.accesses, [](const AccessCost& each) {
        return std::to_string(each.counts.cacheLines / each.counts.cached);
    });
}

Words findingsIn(const Workspace& workspace) {
    const auto name = [](const Finding& finding) {
        return std::string(nameOf(finding.kind)) + " at " + finding.pass;
    };
    if (const ComparedFunction* compared = workspace.comparing.function())
        return wordsOf(compared->findings, [&](const auto& own) { return name(own.finding); });
    return workspace.checking.check()
               ? wordsOf(workspace.checking.check()->results().at(0).verdict.findings, name)
               : Words();
}

Words factsOf(const QString& kind, const std::string& name, Workspace& workspace) {
    if (const CostReport* report = workspace.profiling.report(Side::After);
        QStringList{"lanes", "costliest", "blamed", "unconfirmed", "cachelines"}.contains(kind))
        return report ? ofProfile(kind, name, *report) : Words{"no profile"};
    const Snapshot& snapshot = workspace.presenter.comparison()->snapshots.after;
    const Values values(snapshot);
    const Divergence divergence(values);
    const Subject subject = name.empty() ? Subject() : divergence.find(name).value();
    if (kind == "finding")
        return findingsIn(workspace);
    if (const FileCheck* check = workspace.checking.check(); kind == "warning" && check) {
        const std::vector<Warning>& warnings = check->results().at(0).verdict.warnings;
        return warnings.empty() ? Words{"none"}
                                : wordsOf(warnings, [](const Warning& each) { return nameOf(each.kind); });
    }
    if (kind == "order")
        return blockNames(snapshot, visitingOrder(snapshot));
    if (QStringList{"ending", "out", "visits", "sizes"}.contains(kind))
        return workspace.wave.run(Side::After) ? ofWave(kind, *workspace.wave.run(Side::After), subject.block)
                                               : Words{"no wave"};
    if (kind == "divergent" || kind == "uniform")
        return {snapshot.at(subject).is(Instruction::Divergent) ? "divergent" : "uniform"};
    if (kind == "chain")
        return wordsOf(divergence.chainOf(subject), [](const Link& link) { return nameOf(link.cause); });

    const Block& block = snapshot.blocks.at(subject.block);
    const Steps steps = workspace.session.steps();
    const Words masks =
        wordsOf(block.instructions, [](const Instruction& each) { return nameOf(each.maskOp); });
    const Cycle cycle = block.cycle == none ? Cycle() : snapshot.cycles[block.cycle];
    return QMap<QString, Words>{
        {"successors",
         wordsOf(block.successors, [&](const Successor& each) { return snapshot.blocks[each.block].name; })},
        {"code", wordsOf(block.instructions, [&](const Instruction& each) { return snapshot.text(each); })},
        {"joins", blockNames(snapshot, block.joins)},
        {"role", {std::string(nameOf(block.role))}},
        {"marks", markNames(block.branchMarks())},
        {"masks", masks.empty() ? Words{"none"} : masks},
        {"cycle", {joined(describe(cycle))}},
        {"entries", {namesOf(snapshot, cycle.entries).toStdString()}},
        {"says", wordsOf(reasonsFor(values, divergence, subject.block, {steps.trace, steps.function}),
                         [&](const Reason& each) { return each.plainText(snapshot); })}}
        .value(kind, {"no such kind of claim"});
}

} // namespace

QString refutationOf(const QString& claim, Workspace& workspace) {
    const auto parts = QRegularExpression("^(\\w+) ?([^ =~]*)(?: ?([=~]) (.*))?$").match(claim);
    const QString kind = parts.captured(1);
    const QString expected = parts.hasCaptured(4) ? parts.captured(4) : kind;
    const QString actual = qt(joined(factsOf(kind, parts.captured(2).toStdString(), workspace), " "));
    const bool isEqual = kind == "out" ? (actual + ' ').startsWith(expected + ' ') : actual == expected;
    const bool holds = parts.captured(3) == "~" ? actual.contains(expected) : isEqual;
    return holds ? QString() : claim + ", but: " + actual;
}

} // namespace lanescope::test
