// reduce and hunt on real faults, and the faults that they have found. llc, FileCheck and clang judge what
// they write.
#include "core/client/generator/kernel_generator.h"
#include "core/client/generator/mixed_generator.h"
#include "core/client/generator/mutation.h"
#include "tests/support/inputs.h"
#include "tests/support/recorded.h"
#include "tests/support/waves.h"

#include <QDir>
#include <QJsonArray>
#include <QProcess>
#include <QRegularExpression>
#include <QTest>

using namespace lanescope;
using namespace lanescope::test;

namespace {

/// As lit would run it, with `change` applied to the command.
int exitCodeOfRunLine(const QString& path, const std::pair<QString, QString>& change = {"%s", "%s"}) {
    const QString line = QString(readFile(path)).section('\n', 0, 0).section("RUN: ", 1);
    return runProgram("bash", {"-o", "pipefail", "-c",
                               "PATH=" LANESCOPE_LLVM_TOOLS ":$PATH; " +
                                   QString(line).replace(change.first, change.second).replace("%s", path)})
        .exitCode;
}

QStringList causesOf(const Outcome& outcome) {
    QStringList causes;
    for (const QJsonValue fault : outcome.json()["faults"].toArray())
        causes << fault["cause"].toString();
    causes.sort();
    return causes;
}

Outcome hunt(const QString& folder, const QString& options) {
    return runLanescope(QStringList{"hunt", "--json", "-o", scratchPath(folder)} + options.split(' '));
}

const QString controlFlow = "--passes=lower-switch,fix-irreducible,unify-loop-exits,structurizecfg ";

} // namespace

class HuntTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void generatedKernelsAreValidAndDefined() {
        std::string module = kernelPreamble + mixedPreamble();
        for (std::uint32_t seed = 0; seed < 150; ++seed)
            module += generateMixedKernel("k" + std::to_string(seed), {seed});
        const QString path = writeScratch("mixed.ll", QByteArray::fromStdString(module));
        QCOMPARE(runLlvm("opt", {"-disable-output", path}).err, "");
        for (const char* word : {"bfloat", "phi i1", "alloca", "s.barrier", "buffer.load", "atomicrmw",
                                 "update.dpp", "strict.wwm", "noinline", "num-vgpr"})
            QVERIFY2(module.contains(word), word);
        // A lane that met undefined behaviour or a hang would be left out, with a note, and poison or a race
        // is a warning.
        for (const CheckedFunction& each : checkFile(path, {.passes = "verify"}))
            if (each.function.isKernel)
                QVERIFY2(each.verdict.lanes == 64 && each.verdict.warnings.empty() &&
                             each.verdict.notes.empty(),
                         each.function.name.c_str());
    }

    void mutantsAreValidAndDiffer() {
        const std::string original =
            runLlvm("opt", {"-S", "-passes=instcombine", generated({.blocks = 40})}).out.toStdString();
        std::set<std::string> mutants;
        for (std::uint32_t seed = 0; seed < 20; ++seed) {
            const std::string mutant = *mutants.insert(mutate(original, seed)).first;
            QCOMPARE(runLlvm("opt", {"-disable-output"}, QByteArray::fromStdString(mutant)).err, "");
        }
        QCOMPARE(mutants.size(), 20U);
    }

    void aReducedTestFailsUntilTheCodeChanges_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("finding");
        QTest::addColumn<QString>("word");
        QTest::addColumn<QString>("withoutThePass");
        QTest::newRow("IR") << example("irreducible.ll") << "hang:fix-irreducible" << "-stop-after"
                            << "-stop-before";
        QTest::newRow("machine code")
            << kernel("cases/machine/sdwa-ashr16-sign-spreads.ll") << "wrong-value:si-peephole-sdwa" << "llc"
            << "llc -amdgpu-sdwa-peephole=0";
    }
    void aReducedTestFailsUntilTheCodeChanges() {
        QFETCH(QString, path);
        QFETCH(QString, word);
        QFETCH(QString, withoutThePass);
        const QString reduced = scratchPath("reduced.ll");
        QCOMPARE(runLanescope({"reduce", path, "-o", reduced}).exitCode, 0);
        QTEST(summaryOf(checkFile(reduced).at(0).verdict).section(' ', 0, 0), "finding");
        QCOMPARE(exitCodeOfRunLine(reduced), 1);
        QCOMPARE(exitCodeOfRunLine(reduced, {word, withoutThePass}), 0);
    }

    void aReportHasVersionsAPictureAndAHostProgram() {
        const QDir report(scratchPath("report"));
        const QStringList words{"reduce",   kernel("cases/machine/isel-carry-out.ll"),
                                "-o",       scratchPath("carry.ll"),
                                "--report", report.path()};
        QCOMPARE(runLanescope(words).exitCode, 0);
        const QString page = readFile(report.filePath("report.md"));
        QVERIFY2(page.contains(
                     QRegularExpression(R"(\| 22[.\d]+ \| wrong, at `amdgpu-isel`[^#]*\| 19[.\d]+ \|)")) &&
                     page.contains("Expected:"),
                 qPrintable(page));
        QVERIFY(readFile(report.filePath("picture.svg")).contains("V_"));
        const Outcome compiled = runProgram("c++", {"-std=c++17", "-fsyntax-only", "-D__HIP_PLATFORM_AMD__",
                                                    "-x", "c++", report.filePath("confirm.hip")});
        QVERIFY2(compiled.exitCode == 0, qPrintable(compiled.err));
        QCOMPARE(runLanescope(words).exitCode, 2); // it is not written over
    }

    void codeAfterAnErrorIsNoMiscompile() {
        const QString path = kernel("cases/machine/gisel-divergent-phi-in-sgpr.ll");
        const QString failing = writeScratch(
            "error.ll",
            readFile(path).replace("  ret void",
                                   "  call void asm sideeffect \"nonsense\", \"{v999}\"(i32 0)\n  ret void"));
        QVERIFY(runLlvm("llc", {"-mcpu=gfx90a", "-global-isel", failing, "-o", "/dev/null"}).exitCode != 0);
        QVERIFY(summaryOf(checkFile(failing, {.globalIsel = true}).at(0).verdict).startsWith("crash:"));
    }

    /// The quotient lies 2^-157 above a tie.
    void theHardestDivisionIsNoMiscompile() {
        const QString path = writeScratch(
            "divide.ll",
            QByteArray(kernelPreamble) +
                "define amdgpu_kernel void @k(ptr addrspace(1) %out, double %x) {\n"
                "%q = fdiv double 4.0, %x\nstore double %q, ptr addrspace(1) %out\nret void\n}\n");
        for (const char* divisor : {"1.9999999999999998", "1.7976931348623157e+308"})
            QCOMPARE(summaryOf(checkFile(path, {}, {.arguments = {{"x", divisor}}}).at(0).verdict), "clean");
    }

    /// The expanded atomic starts with a plain load, and the barrier of a group with one wave goes.
    void aRaceOfTwoGroupsIsNoLostBarrier() {
        const QString path =
            writeScratch("barrier.ll", QByteArray(kernelPreamble) +
                                           "define amdgpu_kernel void @k(ptr addrspace(1) %sums, i16 %x) "
                                           "\"amdgpu-flat-work-group-size\"=\"64,64\" {\n"
                                           "%old = atomicrmw umax ptr addrspace(1) %sums, i16 %x "
                                           "monotonic\ncall void @llvm.amdgcn.s.barrier()\nret void\n}\n");
        QVERIFY(checkFile(path).at(0).verdict.findings.empty());
    }

    void theInputShrinksToo() {
        runLanescope({"reduce", example("irreducible.ll"), "-o", scratchPath("small.ll")});
        QVERIFY(QString(readFile(scratchPath("small.ll")))
                    .contains(QRegularExpression("Input: .*--lanes 0(-\\d)?\\b")));
    }

    void aSecondHuntReportsOnlyWhatIsNew() {
        const Outcome first = hunt("twice", controlFlow + "--count 600");
        QCOMPARE(first.exitCode, 1);
        QCOMPARE(causesOf(first).count("fix-irreducible"), 1); // as a hang and as a wrong value
        QVERIFY(causesOf(first).count("uniformity") <= 1);
        const QStringList files = QDir(scratchPath("twice")).entryList(QDir::Files);
        QCOMPARE(files.size(), causesOf(first).size());
        const Outcome second = hunt("twice", controlFlow + "--count 600");
        QCOMPARE(second.exitCode, 0);
        QVERIFY(second.json()["known_faults"].toInt() > 0);
        QCOMPARE(QDir(scratchPath("twice")).entryList(QDir::Files), files);
    }

    void gatheredStepsHideNoLastingFault() {
        for (const QString& path :
             {example("irreducible.ll"), kernel("miscompiles/bitcmp-inverts-scc.ll"),
              kernel("miscompiles/gisel-sext-inreg-64.ll"), kernel("cases/structurize-hoist-kernarg.ll"),
              kernel("cases/subtle/sdiv64-boundary.ll"), kernel("miscompiles/sdiv-24-bit-overflow.ll"),
              kernel("miscompiles/slsr-wrapping-index.ll"), kernel("miscompiles/ctlz-select-narrow.ll")}) {
            const auto findingOf = [&](bool isBatch) {
                Request request = requestFor(path, {.runLine = path.contains("miscompiles")});
                request.isBatch = isBatch;
                FileCheck check(request, {});
                check.wait();
                return summaryOf(check.results().at(0).verdict);
            };
            const QString stepByStep = findingOf(false);
            QVERIFY2(stepByStep.contains(':'), qPrintable(path + ' ' + stepByStep));
            QCOMPARE(findingOf(true), stepByStep);
        }
    }

    /// LLVM gets -32768 / -1 wrong.
    void aBatchFindsACalleesFaultInItsKernel() {
        Request request = requestFor(writeScratch("callee.ll", QByteArray(kernelPreamble) + R"(
            define internal i32 @divide(i16 %x, i16 %y) noinline {
              %a = sext i16 %x to i32
              %b = sext i16 %y to i32
              %q = sdiv i32 %a, %b
              ret i32 %q
            }
            define amdgpu_kernel void @k(ptr addrspace(1) %out) {
              %q = call i32 @divide(i16 -32768, i16 -1)
              store i32 %q, ptr addrspace(1) %out
              ret void
            })"));
        request.isBatch = true;
        FileCheck check(request, {});
        check.wait();
        QCOMPARE(check.results().at(0).verdict.kind(), Verdict::Kind::Inconclusive);
        QCOMPARE(summaryOf(check.results().at(1).verdict), "wrong-value:amdgpu-codegenprepare");
    }

    void aHuntSaysThatItJudgedStepsTogether() {
        QVERIFY(hunt("together", "--count 1 --no-reduce").err.contains("judged together"));
        QVERIFY(!hunt("apart", "--count 1 --no-reduce --every-step").err.contains("judged together"));
    }

    void aKernelThatWasLeftWholeHidesNoFault() {
        QDir().mkpath(scratchPath("interrupted"));
        writeScratch("interrupted/whole.ll", "; Cause: amdgpu-isel; unreduced\n");
        const QString path = kernel("miscompiles/ctlz-select-narrow.ll");
        QVERIFY(causesOf(hunt("interrupted", "-O2 --selection-dag --count 3 " + path))
                    .join(',')
                    .contains("ctlz"));
    }

    void shardsShareOutTheSeeds() {
        int checked = 0;
        for (const char* shard : {"1/3", "2/3", "3/3"}) {
            const int share = hunt("shards", QString("--passes=sink --seed 7 --count 200 --shard ") + shard)
                                  .json()["checked"]
                                  .toInt();
            QVERIFY(share > 0 && share < 100);
            checked += share;
        }
        QCOMPARE(checked, 200);
        QVERIFY(hunt("shards", "--passes=sink --minutes 0.005").json()["next_seed"].toInt() > 0);
        for (const char* misuse :
             {"--shard 0/3", "--shard 4/3", "--shard 2", "--minutes soon", "--selection-dag --global-isel"})
            QCOMPARE(hunt("shards", misuse).exitCode, 2);
    }

    /// LLVM 19 lacks this fault of fix-irreducible.
    void onlyWhatTheBaselineGetsRightIsReported() {
        const QString mutants = "--passes=fix-irreducible --count 4 --no-reduce " + example("irreducible.ll");
        QVERIFY(causesOf(hunt("since 19", mutants + " --baseline 19")).contains("fix-irreducible"));
        const Outcome same = hunt("since 22", mutants + " --baseline 22");
        QVERIFY(same.exitCode == 0 && same.json()["findings_in_baseline"].toInt() > 0);
    }

    void anOlderBuildCanReadTheKernels() {
        std::string module = kernelPreamble + mixedPreamble();
        for (std::uint32_t seed = 0; seed < 300; ++seed)
            module += generateMixedKernel("k" + std::to_string(seed), {.seed = seed, .isPortable = true});
        const Outcome outcome = runProgram(
            "opt-19", {"-disable-output", writeScratch("portable.ll", QByteArray::fromStdString(module))});
        QVERIFY2(outcome.exitCode == 0, qPrintable(outcome.err));
    }

    void aKilledHuntKeepsWhatItFound() {
        const QDir folder(scratchPath("killed"));
        QProcess hunter;
        hunter.start(LANESCOPE_BIN "/lanescope",
                     {"hunt", "-o", folder.path(), "--minutes", "10", controlFlow.trimmed()});
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(folder.filePath("fix-irreducible.ll")), 100'000);
        hunter.kill();
        hunter.waitForFinished();
        QVERIFY(summaryOf(checkFile(folder.filePath("fix-irreducible.ll"), {.runLine = 1}).at(0).verdict)
                    .contains(":fix-irreducible"));
    }

    void theListedMiscompilesAreFound_data() {
        QTest::addColumn<QString>("path");
        for (const QFileInfo& each : QDir(kernel("miscompiles")).entryInfoList({"*.ll"}))
            QTest::newRow(qPrintable(each.baseName())) << each.filePath();
    }
    void theListedMiscompilesAreFound() {
        QFETCH(QString, path);
        const QString text = readFile(path);
        const QRegularExpressionMatch said =
            QRegularExpression(R"(; ([\w-]+) \[([\w-]+)\]: .*\n; Input: (.*)\n.*lanescope check (.*) FILE)")
                .match(text);
        const QStringList words =
            QStringList{"check", path, "--expect", said.captured(2) + ':' + said.captured(1)} +
            QProcess::splitCommand(QString(said.captured(3) + ' ' + said.captured(4)).replace('\'', '"'));
        QCOMPARE(runLanescope(words).exitCode, 0);
        QCOMPARE(exitCodeOfRunLine(path), 1);
    }
};

QTEST_GUILESS_MAIN(HuntTest)
#include "hunt_test.moc"
