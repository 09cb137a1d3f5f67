// Logs that LLVM's own tools wrote, compared with a recording of the same file.
#include "tests/support/inputs.h"
#include "tests/support/outlines.h"
#include "tests/support/programs.h"
#include "tests/support/recorded.h"
#include "tests/support/troubles.h"

#include <QJsonArray>
#include <QTest>

using namespace lanescope;
using namespace lanescope::test;
#include "tests/support/waves.h"

namespace {

const QString pipeline = "fix-irreducible,unify-loop-exits,structurizecfg";

QByteArray logOf(const QString& tool, const QString& path, const QString& flags) {
    return runProgram(tool, flags.split(' ') + QStringList{"-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx90a", path,
                                                           "-o", "/dev/null"})
        .err.toUtf8();
}

} // namespace

class LogsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void stepsAreThoseOfARecording_data() {
        QTest::addColumn<QString>("tool");
        QTest::addColumn<QString>("flags");
        QTest::addColumn<QString>("steps");
        const QString ir = "fix-irreducible unify-loop-exits structurizecfg";
        for (const QString scope : {"", " -print-module-scope"}) {
            const auto row = [&](const char* tool, const QString& flags, const QString& steps) {
                QTest::newRow(qPrintable(tool + (' ' + flags) + scope)) << tool << flags + scope << steps;
            };
            row("llc-22", "-print-after-all",
                ir + " amdgpu-annotate-uniform si-annotate-control-flow amdgpu-isel block-placement");
            row("llc-22", "-print-before-all",
                "fix-irreducible structurizecfg si-annotate-control-flow amdgpu-isel block-placement");
            row("opt-22", "-print-after-all -passes=no-op-function," + pipeline, ir);
            row("opt-22", "-print-before-all -passes=" + pipeline + ",sink", ir);
            row("opt-22", "-print-changed -passes=" + pipeline, ir);
        }
    }
    void stepsAreThoseOfARecording() {
        QFETCH(QString, tool);
        QFETCH(QString, flags);
        QFETCH(QString, steps);
        const QString path = example("irreducible.ll");
        const Recorded log(writeScratch("steps.log", logOf(tool, path, flags)));
        const Recorded linked(path, {.passes = tool == "opt-22" ? pipeline.toStdString() : ""});
        QCOMPARE(log.failure(), "");
        for (const QString& step : steps.split(' ')) {
            const Snapshot read = log.at(step.toStdString());
            QCOMPARE(outlineOf(read, read.level == Level::Ir),
                     outlineOf(linked.at(step.toStdString()), read.level == Level::Ir));
        }
    }

    void olderVersionsOpenAndCheck() {
        for (const QString version : {"16", "19"}) {
            const QString log = writeScratch(
                "old.log", logOf("llc-" + version, example("search-loop.ll"), "-print-after-all"));
            const Recorded recorded(log);
            QVERIFY(!namesWith(recorded.at("structurizecfg"), Role::Flow).isEmpty());
            QVERIFY(recorded.at("si-annotate-control-flow").cycles.front().divergentExit);
            QVERIFY(qt(recorded.at("si-lower-control-flow").caveat).contains("no uniformity"));
            QCOMPARE(runLanescope({"check", log}).exitCode, 0);
        }
    }

    void aMiscompileShowsInItsLog() {
        const Outcome check = runLanescope(
            {"check", "-", "--json"}, logOf(faultyBuild() + "/bin/llc", faultyKernel(), "-print-after-all"));
        QCOMPARE(check.json().value("results")[0]["findings"][0]["pass"], "sink");
    }

    void whatALogLacksIsNeverCalledClean() {
        const QString path = example("irreducible.ll");
        for (const auto& [flags, code, said] :
             {std::tuple("-print-after-all", 3, "the log begins after fix-irreducible"),
              {"-print-changed=diff", 2, "only differences"},
              {"-print-before=fix-irreducible", 3, "does not show what fix-irreducible left"}}) {
            const Outcome check =
                runLanescope({"check", "-"}, logOf("opt-22", path, flags + (" -passes=" + pipeline)));
            QVERIFY2((check.out + check.err).contains(said), qPrintable(check.out + check.err));
            QCOMPARE(check.exitCode, code);
        }
        QVERIFY(runLanescope({"steps", "-"}, logOf("llc-22", path, "-print-after=structurizecfg"))
                    .err.contains("never shows a whole function"));
        const QString steps = runLanescope({"steps", "-"}, logOf("llc-22", path, "-print-before-all")).out;
        QVERIFY(steps.contains(QRegularExpression("unify-loop-exits +not shown in the log")));
        const Recorded loops(
            writeScratch("loops.log", logOf("llc-22", example("exit-ballot.ll"), "-print-after-all")));
        QVERIFY(loops.changes().contains("loop-reduce") && !loops.changes().contains("mergeicmps"));
    }

    void aLogThatBeginsWithAnExpandedCopyIsNotClean() {
        const QString path =
            writeScratch("copy.ll", "define void @f(ptr %to, ptr %from, i8 %n) {\ncall void @llvm.memcpy(ptr "
                                    "%to, ptr %from, i8 %n, i1 0)\nret void\n}");
        const Outcome llc = runLlvm("llc", {"-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx90a", "-print-after-all",
                                            "-print-module-scope", path, "-o", "/dev/null"});
        QVERIFY(qt(checkFile(writeScratch("copy.log", llc.err.toUtf8())).at(0).verdict.inconclusiveReason)
                    .contains("begins after pre-isel"));
    }

    void severalFunctionsKeepTheirOwnSteps() {
        const QString path = generated({.blocks = 10, .functions = 3});
        const Recorded log(writeScratch("three.log", logOf("llc-22", path, "-print-after-all")));
        const Recorded linked(path);
        for (const char* name : {"kernel", "kernel1", "kernel2"})
            QCOMPARE(outlineOf(log.at("structurizecfg", name), true),
                     outlineOf(linked.at("structurizecfg", name), true));
    }

    void clangsLogHasUnnamedBlocks() {
        const QString source = writeScratch(
            "k.cl", "kernel void k(global int* out, int n) { int t = __builtin_amdgcn_workitem_id_x();\n"
                    "  if (t < n) out[t] = 1; else for (int i = 0; i < t; ++i) out[i * n] += t; }\n");
        const Outcome clang =
            runLlvm("clang", {"--target=amdgcn-amd-amdhsa", "-mcpu=gfx90a", "-nogpulib", "-O1", "-S",
                              "-mllvm", "-print-after-all", source, "-o", "/dev/null"});
        const Recorded log(writeScratch("clang.log", clang.err.toUtf8()));
        QVERIFY(log.changes("k").join(' ').contains("inline"));
        const Snapshot before = log.at("unify-loop-exits", "k");
        const Snapshot after = log.at("structurizecfg", "k");
        // The structurizer deletes no block, and what it adds has nothing but phis and a branch.
        QCOMPARE(std::ranges::count(after.blocks, Role::Flow, &Block::role),
                 std::ssize(after.blocks) - std::ssize(before.blocks));
        for (const Block& block : after.blocks)
            QVERIFY(block.role != Role::Flow ||
                    std::ranges::all_of(block.instructions, [](const Instruction& each) {
                        return each.is(Instruction::Phi | Instruction::Terminator);
                    }));
        QVERIFY(after.hasUniformity);
    }

    void aCrashEndsTheSteps() {
        const Recorded log(
            writeScratch("crash.log", logOf("opt-22", example("search-loop.ll"),
                                            "-print-after-all -passes=sink,trigger-crash-function")));
        QVERIFY2(log.failure().startsWith("LLVM crashed in trigger-crash-function on "),
                 qPrintable(log.failure()));
        QCOMPARE(log.step("sink"), 1);
    }

    void aLogMayBeCutOffAnywhere() {
        const QByteArray whole = logOf("llc-22", example("search-loop.ll"), "-print-after-all");
        int steps = 0;
        for (int part = 1; part < 12; ++part) {
            const Recorded log(writeScratch("cut.log", whole.left(whole.size() * part / 12)));
            QCOMPARE(log.failure(), "");
            QVERIFY(log.function().stepCount() > std::exchange(steps, log.function().stepCount()));
        }
        QVERIFY(Recorded(writeScratch("cut.log", whole.left(whole.lastIndexOf("S_ENDPGM"))))
                    .trace()
                    .opened()
                    ->notes.back()
                    .starts_with("The log is cut off"));
    }

    void aBlockOfALogMayHaveLostItsInstructions() {
        const Recorded log(writeScratch(
            "hollow.log",
            "# *** IR Dump After Finalize ISel (finalize-isel) ***:\n"
            "# Machine code for function k: IsSSA, TracksLiveness\n\nbb.0:\n  successors: %bb.1, %bb.2\n\n"
            "bb.1:\n  S_ENDPGM 0\n\nbb.2:\n  S_ENDPGM 0\n\n# End machine code for function k.\n"));
        QCOMPARE(log.failure(), "");
        QCOMPARE(log.function()
                     .snapshotAfter(log.function().stepCount() - 1)
                     .unpack()
                     .blocks.front()
                     .successors.size(),
                 2);
    }

    void aLargeLogIsReadFromItsFile() {
        const QByteArray log =
            logOf("opt-22", example("irreducible.ll"), "-print-changed -passes=" + pipeline);
        const QByteArray large = "make: noise\r\n" + QByteArray(log).replace("\n", "\r\n") +
                                 QByteArray("more noise\r\n").repeated(1 << 20);
        QCOMPARE(runLanescope({"steps", writeScratch("large.txt", large)}).out,
                 runLanescope({"steps", "-"}, log).out);
        QCOMPARE(runLanescope({"steps", "-", "--passes", "sink"}, log).exitCode, 2);
    }
};

QTEST_GUILESS_MAIN(LogsTest)
#include "logs_test.moc"
