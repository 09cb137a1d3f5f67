// Watching the pipeline must not change what it makes.
#include "tests/support/inputs.h"
#include "tests/support/programs.h"
#include "tests/support/recorded.h"

#include <QTest>

using namespace lanescope;
using namespace lanescope::test;

class AssemblyTest : public QObject {
    Q_OBJECT

    /// With every step printed and analysed, which is when there is most to disturb.
    static void compare(const QString& path, const Options& options, const QStringList& llcOptions) {
        const Recorded recorded(path, options);
        QVERIFY2(recorded.trace().opened(), qPrintable(recorded.failure()));
        const Outcome llc = runLlvm("llc", targetOf(recorded.trace()) << llcOptions << path << "-o" << "-");
        if (llc.exitCode != 0) {
            QVERIFY(recorded.trace().failure());
            QVERIFY(!recorded.trace().output());
            return;
        }
        QCOMPARE(recorded.failure(), "");
        QCOMPARE(qt(recorded.trace().output().value()).split('\n'), QString(llc.out).split('\n'));
    }

private Q_SLOTS:
    void equalsLlcs_data() {
        QTest::addColumn<QString>("path");
        for (const QString& path : allInputs("ll"))
            QTest::newRow(qPrintable(QFileInfo(path).fileName())) << path;
    }
    void equalsLlcs() {
        QFETCH(QString, path);
        compare(path, {}, {});
        compare(path, {.globalIsel = true}, {"-global-isel"});
    }

    void equalsLlcsWithOptions() {
        for (const QString& path :
             {kernel("module-passes.ll"), example("irreducible.ll"), example("uniform-diamond.ll")}) {
            for (const int level : {0, 1, 3})
                compare(path, {.optLevel = level}, {"-O" + QString::number(level)});
            for (const char* processor : {"gfx700", "gfx942", "gfx1030", "gfx1100", "gfx1201"})
                compare(path, {.processor = processor}, {});
            compare(path, {.processor = "gfx1100", .optLevel = 0, .globalIsel = true},
                    {"-O0", "-global-isel"});
            compare(path, {.skipUniformRegions = true}, {"-structurizecfg-skip-uniform-regions"});
            compare(path,
                    {.processor = "gfx1030",
                     .llvmOptions = {"-mattr=+wavefrontsize64", "-amdgpu-scalar-ir-passes=0"}},
                    {"-mattr=+wavefrontsize64", "-amdgpu-scalar-ir-passes=0"});
        }
        compare(kernel("loop-passes.ll"), {.triple = "r600--", .processor = "cypress"}, {});
    }

    void mirJoinsThePipelineWhereItIsTold() {
        const QString mir =
            writeScratch("half.mir", runLlvm("llc", {"-mcpu=gfx90a", "-stop-after=finalize-isel",
                                                     example("search-loop.ll"), "-o", "-"})
                                         .out);
        compare(mir, {.llvmOptions = {"-start-after=finalize-isel"}}, {"-start-after=finalize-isel"});
        QVERIFY(Recorded(mir, {.llvmOptions = {"-start-after=finalize-isel"}}).function().isComplete());
    }

    void theLastStepHoldsEveryInstructionOfTheAssembly() {
        const Recorded recorded(example("search-loop.ll"));
        QStringList expected;
        for (const QString& line : qt(*recorded.trace().output()).section(".section", 0, 0).split('\n'))
            if (line.startsWith('\t') && !line.startsWith("\t.") && !line.trimmed().isEmpty())
                expected << line.trimmed();
        const Snapshot assembly = recorded.at("asm");
        QStringList found;
        for (const Block& block : assembly.blocks)
            for (const Instruction& instruction : block.instructions)
                found << qt(assembly.text(instruction));
        QVERIFY(expected.contains("s_endpgm"));
        QCOMPARE(found, expected);
        QCOMPARE(recorded.step("asm"), recorded.function().stepCount() - 1);
    }
};

QTEST_GUILESS_MAIN(AssemblyTest)
#include "assembly_test.moc"
