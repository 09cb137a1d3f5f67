// Facts that LLVM prints nowhere, and the cases that Lanescope is meant to teach, against reasoning.
#include "tests/support/inputs.h"
#include "tests/support/recorded.h"

#include <QTest>

using namespace lanescope;
using namespace lanescope::test;

namespace {

std::set<MaskOp> maskOpsOf(const Snapshot& snapshot) {
    std::set<MaskOp> found;
    for (const Block& block : snapshot.blocks)
        for (const Instruction& instruction : block.instructions)
            if (instruction.maskOp != MaskOp::None)
                found.insert(instruction.maskOp);
    return found;
}

const std::set allIntrinsics{MaskOp::If, MaskOp::Else, MaskOp::IfBreak, MaskOp::Loop, MaskOp::EndCf};

} // namespace

class ReasonedFactsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void joinsAreWhereDisjointPathsMeet() {
        const Snapshot input = Recorded(example("search-loop.ll")).at("input");
        // body -> grow -> latch and body -> shrink -> latch.
        QCOMPARE(namesOf(input, blockOf(input, "body").joins), "latch");
        // header -> found -> exit and header -> body ... latch -> exit; lanes leave for found at different
        // times.
        QCOMPARE(namesOf(input, blockOf(input, "header").joins), "exit");
        QCOMPARE(namesOf(input, blockOf(input, "header").divergentExits), "found");
        // %steps.next < %limit is the same in all lanes that are still in the loop.
        QVERIFY(!blockOf(input, "latch").divergentBranch);
        QVERIFY(blockOf(input, "latch").joins.empty());
    }

    void joinsInMachineCode() {
        const Snapshot selected = Recorded(example("divergent-diamond.ll")).at("amdgpu-isel");
        const auto irNames = [&](const Block& block) {
            return qt(selected.blocks[block.joins.at(0)].irName);
        };
        // Structurized: entry -> else -> Flow and entry -> Flow; then Flow -> then -> join and Flow -> join.
        QCOMPARE(irNames(selected.blocks.front()), "Flow");
        QCOMPARE(irNames(*std::ranges::find(selected.blocks, "Flow", &Block::irName)), "join");
    }

    void eachMadeBlockIsCreditedToItsPass() {
        const Snapshot irreducible = Recorded(example("irreducible.ll")).at("structurizecfg");
        QVERIFY(namesWith(irreducible, Role::IrreducibleGuard).startsWith("irr.guard"));
        QCOMPARE(namesWith(irreducible, Role::LoopExitGuard), "loop.exit.guard");
        QCOMPARE(qt(blockOf(irreducible, "irr.guard").madeBy), "fix-irreducible");
        QCOMPARE(namesWith(Recorded(kernel("module-passes.ll")).at("structurizecfg"), Role::UnifiedExit),
                 "UnifiedReturnBlock");
    }

    void aUsersBlockCalledFlowIsNoFlowBlock() {
        const Snapshot after = Recorded(kernel("awkward-names.ll")).at("structurizecfg");
        QCOMPARE(blockOf(after, "Flow").role, Role::Original);
        QVERIFY(!namesWith(after, Role::Flow).isEmpty());
    }

    void identityCarriesIntoMachineCodeAndAssembly_data() {
        QTest::addColumn<bool>("globalIsel");
        QTest::newRow("SelectionDAG") << false;
        QTest::newRow("GlobalISel") << true;
    }
    void identityCarriesIntoMachineCodeAndAssembly() {
        QFETCH(bool, globalIsel);
        const Recorded recorded(example("search-loop.ll"), {.globalIsel = globalIsel});
        const Snapshot ir = recorded.at("lcssa#2");
        for (const char* step : {"finalize-isel", "asm"}) {
            const Snapshot machine = recorded.at(step);
            for (const char* name : {"entry", "header", "Flow"}) {
                const int block = machine.find(blockOf(ir, name).id);
                QVERIFY2(block != none, name);
                QCOMPARE(qt(machine.blocks[block].irName), name);
                QCOMPARE(machine.blocks[block].role, blockOf(ir, name).role);
            }
        }
    }

    void maskOperationsAtEachLevel() {
        const Recorded recorded(example("search-loop.ll"));
        QVERIFY(maskOpsOf(recorded.at("structurizecfg")).empty());
        QVERIFY(maskOpsOf(recorded.at("si-annotate-control-flow")) == allIntrinsics);
        QVERIFY(maskOpsOf(recorded.at("amdgpu-isel")) == allIntrinsics);
        QVERIFY(maskOpsOf(recorded.at("si-lower-control-flow")) == std::set{MaskOp::ExecWrite});
        QVERIFY(maskOpsOf(recorded.at("asm")) == std::set{MaskOp::ExecWrite});
        QVERIFY(maskOpsOf(Recorded(example("search-loop.ll"), {.globalIsel = true}).at("irtranslator")) ==
                allIntrinsics);
    }

    void trueEdgesKeepTheirTargetThroughSelection() {
        const Recorded recorded(example("search-loop.ll"));
        const auto trueTargets = [](const Snapshot& snapshot) {
            std::map<BlockId, BlockId> targets;
            for (const Block& block : snapshot.blocks)
                for (const Successor& successor : block.successors)
                    if (successor.kind == EdgeKind::True)
                        targets[block.id] = snapshot.blocks[successor.block].id;
            return targets;
        };
        const auto inIr = trueTargets(recorded.at("lcssa#2"));
        QCOMPARE(inIr.size(), 5U); // all five branches are divergent, and so become SI_IF, SI_ELSE or SI_LOOP
        QVERIFY(trueTargets(recorded.at("amdgpu-isel")) == inIr);
    }

    void onlyTheBallotIsConvergent() {
        const Snapshot annotated = Recorded(example("exit-ballot.ll")).at("si-annotate-control-flow");
        QStringList convergent;
        for (const Block& block : annotated.blocks)
            for (const Instruction& instruction : block.instructions)
                if (instruction.is(Instruction::Convergent))
                    convergent << qt(annotated.text(instruction));
        QCOMPARE(convergent, QStringList{"%peers = call i64 @llvm.amdgcn.ballot.i64(i1 true)"});
    }

    void uniformityEndsWithSsaFormButCyclesDoNot() {
        const Recorded recorded(example("temporal-counter.ll"));
        QVERIFY(recorded.at("livevars").hasUniformity);
        const Snapshot later = recorded.at("phi-node-elimination");
        QVERIFY(!later.hasUniformity);
        QCOMPARE(later.cycles.size(), 1U);
        QVERIFY(!later.cycles.front().divergentExit);
    }

    void aUniformDiamondGetsAFlowBlockUnlessSkipped() {
        QCOMPARE(namesWith(Recorded(example("uniform-diamond.ll")).at("structurizecfg"), Role::Flow), "Flow");
        const Snapshot skipped =
            Recorded(example("uniform-diamond.ll"), {.skipUniformRegions = true}).at("structurizecfg");
        QCOMPARE(namesWith(skipped, Role::Flow), "");
        QCOMPARE(blockOf(skipped, "entry").branchMarks(), unsigned{Instruction::StructurizerUniform});
        QVERIFY(!blockOf(skipped, "entry").marksDisagree());
    }

    void aWrongMarkIsADisagreementAndIsTrusted() {
        const Options annotate{.passes = "si-annotate-control-flow"};
        const Snapshot marked = Recorded(example("wrong-mark.ll"), annotate).at("si-annotate-control-flow");
        QVERIFY(blockOf(marked, "entry").divergentBranch);
        QCOMPARE(blockOf(marked, "entry").branchMarks(), unsigned{Instruction::StructurizerUniform});
        QVERIFY(blockOf(marked, "entry").marksDisagree());
        QVERIFY(maskOpsOf(marked).empty());

        const QString plain = writeScratch(
            "plain.ll", readFile(example("wrong-mark.ll")).replace(", !structurizecfg.uniform !0", ""));
        QVERIFY(maskOpsOf(Recorded(plain, annotate).at("si-annotate-control-flow")).contains(MaskOp::If));
    }

    void threeNestedCycles_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("entries");
        QTest::newRow("own") << kernel("three-cycles.ll") << "north south";
        if (const QString path = corpusFile("uniformity-irreducible-outer-cycle.ll"); !path.isEmpty())
            QTest::newRow("corpus") << path << "Q R";
    }
    void threeNestedCycles() {
        QFETCH(QString, path);
        const Snapshot input = Recorded(path).at("input");
        QCOMPARE(input.cycles.size(), 3U);
        for (int index = 0; index < 3; ++index)
            QCOMPARE(input.cycles[index].parent, index - 1);
        QTEST(namesOf(input, input.cycles.front().entries), "entries");
        QVERIFY(input.cycles.front().assumedDivergent);
    }

    void divergentEntryAgainstDivergentExit_data() {
        QTest::addColumn<QString>("path");
        QTest::newRow("own") << example("two-entries.mir");
        if (const QString path = corpusFile("uniformity-cycle-diverge.mir"); !path.isEmpty())
            QTest::newRow("corpus") << path;
    }
    void divergentEntryAgainstDivergentExit() {
        QFETCH(QString, path);
        const Recorded recorded(path);
        const Snapshot first = recorded.trace().functions().at(0).snapshotAfter(0).unpack();
        QVERIFY(first.cycles.at(0).assumedDivergent && first.cycles.at(0).divergentExit);
        const Snapshot second = recorded.trace().functions().at(1).snapshotAfter(0).unpack();
        QVERIFY(!second.cycles.at(0).assumedDivergent && second.cycles.at(0).divergentExit);
        QCOMPARE(qt(second.blocks[second.temporal.at(0).use.block].name), "bb.3");
    }

    void theStructurizerKeepsAnInnerLoopInside_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("inner");
        QTest::addColumn<QString>("flow");
        // The names are those that opt -passes=structurizecfg gives.
        QTest::newRow("own") << example("nested-loops.ll") << "column" << "Flow Flow1 Flow2";
        if (const QString path = corpusFile("structurize-loop-subregion-misordered.ll"); !path.isEmpty())
            QTest::newRow("corpus") << path << "INNER_LOOP" << "Flow Flow1 Flow2 Flow3 Flow4";
    }
    void theStructurizerKeepsAnInnerLoopInside() {
        QFETCH(QString, path);
        QFETCH(QString, inner);
        const Snapshot after = Recorded(path, {.passes = "structurizecfg"}).at("structurizecfg");
        QTEST(namesWith(after, Role::Flow), "flow");
        QCOMPARE(after.cycles.at(blockOf(after, inner.toStdString()).cycle).depth, 2);
    }
};

QTEST_GUILESS_MAIN(ReasonedFactsTest)
#include "reasoned_facts_test.moc"
