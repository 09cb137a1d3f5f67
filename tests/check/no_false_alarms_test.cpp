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
    void rightCodeIsClean_data() {
        QTest::addColumn<QString>("path");
        QStringList paths = allInputs("ll");
        for (const char* name : {"annotate-break-in-inner-loop", "exec-write-lost", "exit-ballot-inside",
                                 "uniformity-long-arms", "switch-not-lowered"})
            paths << kernel(QString("cases/") + name + ".ll");
        // Generated kernels do hit faults of LLVM; the test of findings compares those with lli.
        for (const QString& path : paths)
            if (path != example("irreducible.ll") && path != example("wrong-mark.ll") &&
                (path.startsWith(example("")) || path.startsWith(kernel(""))))
                QTest::newRow(qPrintable(QFileInfo(path).fileName())) << path;
    }
    void rightCodeIsClean() {
        QFETCH(QString, path);
        for (const auto& [function, verdict, steps] : checkFile(path))
            QVERIFY2(verdict.kind() == Verdict::Kind::Clean,
                     (function.name + ": " + describeVerdict(verdict)).c_str());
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
        // The rewrites are those of IR passes, and machine code cannot be launched with a byval argument.
        for (const Options& options :
             {Options{.through = "safe-stack"}, Options{.processor = "gfx1100", .passes = "default<O2>"}})
            for (const auto& [function, verdict, steps] :
                 checkFile(kernel("cases/allowed-rewrites.ll"), options))
                QCOMPARE(qt(function.name) + ' ' + summaryOf(verdict), qt(function.name) + " clean");
    }

    // Each pass changes the function in a way that the language reference allows.
    void aPassMayRelyOnWhatIsPromised_data() {
        QTest::addColumn<QString>("passes");
        QTest::addColumn<QString>("text");
        const auto row = [](const char* name, const char* passes, const QString& head, QString lines,
                            const char* more = "") {
            QTest::newRow(name) << passes
                                << "define " + head + " {\n" + lines.replace("; ", "\n") + "\n}\n" + more;
        };
        row("undef that is masked away", "sroa", "i32 @f(i16 %a)",
            "%m = alloca i32, addrspace(5); store i16 %a, ptr addrspace(5) %m; %h = getelementptr i16, ptr "
            "addrspace(5) %m, i32 1; store i16 7, ptr addrspace(5) %h; %r = load i32, ptr addrspace(5) %m; "
            "ret i32 %r");
        row("the sign of a NaN", "instcombine", "float @f(float %a)",
            "%n = call float @llvm.sqrt(float %a); %r = fmul float %n, -1.0; ret float %r");
        row("the payload of a stored NaN", "instsimplify", "void @f(ptr %p, double %a)",
            "%r = fadd double %a, 0xFFF8000000000123; store double %r, ptr %p; ret void");
        row("nofpclass", "instsimplify", "i1 @f(float nofpclass(nnorm nsub ninf) %a)",
            "%r = fcmp olt float %a, 0.0; ret i1 %r");
        row("a promise on the result", "instcombine", "nofpclass(inf) float @f(i1 %c, float %x)",
            "%r = select i1 %c, float 0x7FF0000000000000, float %x; ret float %r");
        row("a callee's range", "instcombine", "i32 @f(i32 %a)", "%r = call i32 @g(i32 %a); ret i32 %r",
            "define i32 @g(i32 range(i32 0, 2) %x) {\n%r = and i32 %x, 1\nret i32 %r\n}");
        row("a gap in a range", "instcombine", "i32 @f(ptr %p)",
            "%x = load i32, ptr %p, !range !0; %r = and i32 %x, 1; ret i32 %r",
            "!0 = !{i32 0, i32 1, i32 2, i32 3, i32 6, i32 7}");
        row("nsz on a select", "instcombine", "float @f(float %a)",
            "%z = fmul float %a, 0.0; %c = fcmp oeq float %z, 0.0; %r = select nsz i1 %c, float 0.0, float "
            "%z; ret float %r");
        row("nuw on 128 bits", "instcombine", "i1 @f(i8 %a)",
            "%x = zext i8 %a to i128; %d = sub nuw i128 %x, 5; %r = icmp ule i128 %d, %x; ret i1 %r");
        row("an element past the end", "instcombine", "<2 x i8> @f(i8 %a)",
            "%r = insertelement <2 x i8> <i8 1, i8 2>, i8 %a, i32 5; ret <2 x i8> %r");
        row("a new lifetime", "gvn", "i32 @f(i32 %a)",
            "%m = alloca i32, addrspace(5); store i32 %a, ptr addrspace(5) %m; call void "
            "@llvm.lifetime.start(ptr addrspace(5) %m); %v = load i32, ptr addrspace(5) %m; %c = icmp eq i32 "
            "%a, 0; %r = select i1 %c, i32 7, i32 %v; ret i32 %r");
        row("a permute from a lane that is off", "instcombine", "i32 @f(i32 %a)",
            "%t = call i32 @llvm.amdgcn.workitem.id.x(); %c = icmp eq i32 %t, 0; br i1 %c, label %off, label "
            "%on; off:; ret i32 1; on:; %r = call i32 @llvm.amdgcn.ds.bpermute(i32 0, i32 %a); ret i32 %r");
        row("the fraction of a half", "", "half @f(half nofpclass(inf) %a)",
            "%x = fmul half %a, 0xH8400; %w = call half @llvm.floor(half %x); %d = fsub half %x, %w; %m = "
            "call half @llvm.minnum(half %d, half 0xH3BFF); %n = fcmp uno half %x, 0.0; %r = select i1 %n, "
            "half %x, half %m; ret half %r");
        row("an atomic maximum with a NaN", "", "amdgpu_kernel void @f(ptr addrspace(1) %p)",
            "%t = call i32 @llvm.amdgcn.workitem.id.x(); %q = getelementptr float, ptr addrspace(1) %p, i32 "
            "%t; %r = atomicrmw fmaximum ptr addrspace(1) %q, float 0x7FF8000000000000 monotonic; ret void");
        row("a widened load of a constant", "", "amdgpu_kernel void @f(ptr addrspace(1) %p)",
            "%x = load i8, ptr addrspace(4) getelementptr (i8, ptr addrspace(4) @g, i64 1); store i8 %x, ptr "
            "addrspace(1) %p; ret void",
            "@g = external addrspace(4) constant [2 x i8], align 4");
        row("a reduction that keeps NaNs", "", "float @f(<2 x float> %v)",
            "%r = call float @llvm.vector.reduce.fmaximum(<2 x float> %v); ret float %r");
    }
    void aPassMayRelyOnWhatIsPromised() {
        QFETCH(QString, passes);
        QFETCH(QString, text);
        const QString path = writeScratch("promised.ll", text.toUtf8());
        QVERIFY(!Recorded(path, {.passes = passes.toStdString()}).changes().isEmpty() ||
                text.contains("@g("));
        QCOMPARE(summaryOf(checkFile(path, {.passes = passes.toStdString()}).at(0).verdict), "clean");
    }

    void aFunctionWithNoResultSaysSo() {
        const QString path = writeScratch("blank.ll", "define i32 @f() {\n ret i32 poison\n}");
        QVERIFY(qt(checkFile(path).at(0).verdict.notes.at(0)).contains("has no result"));
    }

    void aResultThatIsNeverDefinedIsNotClean() {
        const QString path = writeScratch("unset.ll", "define i32 @f() {\n %m = alloca i32, addrspace(5)\n "
                                                      "%r = load i32, ptr addrspace(5) %m\n ret i32 %r\n}");
        QCOMPARE(summaryOf(checkFile(path).at(0).verdict), "inconclusive");
    }

    void aCleanVerdictSaysWhatItCovers() {
        const Verdict verdict = checkFile(kernel("cases/exec-write-lost.ll")).at(0).verdict;
        QCOMPARE(qt(describeCoverage(verdict)),
                 QString::number(verdict.inputs.size()) +
                     " inputs, 1 of 1 result, 6 of 7 edges, 1 wave of 64 lanes, through the assembly");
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
