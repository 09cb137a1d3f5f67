#include "core/model/compression.h"
#include "core/model/step_selector.h"
#include "core/model/wire.h"
#include "core/model/wording.h"
#include "tests/support/recorded.h"

#include <QTest>

using namespace lanescope;
using namespace lanescope::test;

namespace {

/// One function that went through these passes; a pass with a state changed it.
Trace traceOf(const std::vector<std::pair<const char*, std::optional<State>>>& passes) {
    Trace trace;
    trace.apply(FunctionInfo{.name = "k"});
    for (int step = 0; step < passes.size(); ++step) {
        trace.apply(PassInfo{.name = passes[step].first});
        trace.apply(PassRan{.pass = static_cast<PassId>(step)});
        if (auto state = passes[step].second) {
            state->step = step;
            trace.apply(Changed{.state = *state});
        }
    }
    return trace;
}

const State start{.counts = {.blocks = 4, .instructions = 10, .phis = 1}, .graphHash = 1};

} // namespace

class ModelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void linesAreStoredOnceAndOldCopiesStayValid() {
        LineWriter writer;
        Lines lines;
        const LineId first = writer.add("ret void");
        lines.append(writer.takeChunk());
        const Lines earlier = lines;
        const LineId second = writer.add("unreachable");
        QCOMPARE(writer.add("ret void"), first);
        const std::string chunk = writer.takeChunk();
        QCOMPARE(decompressedSize(chunk), sizeof "unreachable");
        lines.append(chunk);
        QCOMPARE(qt(lines[second]), "unreachable");
        QCOMPARE(qt(earlier[first]), "ret void");
        QCOMPARE(qt(earlier[second]), "");
    }

    void framesSurviveBeingCutAnywhere() {
        const std::string stream = wire::pack({PassInfo{.name = "sink"}, Output{"s_endpgm"}}) +
                                   wire::pack(std::vector<Event>{Finished()});
        for (std::size_t cut = 0; cut <= stream.size(); ++cut) {
            wire::EventReader reader;
            std::vector<Event> events = reader.feed(stream.substr(0, cut));
            std::ranges::move(reader.feed(stream.substr(cut)), std::back_inserter(events));
            QCOMPARE(events.size(), 3U);
            QCOMPARE(qt(std::get<Output>(events[1]).text), "s_endpgm");
        }
    }

    void nonsenseIsRefused() {
        QVERIFY_THROWS_EXCEPTION(wire::Malformed, wire::EventReader().feed("not a frame at all"));
        QVERIFY_THROWS_EXCEPTION(wire::Malformed, wire::unpackRequest(wire::pack(Request()).substr(0, 9)));
        QVERIFY_THROWS_EXCEPTION(wire::Malformed, Trace().apply(PassRan()));
        QVERIFY_THROWS_EXCEPTION(wire::Malformed,
                                 traceOf({{"input", start}}).apply(Changed{.state = {.step = 1}}));
    }

    void selectingSteps() {
        const Trace trace =
            traceOf({{"input", start}, {"early-cse", {}}, {"lowerswitch", {}}, {"early-cse", {}}});
        const FunctionTrace& function = trace.functions().front();
        for (const auto& [selector, step] : {std::pair("input", 0),
                                             {"2", 2},
                                             {"early-cse", 1},
                                             {"early-cse#2", 3},
                                             {"lower-switch", 2},
                                             {"early-cse#3", none},
                                             {"4", none},
                                             {"-1", none},
                                             {"early", none}})
            QCOMPARE(trace.findStep(function, selector), step);
        QCOMPARE(qt(trace.selectorOf(function, 3)), "early-cse#2");
    }

    void summariesAndTheStepThatMatters() {
        const State edited = start;
        const State guarded{.counts = {.blocks = 5, .guardBlocks = 1, .instructions = 11, .phis = 1},
                            .graphHash = 2};
        const State structurized{
            .counts = {.blocks = 9, .flowBlocks = 4, .guardBlocks = 1, .instructions = 17, .phis = 7},
            .graphHash = 3};
        const Trace trace = traceOf({{"input", start},
                                     {"sink", edited},
                                     {"verify", {}},
                                     {"unify-loop-exits", guarded},
                                     {"structurizecfg", structurized}});
        const FunctionTrace& function = trace.functions().front();
        QStringList summaries;
        for (int step = 0; step < function.stepCount(); ++step)
            summaries << qt(joined(summarize(function, step)));
        QCOMPARE(summaries,
                 QStringList({"4 blocks, 10 instr", "edited", "", "+1 guard, +1 instr", "+4 Flow, +6 phi"}));
        QCOMPARE(trace.stepThatMatters(function), 4);

        const Trace idle = traceOf(
            {{"input", start}, {"sink", edited}, {"unify-loop-exits", guarded}, {"structurizecfg", {}}});
        QCOMPARE(idle.stepThatMatters(idle.functions().front()), 2);
    }
};

QTEST_GUILESS_MAIN(ModelTest)
#include "model_test.moc"
