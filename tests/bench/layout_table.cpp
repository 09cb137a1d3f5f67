#include "core/client/layout/dot.h"
#include "tests/bench/subjects.h"
#include "tests/bench/tables.h"
#include "tests/bench/timing.h"
#include "tests/layout/support/crossings.h"
#include "tests/layout/support/graphs.h"
#include "tests/layout/support/whole_dot.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

namespace lanescope::bench {
namespace {

struct Result {
    double time = 0;
    int crossings = 0;
    int unfinished = 0;

    void operator+=(const Result& other) {
        time += other.time;
        crossings += other.crossings;
        unfinished += other.unfinished;
    }
};

Result withOurs(const layout::Graph& graph) {
    layout::Geometry geometry;
    const double time = medianTimeOf([&] {
        layout::dot::forgetAnswers();
        geometry = layout::layOut(graph);
    });
    return {time, layout::countCrossings(graph, geometry).edgePairs};
}

/// Dot cannot be interrupted, so it runs in a copy of this process.
Result withDot(const layout::Graph& graph) {
    static auto& shared = *static_cast<Result*>(
        mmap(nullptr, sizeof(Result), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
    shared = {.time = 1000 * peerLimitSeconds, .unfinished = 1};
    const pid_t child = fork();
    if (child == 0) {
        alarm(peerLimitSeconds);
        layout::Geometry geometry;
        const double time = timeOf([&] { geometry = layout::layOutWithWholeDot(graph); });
        alarm(0);
        shared = {time, layout::countCrossings(graph, geometry).edgePairs};
        _exit(0);
    }
    waitpid(child, nullptr, 0);
    return shared;
}

layout::Graph graphOf(const Subject& subject, Side side) {
    return graphOf(Comparison({subject.snapshots}).scenes[side]);
}

QStringList cells(const QString& label, std::size_t blocks, const Result& ours, const Result& dot) {
    const QString atLeast = dot.unfinished > 0 ? "> " : "";
    return {label,
            QString::number(blocks),
            duration(ours.time),
            atLeast + duration(dot.time),
            atLeast + times(dot.time / ours.time),
            QString::number(ours.crossings),
            dot.unfinished > 0 ? "–" : QString::number(dot.crossings)};
}

void addReal(Table& table, const QString& folder) {
    Sides<Result> ours;
    Sides<Result> dot;
    Sides<std::size_t> blocks{};
    int functions = 0;
    for (const QString& path : filesIn(folder))
        for (const Subject& subject : functionsOf(path)) {
            ++functions;
            for (const Side side : bothSides) {
                const layout::Graph graph = graphOf(subject, side);
                blocks[side] += graph.nodes.size();
                ours[side] += withOurs(graph);
                dot[side] += withDot(graph);
            }
        }
    const QString label = QString("%1 real functions, ").arg(functions);
    table.add(cells(label + "structurized", blocks.after, ours.after, dot.after)
              << target("100× faster, no crossings",
                        dot.after.time >= 100 * ours.after.time && ours.after.crossings == 0));
    table.add(cells(label + "before", blocks.before, ours.before, dot.before)
              << target("at most 2× the crossings", ours.before.crossings <= 2 * dot.before.crossings));
}

} // namespace

Table measureLayout(const QString& real) {
    Table table({"Graphs", "Blocks", "Lanescope", "dot", "Faster", "Crossings", "dot's", "Target"});
    layout::layOutWithWholeDot(layout::plainGraph(2, {{0, 1}})); // so that dot's plugins are loaded
    addReal(table, real);
    const auto add = [&](const QString& label, const layout::Graph& graph, int limit, bool withPeer) {
        const Result ours = withOurs(graph);
        QStringList row = cells(label, graph.nodes.size(), ours, withPeer ? withDot(graph) : Result());
        if (!withPeer)
            row[3] = row[4] = row[6] = "–";
        table.add(row << target(QString("%1 ms").arg(limit), ours.time <= limit));
    };
    for (const Subject& subject : generatedSubjects({30, 300, 3000}))
        add(subject.label + ", structurized", graphOf(subject, Side::After), 20, subject.blocks < 1000);
    for (const Subject& subject : generatedSubjects({1000}))
        add(subject.label + ", before", graphOf(subject, Side::Before), 100, true);
    for (const auto& [name, shape] :
         {std::pair("acyclic", layout::Shape::Acyclic), {"arbitrary", layout::Shape::Arbitrary}}) {
        std::vector<layout::Graph> graphs(10);
        std::ranges::generate(
            graphs, [&, seed = 100U]() mutable { return layout::randomGraph(shape, 1000, ++seed); });
        const auto cost = [](const layout::Graph& graph) { return timeOf([&] { layout::layOut(graph); }); };
        add(QString("random %1, slowest of 10").arg(name), std::ranges::max(graphs, {}, cost), 100, false);
    }
    return table;
}

} // namespace lanescope::bench
