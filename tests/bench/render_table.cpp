#include "tests/bench/subjects.h"
#include "tests/bench/tables.h"
#include "tests/bench/timing.h"
#include "tests/support/inputs.h"
#include "tests/support/programs.h"

#include <map>

namespace lanescope::bench {
namespace {

/// Takes the file, the function and a prefix for its output. llc writes the IR inside a YAML document.
constexpr const char* peerScript = R"(
set -eo pipefail
for side in before after; do
  llc -mcpu=gfx90a -stop-$side=structurizecfg "$1" -o - | sed -n '2,/^\.\.\.$/{/^\.\.\.$/!p}' |
    opt -passes=dot-cfg -cfg-func-name="$2" -cfg-dot-filename-prefix="$3" -disable-output
  dot -Tsvg "$3.$2.dot" -o "$3.$side.svg"
done)";

struct Race {
    Subject subject;
    double ours = 0;
    double peer = 0;
    bool peerFinished = true;

    double speedUp() const { return peer / ours; }
    int wanted() const {
        if (subject.blocks >= 550)
            return 10;
        return subject.blocks >= 200 ? 2 : 1;
    }
};

Race run(const Subject& subject) {
    Race race{subject};
    race.ours = medianTimeOf([&] {
        mustRun(LANESCOPE_BIN "/lanescope",
                {"render", subject.path, "--function", subject.function, "--step", "structurizecfg",
                 "--detail", "instructions", "-o", test::scratchPath("ours.svg")});
    });
    race.peer = medianTimeOf([&] {
        constexpr int timedOut = 124;
        const test::Outcome outcome = test::runProgram(
            "timeout", {QString::number(peerLimitSeconds), "env",
                        "PATH=" LANESCOPE_LLVM_TOOLS ":" + qEnvironmentVariable("PATH"), "bash", "-c",
                        peerScript, "peer", subject.path, subject.function, test::scratchPath("peer")});
        if (outcome.exitCode != 0 && outcome.exitCode != timedOut)
            qFatal("the peer failed: %s", qPrintable(outcome.err));
        race.peerFinished = outcome.exitCode == 0;
    });
    return race;
}

void add(Table& table, const QString& label, const Race& race) {
    const QString atLeast = race.peerFinished ? "" : "> ";
    table.add({label, QString::number(race.subject.blocks), duration(race.ours),
               atLeast + duration(race.peer), atLeast + times(race.speedUp()),
               target(QString("%1×").arg(race.wanted()), race.speedUp() >= race.wanted())});
}

} // namespace

Table measureRender(const QString& real) {
    Table table({"Kernel", "Structurized blocks", "`render`", "llc, opt and dot", "Faster", "Target"});
    std::map<int, std::vector<Race>> byTarget;
    for (const Subject& subject : largestFunctionsIn(real)) {
        if (subject.function.front().isDigit()) // opt names its .dot file after the function
            continue;
        const Race race = run(subject);
        byTarget[race.wanted()].push_back(race);
    }
    for (const auto& [wanted, races] : byTarget) {
        const Race worst = std::ranges::min(races, {}, &Race::speedUp);
        add(table, worst.subject.label + QString(", worst of %1 real").arg(races.size()), worst);
    }
    for (const Subject& subject : generatedSubjects({30, 150, 400}))
        add(table, subject.label, run(subject));
    const Subject largest = generatedSubject({.blocks = 3000});
    add(table, largest.label, run(largest));
    return table;
}

} // namespace lanescope::bench
