#include "core/client/session/session.h"
#include "tests/support/inputs.h"
#include "tests/support/recorded.h"
#include "tests/support/troubles.h"

#include <QTest>

using namespace lanescope;
using namespace lanescope::test;

namespace {

QStringList textAt(const Trace& trace, const FunctionTrace& function, const char* selector) {
    const Snapshot snapshot = function.snapshotAfter(trace.findStep(function, selector)).unpack();
    QStringList lines;
    for (const Block& block : snapshot.blocks)
        for (const Instruction& instruction : block.instructions)
            lines << QString("%1 %2").arg(static_cast<int>(block.id)).arg(qt(snapshot.text(instruction)));
    return lines;
}

constexpr int patience = 60000;

} // namespace

class SessionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPreviewHasTheSameCodeAndIdentities() {
        const QString path = generated({.blocks = 20, .functions = 4});
        Request request = requestFor(path);
        request.function = "kernel2";
        request.scope = Scope::Preview;
        const Recorded preview(request);
        const Recorded whole(path);
        QVERIFY(!preview.trace().findFunction("kernel1")); // it was not even parsed
        QCOMPARE(preview.changes("kernel2"), whole.changes("kernel2"));
        for (const char* step : {"structurizecfg", "block-placement"})
            QCOMPARE(textAt(preview.trace(), preview.function(), step),
                     textAt(whole.trace(), whole.function("kernel2"), step));
    }

    void aFunctionAskedForAloneIsWhatTheWholeModuleMakesOfIt() {
        // Local memory that two kernels share with a callee is laid out for all of them at once.
        const QString shared = writeScratch(
            "shared.ll",
            "@a = addrspace(3) global i32 poison\n@b = addrspace(3) global i64 poison\n"
            "define void @f() noinline {\n store volatile i32 1, ptr addrspace(3) @a\n ret void\n}\n"
            "define amdgpu_kernel void @kernel1() {\n call void @f()\n store i64 2, ptr addrspace(3) @b\n "
            "ret void\n}\n"
            "define amdgpu_kernel void @other() {\n call void @f()\n ret void\n}\n");
        for (const QString& path : {generated({.blocks = 20, .functions = 3}), shared}) {
            Request request = requestFor(path);
            request.function = "kernel1";
            request.scope = Scope::Function;
            request.capture = Capture::Selected;
            request.steps = {"structurizecfg"};
            const Recorded alone(request);
            const Recorded whole(path);
            QCOMPARE(textAt(alone.trace(), alone.function(), "structurizecfg"),
                     textAt(whole.trace(), whole.function("kernel1"), "structurizecfg"));
        }
    }

    void aPreviewKeepsWhatItsFunctionCalls() {
        Request request = requestFor(kernel("module-passes.ll"));
        request.scope = Scope::Preview;
        for (const char* name : {"caller", "twice"}) {
            request.function = name;
            const Recorded preview(request);
            QCOMPARE(preview.failure(), "");
            QVERIFY(
                textAt(preview.trace(), preview.function(), "structurizecfg").join(' ').contains("shl i32"));
        }
    }

    void theWholeRunTakesOverFromThePreview() {
        Session session;
        session.open(generated({.blocks = 10, .functions = 60}), {}, "kernel59");
        QTRY_VERIFY_WITH_TIMEOUT(!session.recording()->isRunning(), patience);
        QVERIFY(!session.steps().isPreview);
        QCOMPARE(qt(session.steps().function->info().name), "kernel59");
        QVERIFY(session.steps().function->isComplete());
    }

    void aFailureElsewhereLeavesThePreview() {
        const QByteArray module =
            readFile(generated({.blocks = 10, .functions = 60}))
                .replace("\ndefine amdgpu_kernel void @kernel(",
                         '\n' + readFile(unselectableKernel()) + "\ndefine amdgpu_kernel void @kernel(");
        Session session;
        session.open(writeScratch("mixed.ll", module), {}, "kernel7");
        QTRY_VERIFY_WITH_TIMEOUT(!session.recording()->isRunning() && !session.steps().mayGrow &&
                                     session.steps().function->isComplete(),
                                 patience);
        QVERIFY(session.recording()->trace().failure());
        QVERIFY(session.steps().isPreview);

        session.setFunction("kernel8");
        QTRY_VERIFY_WITH_TIMEOUT(session.steps().function->isComplete(), patience);
        QCOMPARE(qt(session.steps().function->info().name), "kernel8");
    }

    void theNewestRequestWins() {
        Session session;
        session.open(example("search-loop.ll"), hangingOptions());
        session.setOptions({.passes = "dce"});
        QTRY_VERIFY_WITH_TIMEOUT(!session.recording()->isRunning(), 60000);
        QCOMPARE(qt(session.steps().pass(1).name), "dce");
    }

    void reloadingKeepsTheFunctionWhileItExists() {
        const QString path = writeScratch("edited.ll", readFile(generated({.blocks = 5, .functions = 3})));
        Session session;
        session.open(path, {.passes = "dce"}, "kernel2");
        const auto nameWhenDone = [&] {
            return !session.isIdle() ? QString() : qt(session.steps().function->info().name);
        };
        QTRY_COMPARE_WITH_TIMEOUT(nameWhenDone(), "kernel2", 60000);
        session.reload();
        QTRY_COMPARE_WITH_TIMEOUT(nameWhenDone(), "kernel2", 60000);
        writeScratch("edited.ll", readFile(example("search-loop.ll")));
        session.reload();
        QTRY_COMPARE_WITH_TIMEOUT(nameWhenDone(), "collatz", 60000);
    }
};

QTEST_GUILESS_MAIN(SessionTest)
#include "session_test.moc"
