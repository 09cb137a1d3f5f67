// However the engine ends, the earlier steps stay and the failure names its pass.
#include "tests/support/inputs.h"
#include "tests/support/recorded.h"
#include "tests/support/troubles.h"
#include "tests/support/waves.h"

#include <QTest>

#include <csignal>

using namespace lanescope;
using namespace lanescope::test;
using namespace std::chrono_literals;
#include "tests/support/programs.h"

namespace {

bool isHanging(const Recording& recording) {
    const Trace& trace = recording.trace();
    return trace.progress().phase == Progress::Phase::Running &&
           trace.pass(trace.progress().pass).name == "pgo-instr-use";
}

bool isAlive(const QString& process) {
    const QByteArray status = readFile("/proc/" + process + "/status");
    return !status.isEmpty() && !status.contains("zombie");
}

} // namespace

class FailureTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() {
        QTRY_VERIFY_WITH_TIMEOUT(childrenOf(QCoreApplication::applicationPid()).isEmpty(), 60000);
    }

    void aCrash() {
        const Recorded recorded(example("search-loop.ll"), crashingOptions());
        QCOMPARE(recorded.failure(), "LLVM crashed in trigger-crash-function on collatz\nAborted");
        QCOMPARE(recorded.at("sink").blocks.size(), 8U);
        QVERIFY(recorded.log().contains("Stack trace"));
    }

    void aFatalError() {
        const Recorded recorded(unselectableKernel());
        QVERIFY2(recorded.failure().startsWith("LLVM reported an error in amdgpu-isel on k\nCannot select"),
                 qPrintable(recorded.failure()));
        QCOMPARE(recorded.at("structurizecfg").blocks.size(), 1U);
        QVERIFY(!recorded.trace().output());
    }

    void anErrorAfterWhichLlvmCarriesOn() {
        const Recorded recorded(kernel("shader.ll"), {.triple = "amdgcn-amd-amdhsa"});
        QVERIFY2(recorded.failure().contains(
                     QRegularExpression("error in amdgpu-isel on shade\n.*shaders with HSA")),
                 qPrintable(recorded.failure()));
        QVERIFY(!recorded.trace().output());
    }

    void invalidIrIsFlaggedAtThePassThatMadeIt() {
        const Recorded recorded(example("search-loop.ll"), {.passes = "sink,trigger-verifier-error"});
        QVERIFY(recorded.at("sink").invalid.empty());
        const Snapshot broken = recorded.at("trigger-verifier-error");
        QVERIFY(qt(broken.invalid).contains("Terminator found in the middle"));
        QVERIFY(!broken.hasUniformity);
        QVERIFY(recorded.failure().contains("invalid IR"));
    }

    void aHangRunsOutOfTime() {
        Recording recording(requestFor(example("search-loop.ll"), hangingOptions()));
        QTRY_VERIFY_WITH_TIMEOUT(isHanging(recording), 60000);
        recording.setTimeLimit({.onePass = 0s});
        recording.wait();
        QCOMPARE(recording.trace().failure()->kind, Failure::Kind::Timeout);
        QCOMPARE(qt(recording.trace().pass(recording.trace().failure()->during.pass).name), "pgo-instr-use");
        QVERIFY(recording.trace().functions().front().snapshotAfter(1));
    }

    void aCrashSpoilsOnlyItsOwnFunction() {
        const QByteArray module =
            readFile(generated({.blocks = 8, .functions = 3}))
                .replace("\ndefine amdgpu_kernel void @kernel1(",
                         '\n' + readFile(unselectableKernel()) + "\ndefine amdgpu_kernel void @kernel1(");
        QStringList summaries;
        for (const auto& [function, verdict, steps] : checkFile(writeScratch("mixed.ll", module)))
            summaries << qt(function.name) + ' ' + summaryOf(verdict);
        QCOMPARE(summaries,
                 QStringList({"kernel clean", "k crash:amdgpu-isel", "kernel1 clean", "kernel2 clean"}));
        QCOMPARE(summaryOf(checkFile(example("search-loop.ll"), crashingOptions()).at(0).verdict),
                 "crash:trigger-crash-function");
    }

    void invalidIrIsBlamedOnThePassThatMadeIt() {
        // One form of this pass spoils the module, and the other the function.
        for (const char* passes : {"trigger-verifier-error,sink", "sink,trigger-verifier-error,sink"})
            QCOMPARE(summaryOf(checkFile(example("search-loop.ll"), {.passes = passes}).at(0).verdict),
                     "invalid-ir:trigger-verifier-error");
    }

    void cancelling() {
        Recording recording(requestFor(example("search-loop.ll"), hangingOptions()));
        QTRY_VERIFY_WITH_TIMEOUT(isHanging(recording), 60000);
        recording.cancel();
        QVERIFY(!recording.isRunning());
        QCOMPARE(recording.trace().failure()->kind, Failure::Kind::Cancelled);
        QCOMPARE(recording.trace().functions().front().stepCount(), 2);
    }

    void aKilledEngine() {
        Recording recording(requestFor(example("search-loop.ll"), hangingOptions()));
        QTRY_VERIFY_WITH_TIMEOUT(isHanging(recording), 60000);
        kill(childrenOf(QCoreApplication::applicationPid()).front().toInt(), SIGKILL);
        recording.wait();
        QCOMPARE(recording.trace().failure()->kind, Failure::Kind::Killed);
        QCOMPARE(qt(recording.trace().pass(recording.trace().failure()->during.pass).name), "pgo-instr-use");
    }

    void theEngineDoesNotOutliveAKilledClient() {
        const Options options = hangingOptions();
        QProcess client;
        client.start(LANESCOPE_BIN "/lanescope",
                     {"steps", example("search-loop.ll"), "--passes", qt(options.passes), "--mllvm",
                      qt(options.llvmOptions.front())});
        QTRY_VERIFY_WITH_TIMEOUT(!childrenOf(client.processId()).isEmpty(), 60000);
        const QString engine = childrenOf(client.processId()).front();
        client.kill();
        client.waitForFinished();
        QTRY_VERIFY_WITH_TIMEOUT(!isAlive(engine), 60000);
    }

    void anEngineThatIsMissingOrTalksNonsense() {
        const QByteArray real = qgetenv("LANESCOPE_ENGINE");
        const auto restore = qScopeGuard([&] { qputenv("LANESCOPE_ENGINE", real); });
        qputenv("LANESCOPE_ENGINE", scratchPath("absent").toLocal8Bit());
        QVERIFY(Recorded(example("search-loop.ll")).failure().startsWith("cannot start"));
        qputenv("LANESCOPE_ENGINE", "/usr/bin/env");
        QVERIFY(Recorded(example("search-loop.ll")).failure().startsWith("cannot understand the engine"));
    }
};

QTEST_GUILESS_MAIN(FailureTest)
#include "failure_test.moc"
