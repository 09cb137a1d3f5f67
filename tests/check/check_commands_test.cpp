// run, check, reduce and hunt, as users type them. The findings come from planted faults.
#include "tests/support/inputs.h"
#include "tests/support/programs.h"
#include "tests/support/troubles.h"

#include <QJsonArray>
#include <QTest>

#include <csignal>

using namespace lanescope;
using namespace lanescope::test;

class CheckCommandsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void runGivesTheBuffers() {
        const Outcome run =
            runLanescope({"run", example("temporal-counter.ll"), "--arg", "n=3", "--lanes", "0-3", "--json"});
        QCOMPARE(run.exitCode, 0);
        QCOMPARE(run.json()["outcome"], "finished");
        QCOMPARE(run.json().value("buffers")["out"].toArray(), QJsonArray({30, 30, 30, 60}));
        QVERIFY(runLanescope({"run", example("temporal-counter.ll"), "--arg", "n=3", "--lanes", "0-3"})
                    .out.contains("\n  ...#....."));
    }

    void exitCodes_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<int>("code");
        QTest::addColumn<QString>("said");
        const QString loop = example("temporal-counter.ll");
        const auto row = [](const char* name, const QStringList& arguments, int code, const char* said) {
            QTest::newRow(name) << arguments << code << said;
        };
        row("hang", {"run", faultyKernel(), "--llvm", faultyBuild(), "--step", "sink"}, 1, "hang: ");
        row("machine step", {"run", loop, "--step", "asm"}, 0, "finished");
        row("unknown argument", {"run", loop, "--arg", "m=1"}, 2, "no argument 'm'; the function has out, n");
        row("too large", {"run", loop, "--arg", "n=4294967296"}, 2, "does not fit n");
        row("no value", {"run", loop, "--arg", "n"}, 2, "NAME=VALUE");
        row("lanes", {"run", loop, "--lanes", "64"}, 2, "--lanes");
        row("lanes off the wave", {"run", loop, "--lanes", "40", "--mcpu", "gfx1100"}, 2, "wave of 32");
        row("clean", {"check", loop}, 0,
            "1 of 1 result, 3 of 3 edges, up to 2 waves of 64 lanes, through the assembly");
        row("only IR", {"check", loop, "--through", "sink"}, 0, "IR through sink; machine code was not run");
        row("finding", {"check", loop, faultyKernel(), "--llvm", faultyBuild()}, 1,
            "2 functions: 1 clean, 1 with findings");
        row("inconclusive", {"check", example("two-entries.mir")}, 3, "inconclusive");
        row("missing", {"check", loop, "missing.ll"}, 2, "missing.ll");
        row("check's argument", {"check", loop, "--arg", "m=1"}, 2, "no argument 'm'");
        row("expected", {"check", faultyKernel(), "--llvm", faultyBuild(), "--expect", "hang:sink"}, 0,
            "hang");
        row("not expected", {"check", loop, "--expect", "hang:sink"}, 1, "clean");
        row("nothing to reduce", {"reduce", loop, "-o", scratchPath("none.ll")}, 3, "nothing to keep");
        row("hunt's pipeline", {"hunt", "-o", scratchPath("none"), "--passes", "nonsense"}, 2, "nonsense");
    }
    void exitCodes() {
        QFETCH(QStringList, arguments);
        QFETCH(QString, said);
        const Outcome outcome = runLanescope(arguments);
        QVERIFY2((outcome.out + outcome.err).contains(said), qPrintable(outcome.out + outcome.err));
        QTEST(outcome.exitCode, "code");
    }

    void checkTakesFoldersAndKeepsTheirOrder() {
        const QJsonArray results = runLanescope({"check", example(""), "--json"}).json()["results"].toArray();
        QStringList files;
        for (const QJsonValue result : results) {
            files << result["file"].toString();
            if (result["verdict"] == "clean")
                QCOMPARE(result["covers"]["machine_code"], true);
        }
        QVERIFY(std::ranges::is_sorted(files) &&
                files.size() == QDir(example("")).entryList(QDir::Files).size() + 1);
    }

    void aFindingHasItsPlaceInTheJson() {
        const QJsonValue finding = runLanescope({"check", faultyKernel(), "--llvm", faultyBuild(), "--json"})
                                       .json()
                                       .value("results")[0]["findings"][0];
        // Lane 1 has one bit, so lane 3 is the first to go round.
        QVERIFY(finding["kind"] == "hang" && finding["pass"] == "sink" && finding["phi"] == "rest" &&
                finding["block"] == "loop" && finding["lane"] == 3);
        QCOMPARE(finding["edge"].toArray(), QJsonArray({"loop", "loop"}));
    }

    void reduceKeepsTheFindingAndWritesARunLine() {
        const QString input =
            writeScratch("it's crlf.ll", readFile(example("wrong-mark.ll")).replace('\n', "\r\n"));
        const QString output = scratchPath("reduced.ll");
        QCOMPARE(runLanescope({"reduce", input, "--passes", "sink", "-o", output}).exitCode, 0);
        const QString text = readFile(output);
        QVERIFY(!text.contains("store i32 1"));
        QCOMPARE(runLanescope({"check", output, "--passes", "sink", "--expect", "unsound-uniformity:input"})
                     .exitCode,
                 0);
        QVERIFY(text.startsWith("; RUN: opt "));
        QVERIFY(runLanescope({"check", output}).out.contains("--run 1"));
        const QString command =
            LANESCOPE_LLVM_TOOLS "/" + text.section(" | ", 0, 0).mid(7).replace("%s", output);
        QVERIFY(runProgram("sh", {"-c", command}).out.contains("define "));
    }

    void reduceLeavesTheFileThatStandardInputComesFrom() {
        const QByteArray text = readFile(example("wrong-mark.ll"));
        const QString path = writeScratch("mine.ll", text);
        QCOMPARE(runProgram("sh", {"-c", R"("$0" reduce - -o "$1" < "$1")", LANESCOPE_BIN "/lanescope", path})
                     .exitCode,
                 2);
        QCOMPARE(readFile(path), text);
    }

    void aKilledEngineIsNoFinding_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<int>("code");
        const QString path = example("search-loop.ll");
        QTest::newRow("check") << QStringList{"check", path} << 3;
        QTest::newRow("bisect") << QStringList{"check", path, "--bisect"} << 125;
        QTest::newRow("compare") << QStringList{"compare", path, example("temporal-counter.ll")} << 3;
    }
    void aKilledEngineIsNoFinding() {
        QFETCH(QStringList, arguments);
        const Options options = hangingOptions();
        QProcess client;
        client.setProcessChannelMode(QProcess::MergedChannels);
        client.start(LANESCOPE_BIN "/lanescope",
                     arguments + QStringList{"--passes", QString::fromStdString(options.passes), "--mllvm",
                                             QString::fromStdString(options.llvmOptions.at(0))});
        while (!client.waitForFinished(300))
            for (const QString& engine : childrenOf(client.processId()))
                kill(engine.toInt(), SIGKILL);
        const QByteArray said = client.readAll();
        QVERIFY2(said.contains("killed") && !said.contains("[crash]"), said);
        QTEST(client.exitCode(), "code");
    }

    void huntKeepsOneKernelForEachFault() {
        const QStringList options{"--passes=sink,trigger-verifier-error"};
        const QStringList hunt =
            QStringList{"hunt", "-o", scratchPath("found"), "--count", "300", "--no-reduce", "--json"} +
            options;
        const Outcome first = runLanescope(hunt);
        QCOMPARE(first.exitCode, 1);
        QCOMPARE(first.json()["checked"], 300);
        const QJsonArray faults = first.json()["faults"].toArray();
        QCOMPARE(faults.size(), 1);
        QVERIFY(first.out.contains("invalid-ir-trigger-verifier-error.ll"));
        for (const QJsonValue fault : faults)
            QCOMPARE(runLanescope(QStringList{"check", fault["file"].toString(), "--expect",
                                              fault["finding"]["kind"].toString() + ':' +
                                                  fault["finding"]["pass"].toString()} +
                                  options)
                         .exitCode,
                     0);
        QCOMPARE(runLanescope(hunt).exitCode, 0);
        QCOMPARE(QDir(scratchPath("found")).entryList(QDir::Files).size(), faults.size());
    }
};

QTEST_GUILESS_MAIN(CheckCommandsTest)
#include "check_commands_test.moc"
