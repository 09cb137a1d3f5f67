// Chains are compared with the snapshot's own facts, which the analysis tests compare with opt's and llc's.
#include "core/client/explain/reasons.h"
#include "core/client/explain/redirected_edges.h"
#include "tests/support/inputs.h"
#include "tests/support/programs.h"
#include "tests/support/recorded.h"

#include <QJsonArray>
#include <QTest>

using namespace lanescope;
using namespace lanescope::test;

namespace {

bool mentions(const QString& text, std::string_view value) {
    return text.contains(QRegularExpression('%' + QRegularExpression::escape(qt(value)) + "(?![-\\w$])"));
}

/// Returns what is wrong with a link, given the one behind it.
const char* faultIn(const Link& link, const Link* cause, const Divergence& divergence,
                    const Snapshot& snapshot) {
    if (link.subject.block == none)
        return cause ? "an argument has a cause" : nullptr;
    const Instruction& instruction = snapshot.at(link.subject);
    if (!instruction.is(Instruction::Divergent))
        return "a link is uniform";
    if (!cause)
        return instruction.is(Instruction::Source) ? nullptr : "the chain ends at no source";
    const QString text = qt(snapshot.text(instruction));
    if (link.cause == Cause::Operand)
        return mentions(text, link.value) &&
                       mentions(qt(divergence.textOf(cause->subject)).section(" = ", 0, 0), link.value)
                   ? nullptr
                   : "no such operand";
    if (cause->subject.block == none || !snapshot.at(cause->subject).is(Instruction::Terminator) ||
        !snapshot.blocks[cause->subject.block].divergentBranch)
        return "the cause is no divergent branch";
    const auto has = [](const std::vector<int>& blocks, int block) {
        return std::ranges::count(blocks, block) > 0;
    };
    if (link.cause == Cause::Join)
        return instruction.is(Instruction::Phi) &&
                       has(snapshot.blocks[cause->subject.block].joins, link.subject.block)
                   ? nullptr
                   : "no phi at its join";
    const Cycle& cycle = snapshot.cycles[link.cycle];
    if (link.cause == Cause::Cycle)
        return cycle.assumedDivergent && has(cycle.blocks, link.subject.block)
                   ? nullptr
                   : "not in a cycle assumed divergent";
    return cycle.divergentExit && mentions(text, link.value) && has(cycle.blocks, cause->subject.block) &&
                   !has(cycle.blocks, link.subject.block)
               ? nullptr
               : "no use outside the cycle";
}

QString faultsIn(const Snapshot& snapshot, int& chains) {
    const Values values(snapshot);
    const Divergence divergence(values);
    for (int block = 0; block < snapshot.blocks.size(); ++block)
        for (int index = 0; index < snapshot.blocks[block].instructions.size(); ++index) {
            const std::vector<Link> chain = divergence.chainOf({block, index});
            chains += !chain.empty();
            const char* fault = chain.empty() == snapshot.at({block, index}).is(Instruction::Divergent)
                                    ? "the chain contradicts LLVM"
                                    : nullptr;
            // The rest of the chain is that of its second link, which has its own turn.
            if (!fault && !chain.empty())
                fault = faultIn(chain[0], chain.size() > 1 ? &chain[1] : nullptr, divergence, snapshot);
            if (fault)
                return qt(divergence.textOf({block, index})) + ": " + fault;
        }
    return {};
}

QString causesOf(const QStringList& arguments, const char* key = "chain") {
    QStringList causes;
    for (const QJsonValue link :
         runLanescope(QStringList{"explain", "--json"} + arguments).json().value(key).toArray())
        causes << link["cause"].toString();
    return causes.join(' ');
}

} // namespace

class ExplainTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyDivergentValueHasAValidChain_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<bool>("globalIsel");
        QByteArray randomGraphs = kernelPreamble;
        for (std::uint32_t seed = 1; seed <= 40; ++seed)
            randomGraphs += QByteArray::fromStdString(generateSmallKernel("k" + std::to_string(seed), seed));
        for (const QString& path :
             allInputs("ll") + allInputs("mir") + QStringList(writeScratch("random.ll", randomGraphs)))
            QTest::newRow(qPrintable(QFileInfo(path).fileName())) << path << false;
        QTest::newRow("GlobalISel") << example("nested-loops.ll") << true;
    }
    void everyDivergentValueHasAValidChain() {
        QFETCH(QString, path);
        QFETCH(bool, globalIsel);
        const Recorded recorded(path, {.globalIsel = globalIsel});
        int chains = 0;
        for (const FunctionTrace& function : recorded.trace().functions())
            for (int step = 0; step < function.stepCount(); ++step)
                if (step == 0 || function.changedGraph(step) ||
                    function.stateBefore(step).level != function.stateAfter(step).level)
                    if (const QString fault = faultsIn(function.snapshotAfter(step).unpack(), chains);
                        !fault.isEmpty())
                        QFAIL(qPrintable(qt(function.info().name + ", " +
                                            recorded.trace().selectorOf(function, step) + ": ") +
                                         fault));
        QVERIFY(chains > 0 || !readFile(path).contains("call i32 @llvm.amdgcn.workitem.id"));
    }

    void theChainIsAShortestOne() {
        const QString path = writeScratch(
            "short.ll", "define i32 @f(i32 %x, i32 inreg %u, ptr addrspace(5) inreg %own, ptr addrspace(1) "
                        "inreg %all) {\n  %a = add i32 %x, 1\n  %b = add i32 %a, 1\n  %c = add i32 %b, %x\n"
                        "  %v = add i32 %u, 1\n  %private = load i32, ptr addrspace(5) %own\n  %turn = "
                        "atomicrmw add ptr addrspace(1) %all, i32 1 monotonic\n  ret i32 %c\n}\n");
        QCOMPARE(causesOf({path, "--value", "%c"}), "operand source");
        QCOMPARE(causesOf({path, "--value", "b"}), "operand operand source");
        QCOMPARE(causesOf({path, "--value", "a", "--effects"}, "effects"),
                 "operand operand operand"); // %b, %c, ret
        for (const auto& [value, said] : {std::pair("x", "not a kernel"),
                                          {"private", "private memory"},
                                          {"turn", "atomic"},
                                          {"v", "calls %v uniform"},
                                          {"u", "calls u uniform"}})
            QVERIFY2(runLanescope({"explain", path, "--value", value}).out.contains(said), value);
        QCOMPARE(runLanescope({"explain", path, "--value", "nothing"}).exitCode, 2);
        QCOMPARE(runLanescope({"explain", path, "--value", "0", "--step", "asm"}).exitCode, 3);
    }

    void machineCodeHasChainsToo() {
        const QString path = example("two-entries.mir");
        QCOMPARE(causesOf({path, "--value", "twice"}), "cycle operand operand source");
        QCOMPARE(causesOf({path, "--value", "result", "--function", "divergent_exit"}),
                 "temporal operand operand source");
    }

    void aJoinsPathsAreDisjoint() {
        int joins = 0;
        for (const Shape shape : allShapes) {
            const Snapshot snapshot =
                Recorded(generated({.blocks = 60, .shape = shape}), {.passes = "verify"}).at("input");
            for (int branch = 0; branch < snapshot.blocks.size(); ++branch)
                for (const int join : snapshot.blocks[branch].joins) {
                    const std::vector<Path> paths = disjointPaths(snapshot, branch, {join});
                    joins += !paths.empty();
                    std::multiset<int> inner;
                    for (const Path& path : paths) {
                        QVERIFY(path.front() == branch && path.back() == join && paths[0] != paths[1]);
                        for (std::size_t step = 1; step < path.size(); ++step)
                            QVERIFY(std::ranges::count(snapshot.blocks[path[step - 1]].successors, path[step],
                                                       &Successor::block) > 0);
                        inner.insert(path.begin() + 1, path.end() - 1);
                    }
                    QVERIFY(std::ranges::adjacent_find(inner) == inner.end());
                }
        }
        QVERIFY(joins > 20);
    }

    // Every edge that a pass took away is stood for by a block that it made, and no other.
    void madeBlocksStandForTheEdgesThatWent() {
        for (const Shape shape : allShapes) {
            const Recorded recorded(
                generated({.blocks = 30, .shape = shape}),
                {.passes = "lower-switch,fix-irreducible,unify-loop-exits,structurizecfg"});
            const Snapshot before = recorded.at("unify-loop-exits");
            const Snapshot after = recorded.at("structurizecfg");
            std::set<std::pair<std::string, std::string>> found;
            for (int block = 0; block < after.blocks.size(); ++block)
                for (const RedirectedEdge& edge : after.blocks[block].role == Role::Flow
                                                      ? edgesRedirectedThrough(after, block, &before)
                                                      : std::vector<RedirectedEdge>())
                    found.emplace(after.blocks[edge.from].name, after.blocks[edge.to].name);
            for (const Block& block : before.blocks)
                for (const Successor& edge : block.successors) {
                    const std::string& target = before.blocks[edge.block].name;
                    const bool stays = std::ranges::count(blockOf(after, block.name).successors,
                                                          indexOf(after, target), &Successor::block) > 0;
                    QVERIFY2(stays || found.contains({block.name, target}),
                             (block.name + " -> " + target).c_str());
                }
        }
    }

    void highlightsExplainThemselves_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("said");
        const auto row = [](const char* file, const char* step, const char* block, const char* said) {
            QTest::newRow(said) << QStringList{example(file), "--step", step, "--value", block} << said;
        };
        row("irreducible.ll", "input", "tail", "Lanes part at entry, and may reach it at ");
        row("irreducible.ll", "fix-irreducible", "irr.guard",
            "true for lanes that came from entry, bound for left");
        row("exit-ballot.ll", "unify-loop-exits", "loop.exit.guard",
            "stands for the edges search → found and latch → done");
        row("exit-ballot.ll", "input", "search", "because of the branch of search");
        row("exit-ballot.ll", "input", "found", "runs once for all lanes that come here");
        row("exit-ballot.ll", "si-annotate-control-flow", "search", "It goes with end.cf in Flow.");
        row("exit-ballot.ll", "si-annotate-control-flow", "Flow", "S_ANDN2_B64_term $exec");
        row("wrong-mark.ll", "input", "entry", "the whole wave goes one way");
        row("wrong-mark.ll", "sink", "entry", "The input has this mark already");
        row("uniform-diamond.ll", "amdgpu-annotate-uniform", "entry", "Set by amdgpu-annotate-uniform");
    }
    void highlightsExplainThemselves() {
        QFETCH(QStringList, arguments);
        QFETCH(QString, said);
        const QString out = runLanescope(QStringList("explain") + arguments).out;
        QVERIFY2(out.contains(said), qPrintable(out));
    }

    void reasonsComeFromFactsAndNotFromNames_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("said");
        QTest::addColumn<QString>("notSaid");
        QTest::newRow("a name") << "sources-of-divergence.ll --value a" << "flat pointer" << "atomic update";
        QTest::newRow("an atomic load")
            << "sources-of-divergence.ll --value b" << "flat pointer" << "take turns";
        QTest::newRow("mbcnt") << "sources-of-divergence.ll --value c" << "counts the bits of its mask"
                               << "own";
        QTest::newRow("in MIR") << "sources-of-divergence.ll --global-isel --step irtranslator --value 29"
                                << "LLVM calls" << "atomic update";
        QTest::newRow("the mark") << "amdgpu-uniform-mark.ll --value entry"
                                  << "adds mask operations all the same" << "trusts";
        QTest::newRow("a cycle") << "uniform-in-irreducible-cycle.ll --value ping" << "Only %u stays uniform"
                                 << "every value";
        QTest::newRow("a line of IR")
            << "uniform-in-irreducible-cycle.ll --line 6" << "the branch of entry divergent" << "uniform.";
    }
    void reasonsComeFromFactsAndNotFromNames() {
        QFETCH(QString, command);
        QFETCH(QString, said);
        QFETCH(QString, notSaid);
        const QString out =
            runLanescope(QStringList("explain") << kernel("cases/explain/" + command.section(' ', 0, 0))
                                                << command.section(' ', 1).split(' '))
                .out;
        QVERIFY2(out.contains(said) && !out.contains(notSaid), qPrintable(out));
    }

    void aReturnIsNoBranch() {
        const QString path = writeScratch("ret.ll", "define i32 @f(i32 %x) {\nonly:\n  ret i32 %x\n}\n");
        QCOMPARE(
            runLanescope({"show", path, "--json"}).json()["functions"][0]["blocks"][0]["divergent_branch"],
            false);
        QVERIFY(!runLanescope({"explain", path, "--value", "only"}).out.contains("branch"));
    }

    void linesVariablesAndRegistersAreExplained() {
        const QString path = writeScratch(
            "lines.cl",
            "kernel void k(volatile global int* out, int n) {\n  int mine = get_local_id(0) * 3;\n"
            "  int shared = n * n;\n  if (mine > shared)\n    out[0] = mine;\n}\n");
        const auto ask = [&](const QString& question) {
            return runLanescope(QStringList{"explain", path, "--json"} + question.split(' '));
        };
        const QJsonArray chain = ask("--line lines.cl:4").json()["chain"].toArray();
        QCOMPARE(chain.first()["line"].toInt(), 4);
        QCOMPARE(chain.last()["line"].toInt(), 2);
        QCOMPARE(chain.last()["file"], "lines.cl");
        QCOMPARE(ask("--line 3").json()["divergent"], false);
        QCOMPARE(ask("--value mine").json()["divergent"], true);
        QCOMPARE(ask("--value shared").json()["divergent"], false);
        QCOMPARE(ask("--step asm --value vcc").json()["chain"].toArray().last()["text"], "v0");
        QCOMPARE(ask("--step asm --line 3").json()["divergent"], false);
        for (const char* wrong :
             {"--line 99", "--line other.cl:4", "--line x", "--value absent", "--step asm --value v200"})
            QCOMPARE(ask(wrong).exitCode, 2);
    }

    void poisonIsFollowedToWhereItArose() {
        const QString out = runLanescope({"run", writeScratch("poison.ll", R"(define amdgpu_kernel void @k() {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %harmless = shl i32 %lane, 99
  %wrapped = sub nuw i32 %lane, 4
  br label %test
test:
  %carried = phi i32 [ %wrapped, %entry ]
  %zero = icmp eq i32 %carried, 0
  br i1 %zero, label %one, label %other
one:
  ret void
other:
  ret void
})")})
                                .out;
        QVERIFY2(
            out.contains("lanes 0-3 branches on poison, in test; the poison comes from %wrapped in entry"),
            qPrintable(out));
    }
};

QTEST_GUILESS_MAIN(ExplainTest)
#include "explain_test.moc"
