// Real faults of the passes of LLVM 22.1.
#include "tests/support/inputs.h"
#include "tests/support/programs.h"
#include "tests/support/recorded.h"
#include "tests/support/waves.h"

#include <QTest>

using namespace lanescope;
using namespace lanescope::test;

class FindingsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void twoBuffersMeetAtTheirBoundaries() {
        // Only -128 / -1 is wrong: C promotes it to 128, and LLVM's 8-bit division gives -128.
        const QString path =
            writeScratch("ratio.cl", "kernel void k(global int* out, global char* a, global char* b) {\n"
                                     "  int i = get_global_id(0);\n  out[i] = a[i] / b[i];\n}\n");
        const QByteArray verdict = runLanescope({"check", path}).out;
        QVERIFY2(verdict.contains("stores -128 to out[") && verdict.contains("not 128"), verdict);
        // Its reduced test sets no needless element, and an older LLVM can read it.
        runLanescope({"reduce", path, "-o", scratchPath("ratio.ll")});
        QVERIFY2(readFile(scratchPath("ratio.ll")).count("--arg") <= 2, readFile(scratchPath("ratio.ll")));
        QCOMPARE(runProgram("llc-19", {scratchPath("ratio.ll"), "-o", "/dev/null"}).exitCode, 0);
    }

    void theFirstBadPassIsBlamed_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("passes");
        QTest::addColumn<QString>("findings");
        const auto row = [](const QString& path, const char* passes, const char* findings) {
            QTest::addRow("%s %s", qPrintable(QFileInfo(path).fileName()), passes)
                << path << passes << findings;
        };
        row(example("irreducible.ll"), "", "hang:fix-irreducible");
        row(kernel("cases/structurize-hoist-kernarg.ll"), "", "wrong-value:structurizecfg");
        row(kernel("cases/structurize-hoist-kernarg.ll"), "structurizecfg", "clean");
        row(kernel("cases/uniformity-exit-phi.ll"), "", "unsound-uniformity:input");
        row(kernel("cases/uniformity-exit-ballot.ll"), "",
            "unsound-uniformity:input wrong-value:amdgpu-uniform-intrinsic-combine");
        row(kernel("cases/switch-not-lowered.ll"), "structurizecfg", "undefined:structurizecfg");
        row(kernel("cases/simplifycfg-ballot-loop.ll"), "simplifycfg", "lane-set:simplifycfg");
        // Two back edges to one header become two nested loops. Here that only swaps two groups of lanes.
        row(writeScratch("swap.ll",
                         QByteArray::fromStdString(kernelPreamble + generateSmallKernel("k", 1498))),
            "", "lane-set:si-annotate-control-flow");
        row(example("wrong-mark.ll"), "si-annotate-control-flow",
            "unsound-uniformity:input undefined:si-annotate-control-flow");
    }
    void theFirstBadPassIsBlamed() {
        QFETCH(QString, path);
        QFETCH(QString, passes);
        QTEST(summaryOf(checkFile(path, {.passes = passes.toStdString()}).at(0).verdict), "findings");
    }

    void aFindingNamesThePhiAndTheEdgeAndCanBeRunAgain() {
        const Finding finding = checkFile(example("irreducible.ll")).at(0).verdict.findings.at(0);
        QCOMPARE(
            qt(messageOf(finding)),
            "lane 0 never leaves the cycle through irr.guard2; the phi %b in right lost its incoming value "
            "from choose, so %b.moved is stale on the edge choose → right: it has 0, expected 1100");
        QVERIFY(finding.lane == 0 && finding.phi == "%b.moved" && finding.from == "choose" &&
                finding.location.block == "right");
        QCOMPARE(wordsOf(runWave(example("irreducible.ll"), *finding.input)),
                 "2200 2111 2202 2113 2114 2025 2116 2027");
        QCOMPARE(runWave(example("irreducible.ll"), *finding.input, finding.step).ending, Ending::Hang);
    }

    // For an infinity the minimum gives the constant, while LLVM's own folding of the new call gives a NaN.
    void aFaultThatTakesAnInfinityIsFound() {
        const QString path = writeScratch("fract.ll", R"(define half @f(half %x) {
  %whole = call half @llvm.floor(half %x)
  %rest = fsub half %x, %whole
  %less = call half @llvm.minnum(half %rest, half 0xH3BFF)
  %nan = fcmp uno half %x, 0.0
  %r = select i1 %nan, half %x, half %less
  ret half %r
})");
        QCOMPARE(summaryOf(checkFile(path).at(0).verdict), "wrong-value:amdgpu-codegenprepare");
        QVERIFY(runLlvm("opt", {"-S", "-passes=instsimplify"},
                        "define half @f() {\n%r = call half @llvm.amdgcn.fract(half 0xH7C00)\nret half %r\n}")
                    .out.contains("ret half 0xH7E00"));
    }

    void theChangedInstructionIsNamed() {
        const Finding finding =
            checkFile(kernel("cases/uniformity-exit-ballot.ll")).at(0).verdict.findings.at(1);
        QVERIFY2(finding.phi.empty() && qt(messageOf(finding)).contains("%r in done now takes %hit"),
                 messageOf(finding).c_str());
    }

    void aCalleesFaultIsBlamedOnItsOwnPass() {
        const QByteArray module = readFile(example("irreducible.ll"))
                                      .replace("define amdgpu_kernel void @k", "define void @callee") +
                                  "define amdgpu_kernel void @k(ptr addrspace(1) %out) {\n call void "
                                  "@callee(ptr addrspace(1) %out) noinline\n ret void\n}";
        for (const auto& [function, verdict, steps] : checkFile(writeScratch("calls.ll", module))) {
            QCOMPARE(summaryOf(verdict), "hang:fix-irreducible");
            QCOMPARE(qt(verdict.findings.front().function), "callee");
        }
    }

    /// On generated kernels, lli and the verifier must fail exactly where the check says that a pass does.
    void findingsAgreeWithLli() {
        const QStringList passes{"lower-switch", "fix-irreducible", "unify-loop-exits", "structurizecfg"};
        const int count = qEnvironmentVariableIsSet("LANESCOPE_KERNELS")
                              ? qEnvironmentVariableIntValue("LANESCOPE_KERNELS")
                              : 400;
        const auto kernelOf = [](std::uint32_t seed) {
            return QByteArray::fromStdString(
                generateSmallKernel("k" + std::to_string(seed), seed, /*mayBallot=*/false));
        };
        QByteArray module = kernelPreamble;
        for (int seed = 0; seed < count; ++seed)
            module += kernelOf(seed);
        const auto results =
            checkFile(writeScratch("many.ll", module), {.passes = passes.join(',').toStdString()},
                      {.arguments = {{"n", "3"}}});
        const auto optimised = [&](const QByteArray& text, qsizetype steps) {
            return runLlvm(
                "opt",
                {"-S", "-verify-each", "-mcpu=gfx90a", "-passes=verify," + passes.first(steps).join(',')},
                text);
        };

        QByteArray sound = kernelPreamble;
        int confirmed = 0;
        for (int seed = 0; seed < count; ++seed) {
            const std::vector<Finding>& findings = results[seed].verdict.findings;
            if (findings.empty() || findings.back().kind == Finding::Kind::UnsoundUniformity) {
                sound += kernelOf(seed);
                continue;
            }
            const QByteArray text = kernelPreamble + kernelOf(seed);
            const Outcome after = optimised(text, passes.indexOf(qt(findings.back().pass)) + 1);
            QCOMPARE(after.exitCode != 0, findings.back().kind == Finding::Kind::InvalidIr);
            // What a processor does on poison is anyone's guess, and a hang takes lli its whole time limit.
            if (findings.back().kind == Finding::Kind::WrongValue && findings.back().actual != "poison") {
                const auto right = wordsFromLli(text, 3);
                const auto wrong = wordsFromLli(after.out, 3);
                QVERIFY2(!right.empty() && !wrong.empty() && wrong != right,
                         qPrintable(QString::number(seed)));
            }
            ++confirmed;
        }
        QVERIFY(confirmed > 0);
        const std::vector<QString> expected = wordsFromLli(sound, 3);
        QCOMPARE(std::ssize(expected), count - confirmed);
        QVERIFY(wordsFromLli(optimised(sound, passes.size()).out, 3) == expected);
    }
};

QTEST_GUILESS_MAIN(FindingsTest)
#include "findings_test.moc"
