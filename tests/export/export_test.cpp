#include "tests/support/inputs.h"
#include "tests/support/programs.h"
#include "tests/support/recorded.h"
#include "views/export/export.h"
#include "views/export/formats.h"

#include <QImage>
#include <QTest>
#include <QXmlStreamReader>

using namespace lanescope;
using namespace lanescope::test;
#include "tests/support/pixels.h"

namespace {

Picture pictureOf(const QString& path, const std::string& before, const std::string& after,
                  Detail detail = Detail::Names, const Options& options = {}) {
    const Recorded recorded(path, options);
    const FunctionTrace& function = recorded.function();
    return slideOf(recorded.trace(), function, {recorded.step(before), recorded.step(after)},
                   {.detail = detail}, Focus::Changes)
        .build();
}

/// Null if it is not well-formed XML.
std::optional<QStringList> textsOf(const QByteArray& svg) {
    QStringList texts;
    QXmlStreamReader reader(svg);
    while (!reader.atEnd())
        if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text")
            texts << reader.readElementText(QXmlStreamReader::IncludeChildElements);
    return reader.hasError() ? std::nullopt : std::optional(texts);
}

const QString markupName = "\"<b>a & \\22b\\22</b>\"";

} // namespace

class ExportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void namesThatLookLikeMarkupStayText() {
        const Picture picture =
            pictureOf(kernel("awkward-names.ll"), "input", "structurizecfg", Detail::Instructions);
        QVERIFY(textsOf(toSvg(picture)).value().contains(markupName));
        const Outcome dot = runProgram("dot", {"-Tsvg"}, toDot(picture));
        QCOMPARE(dot.err, "");
        QVERIFY(textsOf(dot.out).value().contains(markupName));
    }

    void thePictureSaysWhatItShows() {
        const QStringList texts =
            textsOf(toSvg(pictureOf(example("search-loop.ll"), "unify-loop-exits", "structurizecfg")))
                .value();
        for (const char* text : {"Before structurizecfg", "After structurizecfg", "divergent exit", "Flow",
                                 "Flow block", "Back edge"})
            QVERIFY2(texts.contains(text), text);
        QCOMPARE(texts.count("header"), 2);
        QCOMPARE(texts.filter("as unify-loop-exits left it").size(), 1);
        QVERIFY(!texts.contains("Assumed divergent")); // the legend lists only what is there
    }

    void eachHighlightChangesThePictureWhenSwitchedOff() {
        std::vector<Picture> pictures{
            pictureOf(example("irreducible.ll"), "input", "si-annotate-control-flow", Detail::Instructions),
            pictureOf(kernel("module-passes.ll"), "input", "structurizecfg"),
            pictureOf(example("wrong-mark.ll"), "input", "input")};
        const auto graphsOf = [](const Picture& picture) {
            const QByteArray svg = toSvg(picture);
            return svg.mid(svg.indexOf("<g "), svg.lastIndexOf("</g>") - svg.indexOf("<g "));
        };
        for (Picture& picture : pictures)
            picture.look.highlights.set(Highlight::Region);
        // A plain frame shows only on a cycle that has nothing stronger to say.
        pictures.push_back(pictureOf(kernel("loop-passes.ll"), "input", "input"));
        const Recorded outside(example("exit-ballot.ll"));
        const Recorded inside(example("exit-ballot.ll"), {.orderInside = {"found"}});
        const auto structurized = [](const Recorded& side) {
            return side.function().snapshotAfter(side.step("structurizecfg"));
        };
        pictures.push_back(
            {std::make_shared<Comparison>(Recipe{.snapshots = {structurized(outside), structurized(inside)},
                                                 .pairing = std::make_shared<BlockPairing>(pairBlocks(
                                                     {outside.at("input"), inside.at("input")}))})});
        for (const HighlightInfo& info : allHighlights())
            QVERIFY2(std::ranges::any_of(pictures,
                                         [&](const Picture& on) {
                                             Picture off = on;
                                             off.look.highlights.set(info.highlight, false);
                                             return graphsOf(on) != graphsOf(off);
                                         }),
                     info.name);
    }

    void aPngShowsTheFlowBlock() {
        Picture picture = pictureOf(example("uniform-diamond.ll"), "input", "structurizecfg");
        const QColor fill = wash(Theme::light().block, Theme::light().flow, 0.15);
        QCOMPARE(QImage::fromData(toPng(picture)).size(), (picture.size() * 2).toSize());
        QVERIFY(pixelsOf(QImage::fromData(toPng(picture)), fill) >
                4 * 64 * 28 / 3); // a third of the smallest block, at twice the size
        picture.look.highlights.set(Highlight::Flow, false);
        QCOMPARE(pixelsOf(QImage::fromData(toPng(picture)), fill), 0);
    }

    void aPdfHasTextThatCanBeFound() {
        const Outcome text = runProgram(
            "pdftotext",
            {writeScratch("out.pdf", toPdf(pictureOf(example("search-loop.ll"), "input", "structurizecfg"))),
             "-"});
        QCOMPARE(text.exitCode, 0);
        QVERIFY2(text.out.contains("loop.exit.guard") && text.out.contains("structurizecfg"), text.out);
    }

    // A limit on the size of files stands in for a full disk.
    void aWriteThatFailsKeepsTheOldFile() {
        const QString kept = writeScratch("kept.svg", "mine");
        const QString program = LANESCOPE_BIN "/lanescope";
        const Outcome outcome =
            runProgram("sh", {"-c", R"(trap '' XFSZ; ulimit -f 8; exec "$@")", "sh", program, "render",
                              example("uniform-diamond.ll"), "-o", kept});
        QVERIFY2(outcome.exitCode == 2 && outcome.err.contains("cannot write " + kept),
                 qPrintable(outcome.err));
        QCOMPARE(readFile(kept), "mine");
    }

    void graphvizReadsAVeryLongLine() {
        QByteArray cases;
        for (int index = 0; index < 900; ++index)
            cases += " i32 " + QByteArray::number(index) + ", label %end";
        const QString path = writeScratch("long.ll", "define void @f(i32 %x) {\nswitch i32 %x, label %end [" +
                                                         cases + "]\nend:\nret void\n}");
        QCOMPARE(runLanescope({"render", path, "--step", "input", "--detail", "instructions", "-o",
                               scratchPath("long.dot")})
                     .exitCode,
                 0);
        QCOMPARE(runProgram("dot", {"-Tcanon", scratchPath("long.dot")}).exitCode, 0);
    }

    void aFailedExportLeavesNothingBehind() {
        const Picture picture = pictureOf(example("uniform-diamond.ll"), "input", "input");
        QVERIFY(exportPicture(picture, scratchPath("absent/out.svg")).value().startsWith("cannot write"));
        const QString kept = writeScratch("notes.txt", "mine");
        QVERIFY(exportPicture(picture, kept).value().contains(".svg .png .pdf .dot"));
        QCOMPARE(readFile(kept), "mine");
    }
};

QTEST_MAIN(ExportTest)
#include "export_test.moc"
