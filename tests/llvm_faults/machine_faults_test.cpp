// Real faults of instruction selection and the machine passes. Each file's header says what is right.
#include "tests/support/inputs.h"
#include "tests/support/recorded.h"
#include "tests/support/waves.h"

#include <QRegularExpression>
#include <QTest>

using namespace lanescope;
using namespace lanescope::test;

class MachineFaultsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theGuiltyPassAndInstructionAreNamed_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("instruction");
        const auto row = [](const char* name, const char* instruction) {
            QTest::newRow(name) << name << instruction;
        };
        row("fold-or-all-ones", "V_SUB_U32_e64");
        row("frame-index-clobbers-scc", "S_ADD_I32");
        row("gisel-divergent-phi-in-sgpr", "G_MUL");
        row("isel-O0-urem-as-24-bit", "V_AND_B32_e64");
        row("isel-bitop3-table", "V_BITOP3_B32_e64");
        row("isel-carry-out", "V_CNDMASK_B32_e64");
        row("isel-mad64-drops-mask", "V_MAD_U64_U32_e64");
        row("machine-sink-temporal", "V_SUB_U32_e64");
        row("regalloc-fast-reload-before-exec", "V_LSHLREV_B64_e64");
        row("sdwa-ashr16-sign-spreads", "V_ADD_U32_sdwa");
    }
    void theGuiltyPassAndInstructionAreNamed() {
        QFETCH(QString, name);
        const QString path = kernel("cases/machine/" + name + ".ll");
        const QString header = readFile(path);
        const auto said = [&](const QString& pattern) {
            return QRegularExpression(pattern).match(header).captured(1);
        };
        const QString command = said("Goes wrong: (.*)");
        const Options options{.processor = said(R"(-mcpu=(\w+))").toStdString(),
                              .optLevel = command.contains("-O0") ? 0 : 2,
                              .globalIsel = command.contains("-global-isel"),
                              .llvm = command.startsWith("llc-16") ? "16" : ""};
        const Verdict verdict = checkFile(path, options).back().verdict;
        QCOMPARE(summaryOf(verdict), "wrong-value:" + said(R"(Guilty pass: ([\w-]+))"));
        const Finding& finding = verdict.findings.front();
        QTEST(qt(finding.location.instruction), "instruction");
        QCOMPARE(qt(finding.function), name.startsWith("frame") ? "pick" : "k");
        QVERIFY(finding.level == Level::Mir && !finding.cause.value().registerName.empty());

        WaveInput input;
        for (const auto& argument : QRegularExpression(R"(--arg (\w+)=([-\w]+))").globalMatch(header))
            input.arguments.push_back(
                {argument.captured(1).toStdString(), argument.captured(2).toStdString()});
        const std::vector<WaveRun> runs = runWaves(path, {"input", "asm"}, input, options);
        QCOMPARE(wordsOf(runs.at(0)), said(R"(Right out\[0..7\]: ([\d ]+\d))"));
        if (!name.startsWith("regalloc")) // its values are those of stale registers
            QCOMPARE(wordsOf(runs.at(1)), said(R"(Wrong out\[0..7\]: ([\d ]+\d))"));
    }

    void aCheckEndsWhereItIsToldTo() {
        const QString path = kernel("cases/machine/sdwa-ashr16-sign-spreads.ll");
        const auto summaryThrough = [&](const char* step) {
            const Verdict verdict = checkFile(path, {.through = step}).at(0).verdict;
            return summaryOf(verdict) + " through " + qt(verdict.through);
        };
        QCOMPARE(summaryThrough("structurizecfg"), "clean through structurizecfg");
        QCOMPARE(summaryThrough("si-fold-operands"), "clean through si-fold-operands");
        QCOMPARE(summaryThrough("greedy"), "wrong-value:si-peephole-sdwa through greedy");
    }

    void mirIsItsOwnReferenceAndCanBeReduced() {
        const QString path = writeScratch(
            "before.mir", runLlvm("llc", {"-mcpu=gfx90a", "-stop-before=si-peephole-sdwa",
                                          kernel("cases/machine/sdwa-ashr16-sign-spreads.ll"), "-o", "-"})
                              .out.replace("    S_ENDPGM", "    S_NOP 3\n    S_ENDPGM"));
        QCOMPARE(summaryOf(checkFile(path, {.passes = "machine-cse"}).at(0).verdict), "clean");
        const QString reduced = scratchPath("reduced.mir");
        const Outcome outcome = runLanescope({"reduce", path, "--passes=si-peephole-sdwa", "-o", reduced});
        QVERIFY2(outcome.exitCode == 0, qPrintable(outcome.err));
        const QByteArray text = readFile(reduced);
        QVERIFY(text.startsWith("# RUN: llc ") && !text.contains("S_NOP") && text.contains("store i32"));
        const QStringList input = QRegularExpression("# Input: (.*)").match(text).captured(1).split(' ');
        QCOMPARE(summaryOf(runLanescope(QStringList{"check", reduced, "--run=1", "--json"} + input)),
                 "wrong-value:si-peephole-sdwa");
    }
};

QTEST_GUILESS_MAIN(MachineFaultsTest)
#include "machine_faults_test.moc"
