#include "tests/bench/subjects.h"
#include "tests/bench/tables.h"
#include "tests/bench/timing.h"
#include "tests/bench/usage.h"
#include "tests/support/inputs.h"
#include "tests/support/recorded.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QTest>

#include <cmath>
#include <iostream>
#include <sys/resource.h>

namespace lanescope::bench {
namespace {

struct Costs {
    QString label;
    double llc = 0;
    double steps = 0;
    double everything = 0;
    double llcMemory = 0;
    double memory = 0;

    double stepsRatio() const { return steps / llc; }
    double everythingRatio() const { return everything / llc; }
    double memoryRatio() const { return memory / llcMemory; }
};

long peakOfChildren() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_maxrss;
}

Costs measure(const QString& label, const QString& path) {
    const QString self = QCoreApplication::applicationFilePath();
    const QStringList llc{QString(LANESCOPE_LLVM_TOOLS) + "/llc", "-mcpu=gfx90a", path, "-o", "/dev/null"};
    Costs costs{label};
    // In turn, and the best of each, as the machine's speed wanders by more than the targets leave.
    costs.llc = costs.steps = costs.everything = INFINITY;
    const auto keepBest = [](double& best, const auto& work) { best = std::min(best, timeOf(work)); };
    for (int round = 0; round < (costs.llc > 500 ? 3 : 5); ++round) {
        keepBest(costs.llc, [&] { mustRun(llc.front(), llc.sliced(1)); });
        keepBest(costs.steps, [&] { mustRun(LANESCOPE_BIN "/lanescope", {"steps", path}); });
        keepBest(costs.everything, [&] { costs.memory = mustRun(self, {"--record", path}).toDouble(); });
    }
    costs.llcMemory = mustRun(self, QStringList{"--peak"} + llc).toDouble();
    return costs;
}

void add(Table& table, const QString& label, const Costs& costs) {
    const auto judged = [](double ratio, double limit) {
        return times(ratio) + (ratio <= limit ? "" : " **missed**");
    };
    table.add({label, duration(costs.llc), judged(costs.stepsRatio(), 1.5),
               judged(costs.everythingRatio(), 3), memory(costs.llcMemory), judged(costs.memoryRatio(), 2)});
}

} // namespace

int recordEverything(const QString& path) {
    const test::Recorded recorded(path);
    // The engine's peak is known only once the process has been reaped.
    const bool reaped = QTest::qWaitFor([] { return peakOfChildren() > 0; });
    // The peak that rusage gives for this process would include that of the one it was forked from.
    std::cout << qRound(peakOf("self")) + peakOfChildren();
    return reaped && recorded.failure().isEmpty() ? 0 : 1;
}

int printPeakOf(const QStringList& command) {
    mustRun(command.front(), command.sliced(1));
    std::cout << peakOfChildren();
    return 0;
}

Table measurePipeline(const QString& real) {
    Table table({"Input", "`llc`", "`steps` (1.5×)", "Every step's text and facts (3×)", "`llc`'s memory",
                 "Their memory (2×)"});
    std::vector<Costs> files;
    Costs total;
    for (const QString& path : filesIn(real)) {
        const Costs& costs = files.emplace_back(measure('`' + QFileInfo(path).fileName() + '`', path));
        total = {{},
                 total.llc + costs.llc,
                 total.steps + costs.steps,
                 total.everything + costs.everything,
                 std::max(total.llcMemory, costs.llcMemory),
                 std::max(total.memory, costs.memory)};
    }
    add(table, QString("%1 real files in total").arg(files.size()), total);
    QMap<QString, QStringList> worstFor;
    for (const auto& [what, ratio] : {std::pair("`steps`", &Costs::stepsRatio),
                                      {"facts", &Costs::everythingRatio},
                                      {"memory", &Costs::memoryRatio}})
        worstFor[std::ranges::max(files, {}, ratio).label] << what;
    for (const Costs& file : files)
        if (worstFor.contains(file.label))
            add(table, file.label + ", worst for " + worstFor[file.label].join(" and "), file);
    for (const Subject& subject : generatedSubjects({30, 300, 3000}))
        add(table, subject.label, measure(subject.label, subject.path));
    return table;
}

} // namespace lanescope::bench
