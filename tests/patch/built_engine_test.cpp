// The engine, built against Debian's LLVM 19.
#include "tests/support/inputs.h"
#include "tests/support/llvm_tree.h"
#include "tests/support/programs.h"

#include <QJsonArray>
#include <QTest>

using namespace lanescope::test;

namespace {

/// The instructions of some assembly.
QStringList codeIn(const QString& assembly) {
    QStringList lines;
    for (const auto& match : QRegularExpression(R"(\b(?:s|v|global|ds)_\w+[^;\n]*)").globalMatch(assembly))
        lines << match.captured().simplified();
    return lines;
}

} // namespace

class BuiltEngineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        // It stays in the build folder, so that a later run compiles only what has changed.
        qputenv("XDG_CACHE_HOME", LANESCOPE_KEPT_CACHE);
        qputenv("CXX", LANESCOPE_LLVM_TOOLS "/clang++");
        qputenv("LANESCOPE_ENGINE_FLAGS", "-O0");
        const Outcome outcome = runLanescope({"build-engine", "19"});
        QVERIFY2(outcome.exitCode == 0, qPrintable(outcome.err));
    }

    void itsAssemblyIsThatOfLlc() {
        for (const char* name : {"irreducible.ll", "temporal-counter.ll", "search-loop.ll"}) {
            const QStringList expected = codeIn(
                runProgram("llc-19", {"-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx90a", example(name), "-o", "-"})
                    .out);
            QVERIFY(expected.size() > 10);
            QCOMPARE(codeIn(runLanescope({"show", example(name), "--llvm=19", "--step=asm"}).out), expected);
        }
    }

    void itChecksThroughTheAssembly() {
        for (const char* processor : {"gfx900", "gfx90a", "gfx1100"}) {
            const Outcome outcome = runLanescope(
                {"check", example("search-loop.ll"), "--llvm=19", "--mcpu", processor, "--every-step"});
            QVERIFY2(outcome.exitCode == 0 && outcome.out.contains("through the assembly") &&
                         !outcome.out.contains("could not be run"),
                     outcome.out);
        }
    }

    void itHasTheFactsThatDumpsLack() {
        // The counter is read behind a loop that lanes leave at different turns.
        const auto temporalIn = [](const QStringList& more) {
            return runLanescope(
                       QStringList{"show", example("temporal-counter.ll"), "--step=input", "--json"} + more)
                .json()
                .value("functions")[0]["temporal_divergence"];
        };
        QVERIFY(!temporalIn({}).toArray().isEmpty());
        QCOMPARE(temporalIn({"--llvm=19"}), temporalIn({}));
        const QByteArray mir = runLanescope({"show", example("temporal-counter.ll"),
                                             "--llvm=/usr/lib/llvm-19", "--step=amdgpu-isel"})
                                   .out;
        QVERIFY2(mir.contains("DIVERGENT") && mir.contains("llc-19 "), mir);
    }

    void itTakesAPatch() {
        const LlvmTree tree("tree", runProgram("llvm-config-19", {"--version"}).out.trimmed());
        tree.replace(LlvmTree::pass, "swaps = false", "swaps = true");
        const Outcome outcome = runLanescope({"check", example("divergent-diamond.ll"), "--passes=instnamer",
                                              "--llvm=19", "--llvm-source", tree.root});
        QVERIFY2(outcome.out.contains("instnamer [wrong-value]") && outcome.err.contains("LLVM 19."),
                 qPrintable(outcome.err));
    }

    void aBuildWithoutHeadersIsRefused() {
        const Outcome outcome = runLanescope({"build-engine", wrappedBuild("bare", "exec $real \"$@\"")});
        QVERIFY(outcome.exitCode == 2 && outcome.err.contains("with headers and libraries"));
    }
};

QTEST_GUILESS_MAIN(BuiltEngineTest)
#include "built_engine_test.moc"
