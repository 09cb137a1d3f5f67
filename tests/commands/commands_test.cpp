// The command line as its documentation describes it.
#include "tests/support/inputs.h"
#include "tests/support/programs.h"
#include "tests/support/recorded.h"
#include "tests/support/troubles.h"

#include <QTest>

using namespace lanescope;
using namespace lanescope::test;

namespace {

QJsonObject named(const QJsonValue& list, const char* key, const QString& name) {
    for (const auto each : list.toArray())
        if (each.toObject()[key] == name)
            return each.toObject();
    return {};
}

} // namespace

class CommandsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void steps() {
        const Outcome outcome = runLanescope({"steps", example("uniform-diamond.ll"), "--json"});
        QCOMPARE(outcome.exitCode, 0);
        const QJsonObject document = outcome.json();
        QCOMPARE(document["format"], 1);
        const QJsonArray steps = document["functions"][0]["steps"].toArray();
        QCOMPARE(steps.first()["pass"], "input");
        QCOMPARE(steps.last()["pass"], "asm");
        QCOMPARE(named(steps, "pass", "structurizecfg")["changed"], true);
        QCOMPARE(named(steps, "pass", "structurizecfg")["level"], "ir");
        QCOMPARE(named(steps, "pass", "fix-irreducible")["changed"], false);
        QCOMPARE(named(steps, "pass", "amdgpu-isel")["level"], "mir");

        const QString text = runLanescope({"steps", example("uniform-diamond.ll"), "--only-changed"}).out;
        QVERIFY(text.contains(QRegularExpression("\\d+  ir +structurizecfg +\\+1 Flow")));
        QVERIFY(!text.contains("fix-irreducible"));
    }

    void stepsAreAllThePassesThatLlcNames() {
        QStringList llcs = runLlvm("llc", {"-mcpu=gfx90a", "-debug-pass=Arguments", example("search-loop.ll"),
                                           "-o", "/dev/null"})
                               .err.section('\n', 0, 0)
                               .split(" -");
        QStringList ours;
        for (const auto step : runLanescope({"steps", example("search-loop.ll"), "--json"})
                                   .json()
                                   .value("functions")[0]["steps"]
                                   .toArray())
            ours << step.toObject()["pass"].toString();
        // Ours come in llc's order, but for the input, the assembly and a pass that has no name there.
        QStringList unknown;
        for (qsizetype at = 0; const QString& pass : ours) {
            const qsizetype found = llcs.indexOf(pass, at);
            if (found < 0)
                unknown << pass;
            at = std::max(at, found + 1);
        }
        QCOMPARE(unknown, QStringList({"input", "expand-variadic-functions", "asm"}));
        QVERIFY(ours.size() > 150);
    }

    void show() {
        const QJsonValue function =
            runLanescope({"show", example("search-loop.ll"), "--step", "amdgpu-annotate-uniform", "--json"})
                .json()
                .value("functions")[0];
        const QJsonObject body = named(function["blocks"], "name", "body");
        QCOMPARE(body["role"], "original");
        QCOMPARE(body["successors"], QJsonArray({"shrink", "Flow"}));
        QCOMPARE(body["divergent_branch"], true);
        QCOMPARE(body["joins"], QJsonArray({"Flow"}));
        QCOMPARE(body["instructions"].toArray().first(),
                 QJsonObject({{"text", "%odd = trunc i32 %x to i1"}, {"divergent", true}}));
        QCOMPARE(named(function["blocks"], "name", "entry")["metadata"], QJsonArray({"amdgpu.uniform"}));
        QCOMPARE(named(function["blocks"], "name", "Flow")["role"], "flow");
        QCOMPARE(named(function["blocks"], "name", "Flow3")["divergent_exits"],
                 QJsonArray({"loop.exit.guard"}));
        QCOMPARE(named(function["blocks"], "name", "loop.exit.guard")["role"], "guard");
        const QJsonValue cycle = function["cycles"][0];
        QCOMPARE(cycle["entries"], QJsonArray({"header"}));
        QCOMPARE(cycle["depth"], 1);
        QCOMPARE(cycle["divergent_exit"], true);
        QCOMPARE(cycle["assumed_divergent"], false);

        const QString text = runLanescope({"show", example("wrong-mark.ll")}).out;
        QVERIFY(text.contains(
            "entry:  ; divergent branch; joins at done; DISAGREEMENT: marked !structurizecfg.uniform"));
    }

    void assemblyFromStandardInput() {
        const Outcome outcome = runLanescope({"show", "-", "--step", "asm", "-O1", "--mcpu", "gfx1100"},
                                             readFile(example("nested-loops.ll")));
        QCOMPARE(outcome.exitCode, 0);
        QCOMPARE(outcome.out,
                 runLlvm("llc", {"-O1", "-mcpu=gfx1100", example("nested-loops.ll"), "-o", "-"}).out);
    }

    void renderWritesEachFormatWithNoDisplay() {
        for (const auto& [name, start] : {std::pair("a.svg", "<?xml"),
                                          {"a.PNG", "\x89PNG"},
                                          {"a.pdf", "%PDF"},
                                          {"a.dot", "digraph"},
                                          {"a.json", "{"}}) {
            const Outcome outcome = runLanescope({"render", example("uniform-diamond.ll"), "--step",
                                                  "structurizecfg", "-o", scratchPath(name)});
            QCOMPARE(outcome.err, "");
            QCOMPARE(outcome.exitCode, 0);
            QVERIFY2(readFile(scratchPath(name)).startsWith(start), name);
        }
        const QJsonObject geometry = QJsonDocument::fromJson(readFile(scratchPath("a.json"))).object();
        QCOMPARE(geometry["format"], 1);
        QCOMPARE(geometry["before"]["blocks"].toArray().size(), 4);
        QCOMPARE(geometry["after"]["edges"].toArray().size(), 6);
        const QJsonObject entry = named(geometry["after"]["blocks"], "name", "entry");
        QCOMPARE(named(geometry["after"]["edges"], "from", "entry").value("points")[0][1].toDouble(),
                 entry["y"].toDouble() + entry["height"].toDouble());
    }

    void renderChoosesAndPinsSteps() {
        const auto stepsOf = [](const QStringList& options) {
            const QJsonObject report =
                runLanescope(
                    QStringList{"render", example("search-loop.ll"), "-o", scratchPath("b.svg"), "--json"}
                    << options)
                    .json();
            return report["before"].toString() + ' ' + report["after"].toString();
        };
        QCOMPARE(stepsOf({}), "unify-loop-exits structurizecfg");
        QCOMPARE(stepsOf({"--step", "asm", "--before", "input"}), "input asm");
        QCOMPARE(stepsOf({"--step", "fix-irreducible"}), "sink fix-irreducible");
        const QByteArray first = readFile(scratchPath("b.svg"));
        stepsOf({"--step", "fix-irreducible"});
        QCOMPARE(readFile(scratchPath("b.svg")), first);
    }

    void aFailedPassIsExitCodeOneAndKeepsTheSteps() {
        const QString passes = qt(crashingOptions().passes);
        const Outcome outcome =
            runLanescope({"steps", example("search-loop.ll"), "--passes", passes, "--json"});
        QCOMPARE(outcome.exitCode, 1);
        const QJsonObject document = outcome.json();
        QCOMPARE(document["failure"]["pass"], "trigger-crash-function");
        QCOMPARE(document["functions"][0]["steps"][1]["pass"], "sink");
        // A step before the crash is no failure.
        QCOMPARE(
            runLanescope({"show", example("search-loop.ll"), "--passes", passes, "--step", "sink"}).exitCode,
            0);

        const Options hanging = hangingOptions();
        const Outcome late = runLanescope({"steps", example("search-loop.ll"), "--passes", qt(hanging.passes),
                                           "--mllvm", qt(hanging.llvmOptions.front()), "--timeout", "1"});
        QCOMPARE(late.exitCode, 1);
        QVERIFY2(late.err.contains("The time limit of 1 s ran out."), qPrintable(late.err));
    }

    void whatPassesPrintDoesNotSpoilTheOutput() {
        const Outcome outcome =
            runLanescope({"steps", example("search-loop.ll"), "--passes", "print<uniformity>", "--json"});
        QCOMPARE(outcome.json()["format"], 1);
        QVERIFY(outcome.err.contains("CYCLES WITH DIVERGENT EXIT"));
    }

    void badUsage_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("message");
        const QString file = example("search-loop.ll");
        QTest::newRow("command") << QStringList{"stpes", file} << "unknown command 'stpes'";
        QTest::newRow("option") << QStringList{"steps", file, "--frob"} << "Unknown option 'frob'";
        QTest::newRow("no file") << QStringList{"show"} << "show needs a file";
        QTest::newRow("two files") << QStringList{"show", file, file} << "give one file";
        QTest::newRow("foreign option")
            << QStringList{"show", file, "-o", "x.svg"} << "show does not take -o";
        QTest::newRow("no output") << QStringList{"render", file} << "-o OUT.svg";
        QTest::newRow("format") << QStringList{"render", file, "-o", "x.gif"} << "cannot tell the format";
        QTest::newRow("timeout") << QStringList{"steps", file, "--timeout", "soon"} << "number of seconds";
        QTest::newRow("no display") << QStringList{file} << "no display";
    }
    void badUsage() {
        QFETCH(QStringList, arguments);
        QFETCH(QString, message);
        const Outcome outcome = runLanescope(arguments);
        QVERIFY2(outcome.err.contains(message), qPrintable(outcome.err));
        QCOMPARE(outcome.exitCode, 2);
    }
};

QTEST_GUILESS_MAIN(CommandsTest)
#include "commands_test.moc"
