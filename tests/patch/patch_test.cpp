// Patches, compiled into the engine from the command line.
#include "tests/support/inputs.h"
#include "tests/support/llvm_tree.h"
#include "tests/support/programs.h"

#include <QJsonArray>
#include <QTest>

using namespace lanescope::test;

namespace {

const LlvmTree& tree() {
    static const LlvmTree one("llvm project");
    return one;
}

QByteArray swappingDiff() {
    tree().replace(LlvmTree::pass, "swaps = false", "swaps = true");
    return tree().takeDiff();
}

/// On a diamond, with our pass.
Outcome runWith(const QString& command, const QByteArray& diff, const QStringList& more = {}) {
    QStringList words{command, example("divergent-diamond.ll"), "--passes=instnamer", "--llvm-source",
                      tree().root};
    if (!diff.isNull())
        words << "--patch" << writeScratch("change.diff", diff);
    return runLanescope(words + more);
}

/// "side kind pass" of the comparison's findings.
QString findingsIn(const Outcome& outcome) {
    QStringList words;
    for (const QJsonValue finding : outcome.json().value("results")[0]["findings"].toArray())
        words << finding["side"].toString() << finding["kind"].toString() << finding["pass"].toString();
    return words.isEmpty() ? outcome.err : words.join(' ');
}

QMap<QString, QDateTime> timesOfFiles() {
    QMap<QString, QDateTime> times;
    for (QDirIterator files(tree().root, QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot,
                            QDirIterator::Subdirectories);
         files.hasNext();) {
        const QFileInfo file = files.nextFileInfo();
        times[file.filePath()] = file.lastModified();
    }
    return times;
}

} // namespace

class PatchTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { qputenv("XDG_CACHE_HOME", scratchPath("cache").toUtf8()); }
    void cleanup() { tree().takeDiff(); }

    void theBaselineIsTheTreeWithoutThePatch() {
        const QByteArray diff = swappingDiff();
        const auto before = timesOfFiles();
        QCOMPARE(findingsIn(runWith("compare", diff, {"--json"})), "patched wrong-value instnamer");
        // LLVM's own pass would leave the block its name.
        QVERIFY(runWith("show", diff, {"--step=instnamer", "--unpatched"}).out.contains("\nours:"));
        QCOMPARE(runWith("check", diff, {"--unpatched"}).exitCode, 0);
        QCOMPARE(timesOfFiles(), before);
    }

    void aHuntFindsWhatOnlyThePatchBreaks() {
        const QStringList words{"hunt",
                                "--json",
                                "--count=40",
                                "--no-reduce",
                                "--passes=instnamer",
                                "--llvm-source",
                                tree().root,
                                "--patch",
                                writeScratch("hunted.diff", swappingDiff())};
        const QJsonObject patched = runLanescope(words + QStringList{"-o", scratchPath("patched")}).json();
        QCOMPARE(patched["faults"][0]["finding"]["pass"].toString(), "instnamer");
        QCOMPARE(patched["findings_in_baseline"].toInt(-1), 0);
    }

    void aDiffMayBeSavedInManyWays_data() {
        QTest::addColumn<QByteArray>("diff");
        const QByteArray plain = swappingDiff();
        QTest::newRow("CRLF") << QByteArray(plain).replace('\n', "\r\n");
        QTest::newRow("UTF-16") << QByteArray(
            QStringEncoder(QStringEncoder::Utf16, QStringEncoder::Flag::WriteBom)(QString(plain)));
        QTest::newRow("no prefixes") << QByteArray(plain).replace(" a/", " ").replace(" b/", " ");
        QTest::newRow("from the llvm folder") << QByteArray(plain).replace("/llvm/lib", "/lib");
        QTest::newRow("no last line end") << plain.chopped(1);
        QTest::newRow("blank lines trimmed") << QByteArray(plain).replace("\n \n", "\n\n");
        tree().replace(LlvmTree::pass, "swaps = false", "swaps = 1");
        tree().write("test/new.ll", "; a test\n");
        tree().write("../clang/lib/Sema/Sema.cpp", "not C++\n");
        tree().git({"add", "."});
        tree().git({"commit", "-m", "One"});
        tree().replace(LlvmTree::pass, "swaps = 1", "swaps = true");
        tree().git({"commit", "-am", "Two"});
        QTest::newRow("a series of mails") << tree().git({"format-patch", "--stdout", "-2"});
        tree().git({"reset", "--hard", "HEAD~2"});
    }
    void aDiffMayBeSavedInManyWays() {
        QFETCH(QByteArray, diff);
        QCOMPARE(findingsIn(runWith("compare", diff, {"--json"})), "patched wrong-value instnamer");
    }

    void withNoDiffTheUncommittedChangesCount() {
        const QByteArray diff = swappingDiff();
        QVERIFY(runWith("check", {}).err.contains("there is no change to the compiler"));
        tree().replace(LlvmTree::pass, "swaps = false", "swaps = true");
        const auto before = timesOfFiles();
        QCOMPARE(findingsIn(runWith("compare", {}, {"--json"})), "patched wrong-value instnamer");
        const Outcome applied = runWith("compare", diff, {"--json"});
        QCOMPARE(findingsIn(applied), "patched wrong-value instnamer");
        QVERIFY(applied.err.contains("has the patch already"));
        QCOMPARE(timesOfFiles(), before);
    }

    void aHeaderReachesAllThatIncludeIt() {
        tree().replace(LlvmTree::header, "ours", "renamed");
        const QByteArray diff = tree().takeDiff();
        for (const QString pass : {"instnamer", "count-visits"}) {
            const Outcome outcome = runWith("show", diff, {"--passes=" + pass, "--step=" + pass});
            QVERIFY2(outcome.out.contains("\nrenamed:"), qPrintable(outcome.err));
        }
    }

    void assertionsAndDebugOutputAreOn() {
        const QByteArray diff = swappingDiff();
        QVERIFY(runWith("steps", diff, {"--mllvm=-debug-only=ours"}).err.contains("our pass sees "));
        QVERIFY(!runWith("steps", diff).err.contains("our pass sees "));
        const Outcome outcome = runLanescope(
            {"check", writeScratch("f.ll", "define void @forbidden() {\nret void\n}"), "--passes=instnamer",
             "--llvm-source", tree().root, "--patch", scratchPath("change.diff")});
        QVERIFY2(outcome.out.contains("instnamer [crash]") && outcome.out.contains("our assertion"),
                 outcome.out);
    }

    void codeThatCannotHaveAssertionsRunsWithout() {
        tree().replace(LlvmTree::pass, "swaps = false;",
                       "swaps = true;\n#ifndef NDEBUG\nint absent();\nint x = absent();\n#endif");
        const Outcome outcome = runWith("check", tree().takeDiff());
        QVERIFY2(outcome.exitCode == 1 && outcome.err.contains("are off in InstructionNamer.cpp"),
                 qPrintable(outcome.err));
    }

    void whatCannotBeCompiledInIsRefusedWhole_data() {
        QTest::addColumn<QByteArray>("diff");
        QTest::addColumn<QString>("message");
        // Each comes with a change that could be taken.
        const auto row = [](const char* name, const char* path, const QByteArray& content,
                            const char* message) {
            tree().replace(LlvmTree::pass, "swaps = false", "swaps = true");
            tree().write(path, content);
            QTest::newRow(name) << tree().takeDiff() << message;
        };
        row("TableGen", "lib/Target/AMDGPU/VOPInstructions.td", "def X;\n",
            "VOPInstructions.td cannot be taken without building LLVM");
        row("a class's layout", "include/llvm/IR/Value.h", "\n", "relies on the layout of its classes");
        row("a compile error", "lib/Analysis/New.cpp", "\nint x = y;\n",
            "New.cpp:2:9: error: use of undeclared identifier 'y'");
        row("a symbol goes missing", "lib/Transforms/Scalar/Sink.cpp",
            "namespace llvm { int createSinkingPass() { return 0; } }\n", "that they no longer define");
        const QByteArray good = swappingDiff();
        QTest::newRow("a hunk") << QByteArray(good).replace("using namespace llvm", "using namespace other")
                                << "InstructionNamer.cpp: Hunk #1 FAILED at 6";
        QTest::newRow("cut short") << good.first(good.indexOf("+constexpr")) << "does not apply";
        QTest::newRow("a hunk that is miscounted") << good + "+int more;\n"
                                                   << "more lines than its header counts";
        QTest::newRow("another file")
            << QByteArray(good).replace("Namer.cpp", "Other.cpp") << "the tree has no such file";
        QTest::newRow("only tests") << QByteArray(good).replace("/lib/", "/test/")
                                    << "changes nothing that AMDGPU's compiler is made of";
        QTest::newRow("a way out of the tree")
            << QByteArray(good).replace("a/llvm/lib/", "lib/../../").replace("b/llvm/lib/", "lib/../../")
            << "changes nothing";
        QTest::newRow("no diff") << QByteArray("<html>") << "is not a unified diff";
        tree().git({"rm", QString("llvm/") + LlvmTree::pass});
        QTest::newRow("a deleted file") << tree().takeDiff() << "would still hold the file";
    }
    void whatCannotBeCompiledInIsRefusedWhole() {
        QFETCH(QByteArray, diff);
        QFETCH(QString, message);
        const Outcome outcome = runWith("check", diff);
        QVERIFY2(outcome.exitCode == 2 && outcome.out.isEmpty() && outcome.err.contains(message),
                 qPrintable(outcome.err));
    }

    void privateHeadersHaveToBeOfTheSameRelease() {
        const LlvmTree older("older", "19.1.7");
        older.replace(LlvmTree::pass, "swaps = false", "swaps = true");
        const Outcome outcome =
            runLanescope({"check", example("divergent-diamond.ll"), "--llvm-source", older.root});
        QVERIFY2(outcome.exitCode == 2 &&
                     outcome.err.contains("'lanescope build-engine 19' and add --llvm 19"),
                 qPrintable(outcome.err));
    }

    void anOpenedFileStartsNoPatch() {
        tree().write("lib/Analysis/New.cpp", "#error it was compiled\n");
        const QByteArray options = "--llvm-source='" + tree().root.toUtf8() + "'";
        const QString path = writeScratch("k.ll", "; RUN: llc -mtriple=amdgcn " + options +
                                                      " < %s\n; RUN: lanescope check %s " + options + '\n' +
                                                      readFile(example("uniform-diamond.ll")));
        for (const char* line : {"1", "2"})
            QVERIFY(!runLanescope({"check", path, "--run", line}).err.contains("it was compiled"));
        QVERIFY(runLanescope({"check", path, "--llvm-source", tree().root}).err.contains("it was compiled"));
    }

    void aReductionKeepsThePatch() {
        const QString reduced = scratchPath("reduced.ll");
        const Outcome outcome = runWith("reduce", swappingDiff(), {"-o", reduced});
        QVERIFY2(readFile(reduced).contains("instnamer [wrong-value]"), qPrintable(outcome.err));
    }
};

QTEST_GUILESS_MAIN(PatchTest)
#include "patch_test.moc"
