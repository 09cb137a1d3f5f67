// The review that is pasted into a pull request.
#include "tests/support/inputs.h"
#include "tests/support/programs.h"
#include "tests/support/troubles.h"

#include <QTest>

using namespace lanescope::test;

namespace {

QString reviewOf(const QStringList& arguments) {
    const QString path = scratchPath("review.md");
    QFile::remove(path);
    runLanescope(QStringList{"compare", "-o", path} + arguments);
    return readFile(path);
}

} // namespace

class MarkdownTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void whatBrokeIsNotWhatWasFixed() {
        const QString broke = reviewOf({faultyKernel(), "--patched", faultyBuild()});
        QVERIFY2(broke.startsWith("## Of 1 function: 1 broken, 0 fixed") && broke.contains("### Broke\n") &&
                     !broke.contains("### Fixed"),
                 qPrintable(broke));
        const QString fixed = reviewOf({faultyKernel(), "--baseline", faultyBuild()});
        QVERIFY(fixed.startsWith("## Of 1 function: 0 broken, 1 fixed") &&
                fixed.contains("had the finding `hang` at `sink`") && !fixed.contains("### Broke"));
        QVERIFY(!fixed.contains(scratchPath("")) && !fixed.contains(LANESCOPE_SOURCE));
    }

    void totalsAndGroupsFollowTheFunctions() {
        // Each uniform diamond gets one Flow block unless the structurizer skips it. The other keeps its own.
        const QString folder =
            folderOf("some", {example("uniform-diamond.ll"), example("divergent-diamond.ll")});
        writeScratch("some/twin.ll", readFile(example("uniform-diamond.ll")));
        writeScratch("some/bad.ll", "define");
        const QString review = reviewOf({folder, "--patched-options=--skip-uniform-regions"});
        QVERIFY2(review.startsWith("## Of 3 functions: 0 broken, 0 fixed, 2 otherwise changed; 0 not "
                                   "compared in full; 1 file refused"),
                 qPrintable(review));
        QVERIFY(review.contains("| Flow blocks | 3 | 1 | -2 | 2 | 0 |"));
        QVERIFY(review.contains("First at <code>structurizecfg</code>: 2 functions"));
        QCOMPARE(review.count("```mermaid"), 1);
        QVERIFY(review.contains(R"((["Flow"]):::own)"));
        QVERIFY(review.section("### Not compared in full", 1).contains("bad.ll"));
    }

    void whatCouldNotBeRunIsInTheHeadline() {
        const QString path =
            writeScratch("clock.ll", "define i64 @f(i64 %a) {\n%t = call i64 @llvm.amdgcn.s.memtime()\n%r = "
                                     "add i64 %t, %a\nret i64 %r\n}");
        const QString review = reviewOf({path, "--patched-options=-O0"});
        QVERIFY2(review.section('\n', 0, 0).endsWith("; 1 not compared in full"), qPrintable(review));
    }

    void namesThatLookLikeMarkupStayText() {
        const QByteArray name = "```<img src=x>[a](b) @all";
        QByteArray text = readFile(example("exit-ballot.ll"));
        text.replace("%found", "%\"" + name + '"')
            .replace("\nfound:", "\n\"" + name + "\":")
            .replace("@exit_ballot", "@\"`<b>k\"");
        const QString review =
            reviewOf({writeScratch("k.ll", text), "--order-inside-loop", name, "--arg=n=4"});
        QVERIFY2(review.contains("### Broke") && review.contains("#60;img src#61;x#62;"), qPrintable(review));
        const QString outsideCode = QString(review).remove(
            QRegularExpression("(`+).*?[^`]\\1(?!`)", QRegularExpression::DotMatchesEverythingOption));
        for (const char* markup : {"<img", "<b>", "[a]", "@all", "`"})
            QVERIFY2(!outsideCode.contains(markup), qPrintable(outsideCode));
    }
};

QTEST_GUILESS_MAIN(MarkdownTest)
#include "markdown_test.moc"
