#include "core/model/wave_wording.h"
#include "tests/support/inputs.h"
#include "tests/support/recorded.h"
#include "tests/support/waves.h"

#include <QTest>

using namespace lanescope;
using namespace lanescope::test;

class NoFalseAlarmsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void rightCodeHasNoFindings_data() {
        QTest::addColumn<QString>("path");
        QStringList paths = allInputs("ll");
        for (const char* name : {"annotate-break-in-inner-loop", "exec-write-lost", "exit-ballot-inside",
                                 "uniformity-long-arms", "switch-not-lowered"})
            paths << kernel(QString("cases/") + name + ".ll");
        // Generated kernels do hit faults of LLVM; the test of findings holds those against lli.
        for (const QString& path : paths)
            if (path != example("irreducible.ll") && path != example("wrong-mark.ll") &&
                !path.startsWith(scratchPath("")))
                QTest::newRow(qPrintable(QFileInfo(path).fileName())) << path;
    }
    void rightCodeHasNoFindings() {
        QFETCH(QString, path);
        for (const auto& [function, verdict, steps] : checkFile(path))
            QVERIFY2(verdict.findings.empty(),
                     verdict.findings.empty() ? "" : verdict.findings.front().message.c_str());
    }

    void whatLlvmLeavesOpenIsNoFault_data() {
        QTest::addColumn<QString>("lines");
        // The structurizer runs these two arms in the other order.
        const auto row = [](const char* name, const QString& one, const QString& other,
                            const QString& after = "") {
            QTest::newRow(name) << "br i1 %odd, label %one, label %other; one:; " + one +
                                       "; br label %join; other:; " + other + "; br label %join; join:; " +
                                       after;
        };
        row("writes that race", "store i32 1, ptr addrspace(1) %out", "store i32 2, ptr addrspace(1) %out");
        row("a read that races",
            "%seen = load i32, ptr addrspace(1) %in; store i32 %seen, ptr addrspace(1) %slot",
            "store i32 99, ptr addrspace(1) %in");
        row("the order of atomics", "%a = atomicrmw add ptr addrspace(1) %in, i32 %lane monotonic",
            "%b = atomicrmw add ptr addrspace(1) %in, i32 1 monotonic",
            "%r = phi i32 [ %a, %one ], [ %b, %other ]; store i32 %r, ptr addrspace(1) %slot");
        row("allowed rounding",
            "%f = uitofp i32 %lane to float; %q = fdiv float %x, %f, !fpmath !0; store float %q, ptr "
            "addrspace(1) %slot",
            "");
        row("uninitialised memory", "", "store i32 1, ptr addrspace(5) %stack",
            "%r = load i32, ptr addrspace(5) %stack; store i32 %r, ptr addrspace(1) %slot");
        row("a uniform value beside undef", "", "",
            "%r = phi i32 [ %n, %one ], [ undef, %other ]; store i32 %r, ptr addrspace(1) %slot");
        row("division by floats",
            "%d = or i32 %lane, 1; %q = udiv i32 -7, %d; store i32 %q, ptr addrspace(1) %slot", "");
    }
    void whatLlvmLeavesOpenIsNoFault() {
        QFETCH(QString, lines);
        const QString text = "define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 "
                             "%n, float %x) {\nentry:\n%stack = alloca i32, addrspace(5)\n"
                             "%lane = call i32 @llvm.amdgcn.workitem.id.x()\n%odd = trunc i32 %lane to "
                             "i1\n%slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane\n" +
                             lines.replace("; ", "\n") + "\nret void\n}\n!0 = !{float 2.5}";
        for (const char* passes : {"", "structurizecfg", "default<O2>"})
            QCOMPARE(
                summaryOf(checkFile(writeScratch("k.ll", text.toUtf8()), {.passes = passes}).at(0).verdict),
                "clean");
    }

    void rewritesThatLlvmIsAllowedAreClean() {
        for (const Options& options : {Options(), Options{.processor = "gfx1100", .passes = "default<O2>"}})
            for (const auto& [function, verdict, steps] :
                 checkFile(kernel("cases/allowed-rewrites.ll"), options))
                QCOMPARE(qt(function.name) + ' ' + summaryOf(verdict), qt(function.name) + " clean");
    }

    void aVerdictSaysIfThereWasNothingToCompare() {
        const QString path = writeScratch("blank.ll", "define i32 @f() {\n ret i32 poison\n}");
        QVERIFY(qt(checkFile(path).at(0).verdict.notes.at(0)).contains("no defined result"));
    }

    void aCleanVerdictSaysWhatItCovers() {
        const Verdict verdict = checkFile(kernel("cases/exec-write-lost.ll")).at(0).verdict;
        QCOMPARE(qt(describeCoverage(verdict)), "4 inputs, 6 of 7 edges, IR up to instruction selection");
        QVERIFY(verdict.untakenEdges.at(0) == std::pair(std::string("loop"), std::string("again")));
    }

    void inputsAreVariedUntilEveryCaseIsTaken() {
        QByteArray cases;
        QByteArray blocks;
        for (int index = 0; index < 30; ++index) {
            const QByteArray name = QByteArray::number(1000 + 37 * index);
            cases += " i32 " + name + ", label %c" + name;
            blocks += 'c' + name + ":\n store i32 " + name + ", ptr addrspace(1) %out\n ret void\n";
        }
        const QString path = writeScratch("modes.ll", "define amdgpu_kernel void @k(ptr addrspace(1) %out, "
                                                      "i32 %other, i32 %mode) {\n %key = add i32 %mode, -5\n"
                                                      " switch i32 %key, label %end [" +
                                                          cases + "]\n" + blocks + "end:\n ret void\n}");
        QCOMPARE(checkFile(path).at(0).verdict.takenEdges(), 31);
    }

    void lanesThatHangInTheOriginalAreLeftOut() {
        const Verdict verdict = checkFile(kernel("cases/switch-not-lowered.ll")).at(0).verdict;
        QCOMPARE(summaryOf(verdict), "clean");
        QCOMPARE(qt(laneList(verdict.inputs.at(0).lanes)), "0-9");
    }

    void nothingRunIsNeverClean() {
        QCOMPARE(summaryOf(checkFile(example("two-entries.mir")).at(0).verdict), "inconclusive");
        const QString endless =
            writeScratch("endless.ll", "define void @f() {\n br label %l\nl:\n br label %l\n}");
        QCOMPARE(summaryOf(checkFile(endless).at(0).verdict), "inconclusive");
    }
};

QTEST_GUILESS_MAIN(NoFalseAlarmsTest)
#include "no_false_alarms_test.moc"
