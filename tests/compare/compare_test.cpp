// compare and --order-inside-loop, as users type them.
#include "core/client/diff/alignment.h"
#include "tests/support/inputs.h"
#include "tests/support/programs.h"
#include "tests/support/recorded.h"
#include "tests/support/troubles.h"

#include <QJsonArray>
#include <QTest>

using namespace lanescope;
using namespace lanescope::test;

namespace {

QJsonValue compared(const QStringList& arguments, int exitCode) {
    const Outcome outcome = runLanescope(QStringList{"compare", "--json"} + arguments);
    if (outcome.exitCode != exitCode)
        qFatal("exit code %d: %s", outcome.exitCode, qPrintable(outcome.err));
    return outcome.json().value("results")[0];
}

} // namespace

class CompareTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    // With n = 4, lane t leaves in iteration t mod 4: outside the loop all meet, and inside it every fourth.
    void aBallotThatMovedIntoALoop() {
        const QString ballot = example("exit-ballot.ll");
        const QJsonValue files = compared({ballot, kernel("cases/exit-ballot-inside.ll"), "--arg", "n=4"}, 1);
        const QJsonValue whatIf = compared({ballot, "--order-inside-loop", "found", "--arg", "n=4"}, 1);
        const QJsonValue check =
            runLanescope({"check", ballot, "--order-inside-loop", "found", "--arg", "n=4", "--json"})
                .json()
                .value("results")[0];
        for (const QJsonValue& result : {files, whatIf, check}) {
            const QJsonValue finding = result["findings"][0];
            QCOMPARE(finding["kind"], "lane-set");
            QCOMPARE(finding["block"], "found");
            QVERIFY(finding["message"].toString().contains(
                "once with 64 lanes and now runs 4 times with 16 lanes each"));
            QCOMPARE(finding["lanes_before"].toArray(), QJsonArray{"0-63"});
            QCOMPARE(finding["lanes_after"].toArray().size(), 4);
        }
        for (const QJsonValue& result : {files, whatIf})
            QCOMPARE(result["moves"].toArray(),
                     QJsonArray{QJsonObject(
                         {{"block", "found"}, {"move", "entered-cycle"}, {"convergent_hazard", true}})});
    }

    void withoutTheBallotItIsOnlyAMove() {
        const QString path = writeScratch(
            "plain.ll", readFile(example("exit-ballot.ll"))
                            .replace("call i64 @llvm.amdgcn.ballot.i64(i1 true)", "zext i32 %i to i64"));
        const QJsonValue result = compared({path, "--order-inside-loop", "found", "--arg", "n=4"}, 1);
        QCOMPARE(result["verdict"], "clean");
        QCOMPARE(result["difference"], "cycle");
        QCOMPARE(result["moves"][0]["convergent_hazard"], false);
        compared({path, "--order-inside-loop", "found", "--fail-on", "behaviour"}, 0);
    }

    void twoBlocksMoveTogether() {
        const QString path = writeScratch(
            "two.ll", "declare void @say(i32)\ndefine void @f(i1 %p, i1 %q, i32 %n) {\n  br label %1\n"
                      "1:\n  %i = phi i32 [ 0, %0 ], [ %j, %5 ]\n  br i1 %p, label %2, label %3\n2:\n  call "
                      "void @say(i32 1)\n  br label %6\n"
                      "3:\n  br i1 %q, label %4, label %5\n4:\n  call void @say(i32 2)\n  ret void\n"
                      "5:\n  %j = add i32 %i, 1\n  %c = icmp ult i32 %j, %n\n  br i1 %c, label %1, label "
                      "%6\n6:\n  call void @say(i32 3)\n  ret void\n}\n");
        for (const QStringList& pipeline : {QStringList(), {"--passes", "unify-loop-exits,structurizecfg"}}) {
            const QJsonValue result = compared(
                QStringList{path, "--order-inside-loop", "2", "--order-inside-loop", "4"} + pipeline, 1);
            QCOMPARE(result["moves"][0]["move"], "entered-cycle");
            QCOMPARE(result["moves"][1]["move"], "entered-cycle");
            QCOMPARE(result["findings"].toArray().size(), 0);
        }
    }

    void anImpossibleMoveGetsItsReason() {
        for (const auto& [block, reason] : {std::pair("latch", "inside its loop already"),
                                            {"entry", "no loop exits to it"},
                                            {"done", "also reached from outside"},
                                            {"fuond", "did you mean 'found'"}}) {
            const Outcome outcome =
                runLanescope({"steps", example("exit-ballot.ll"), "--order-inside-loop", block});
            QVERIFY2(outcome.err.contains(reason), qPrintable(outcome.err));
            QCOMPARE(outcome.exitCode, 2);
        }
    }

    void twoBuildsPartAtTheFaultyPass() {
        const QJsonValue result =
            compared({faultyKernel(), "--baseline", "22", "--patched", faultyBuild()}, 1);
        QCOMPARE(result["first_difference"], "sink");
        QCOMPARE(result["findings"][0]["side"], "patched");
        QCOMPARE(compared({faultyKernel(), "--baseline", faultyBuild()}, 1)["findings"][0]["side"],
                 "baseline");
    }

    void metricsAreThoseOfLlc() {
        const QString path = example("nested-loops.ll");
        const QJsonValue metrics =
            compared({path, "--baseline", "19", "--patched-options=-O0", "--summary"}, 1)["figures"];
        for (const auto& [side, llc, level] :
             {std::tuple("baseline", "llc-19", "-O2"), {"patched", "llc-22", "-O0"}}) {
            const Outcome peer =
                runProgram(llc, {"-mcpu=gfx90a", level, "-print-isel-input", path, "-o", "-"});
            const auto number = [&](const char* label) {
                return QRegularExpression(label + QString(": (\\d+)")).match(peer.out).captured(1).toInt();
            };
            QCOMPARE(metrics[side]["sgprs"].toInt(-1), number("NumSgprs"));
            QCOMPARE(metrics[side]["vgprs"].toInt(-1), number("; NumVgprs"));
            QCOMPARE(metrics[side]["occupancy"].toInt(-1), number("Occupancy"));
            QCOMPARE(metrics[side]["phis"].toInt(-1), peer.err.count(" = phi "));
            QCOMPARE(metrics[side]["blocks"].toInt(-1), peer.err.count(QRegularExpression("\n[\\w.]+:")));
            QCOMPARE(metrics[side]["flow_blocks"].toInt(-1), peer.err.count("\nFlow"));
            QCOMPARE(metrics[side]["instructions"].toInt(-1),
                     QString(peer.out).section(".Lfunc_end", 0, 0).count(QRegularExpression("\n\t[a-z]")));
            QVERIFY(metrics[side]["lane_utilisation"].toInt() > 0 && metrics[side]["live_outs"].toInt() > 0);
        }
    }

    void aBuildDoesNotDifferFromItself() {
        QStringList paths{example(""), kernel("cases")};
        if (QDir(LANESCOPE_CORPUS).exists())
            for (const QFileInfo& file : QDir(LANESCOPE_CORPUS).entryInfoList(QDir::Files))
                paths << file.filePath();
        const Outcome outcome = runLanescope(QStringList{"compare", "--baseline", "22", "--json"} + paths);
        QCOMPARE(outcome.exitCode, 0);
        for (const QJsonValue result : outcome.json().value("results").toArray())
            QCOMPARE(result["difference"], "none");
        QCOMPARE(compared({example("nested-loops.ll"), "--baseline", "19", "--patched", "19"}, 0)["steps"]
                     .toArray()
                     .size(),
                 0);
    }

    void aFolderComesWorstFirstAndFetchesOnlyWhatDiffers() {
        const QString same = writeScratch("a-same.ll", "define amdgpu_kernel void @k() {\n  ret void\n}\n");
        const QString baseline =
            folderOf("old", {same, example("exit-ballot.ll"), example("divergent-diamond.ll")});
        const QString patched = folderOf("new", {same});
        writeScratch("new/exit-ballot.ll", readFile(kernel("cases/exit-ballot-inside.ll")));
        writeScratch(
            "new/divergent-diamond.ll",
            readFile(example("divergent-diamond.ll")).replace("  ret void", "  fence seq_cst\n  ret void"));
        const QJsonArray results = runLanescope({"compare", baseline, patched, "--json", "--arg", "n=4"})
                                       .json()
                                       .value("results")
                                       .toArray();
        QStringList found;
        for (const QJsonValue result : results)
            found << QFileInfo(result["file"].toString()).baseName() + ' ' + result["difference"].toString() +
                         (result["steps"].isArray() ? " steps" : "");
        QCOMPARE(found,
                 QStringList({"exit-ballot behaviour steps", "divergent-diamond text steps", "a-same none"}));
    }

    void renamedBlocksAreStillMatched() {
        for (std::uint32_t seed = 1; seed <= 4; ++seed) {
            const QString path = generated({.blocks = 40, .shape = allShapes[seed - 1], .seed = seed});
            const Snapshot original =
                Recorded(path, {.passes = "lower-switch,fix-irreducible,unify-loop-exits,structurizecfg"})
                    .at("structurizecfg");
            // The same graph with its blocks in reverse order, other identities, and other names.
            Snapshot shuffled = original;
            std::reverse(shuffled.blocks.begin() + 1, shuffled.blocks.end());
            const int count = static_cast<int>(shuffled.blocks.size());
            for (int number = 0; Block& block : shuffled.blocks) {
                block.name = (block.role == Role::Flow ? "Flow" : "") + std::to_string(++number);
                block.id = static_cast<BlockId>(1000 + number);
                for (Successor& successor : block.successors)
                    successor.block = (count - successor.block) % count;
            }
            QCOMPARE(similarityOf({original, shuffled}, {}), Similarity::TextDiffers);
        }
    }

    void aCrashInMirSpoilsOnlyItsOwnFunction() {
        // Instruction selection has no pattern for the second function's intrinsic.
        const QString module =
            writeScratch("three.ll", "define amdgpu_kernel void @first() {\n ret void\n}\n" +
                                         readFile(unselectableKernel()) +
                                         "\ndefine amdgpu_kernel void @last() {\n ret void\n}\n");
        const QString path = writeScratch(
            "three.mir", runLlvm("llc", {"-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx90a", "-global-isel",
                                         "-stop-before=instruction-select", module, "-o", "-"})
                             .out);
        QStringList blamed;
        const QJsonArray results =
            runLanescope({"compare", path, "--baseline-options=--passes=machineverifier",
                          "--patched-options=--passes=instruction-select", "--json"})
                .json()
                .value("results")
                .toArray();
        for (const QJsonValue result : results)
            if (!result["findings"].toArray().isEmpty())
                blamed << result["function"].toString();
        QCOMPARE(results.size(), 3);
        QCOMPARE(blamed, QStringList("k"));
    }

    void exitCodesSuitScripts() {
        const QString loop = example("search-loop.ll");
        QCOMPARE(runLanescope({"compare", loop, loop + "x"}).exitCode, 2);
        QCOMPARE(runLanescope({"compare", loop}).exitCode, 2);
        QCOMPARE(runLanescope({"compare", loop, "--patched", "97", "--bisect"}).exitCode, 125);
        QCOMPARE(runLanescope({"compare", loop, "--patched-options", "--nonsense"}).exitCode, 2);
        QCOMPARE(
            runLanescope({"compare", loop, "--patched-options", "--mcpu gfx900", "--fail-on", "behaviour"})
                .exitCode,
            0);
        QCOMPARE(runLanescope({"compare", loop, "--patched-options", "--mcpu gfx900"}).exitCode, 1);
    }
};

QTEST_GUILESS_MAIN(CompareTest)
#include "compare_test.moc"
