// The web page, in headless Chromium, and the slides.
#include "tests/compare/browser.h"
#include "tests/support/inputs.h"
#include "tests/support/programs.h"
#include "tests/support/troubles.h"

#include <QTest>

using namespace lanescope::test;

namespace {

const QString shownStep = "one('section').dataset.step";
const QString zoom = "one('.scale').value";

QString pageOf(const QString& name, const QStringList& arguments) {
    const QString page = scratchPath(name + ".html");
    if (!QFileInfo::exists(page))
        runLanescope(arguments + QStringList{"-o", page});
    return page;
}

/// The pass `sink` makes a phi of the loop stale.
QString faultyPage() {
    return pageOf("faulty", {"render", faultyKernel(), "--llvm", faultyBuild()});
}

QString folderPage() {
    return pageOf("folder",
                  {"compare", faultyKernel(), "--patched", faultyBuild(), example("divergent-diamond.ll"),
                   example("uniform-diamond.ll"), "--baseline", "19"});
}

QString blockNamed(const QString& name) {
    return "[data-side=after] [data-name='" + name + "']";
}

bool isNear(QPointF one, QPointF other) {
    return (one - other).manhattanLength() < 10; // the pointer lies on a whole pixel
}

} // namespace

class ReportTest : public QObject {
    Q_OBJECT

    Browser browser_;

    bool shows(const QString& step) {
        return browser_.await(shownStep + " === '" + step + "' && one('.frame svg')");
    }
    bool isInFrame(const QString& selector) {
        const QPointF centre = browser_.centreOf(selector);
        return browser_.valueOf(QString("document.elementFromPoint(%1, %2)?.matches('.block')")
                                    .arg(centre.x())
                                    .arg(centre.y())) == "true";
    }

private Q_SLOTS:
    void theAddressKeepsThePlace() {
        QVERIFY(!readFile(faultyPage()).contains(" src=") && !readFile(faultyPage()).contains("<link"));
        browser_.open(faultyPage());
        QVERIFY(shows("sink"));
        browser_.click("nav [href$=structurizecfg]");
        QVERIFY(shows("structurizecfg"));
        QCOMPARE(browser_.valueOf("[location.hash, all('.diff ins').length > 0, one('section "
                                  ".command').innerText.includes('-after=structurizecfg')]"),
                 "#chapter0/structurizecfg,true,true");
        browser_.valueOf("history.back()");
        QVERIFY(shows("sink"));
        browser_.open(faultyPage(), "#chapter0/asm");
        QVERIFY(shows("asm"));
    }

    void arrowKeysStepAtOnce() {
        browser_.open(faultyPage());
        const QString next = browser_.valueOf("one('section').nextElementSibling.dataset.step");
        browser_.press("ArrowRight");
        QVERIFY(shows(next));
        browser_.press("ArrowUp");
        QVERIFY(shows("sink"));
    }

    void zoomStaysAtThePointerAndThroughSteps() {
        browser_.open(faultyPage());
        const QPointF loop = browser_.centreOf(blockNamed("loop"));
        QCOMPARE(browser_.valueOf("all('.card').length"), "0");
        browser_.zoomAt(loop, -800);
        QVERIFY(browser_.await("all('.card').some((card) => card.innerText.includes('phi i32'))"));
        QVERIFY(isNear(browser_.centreOf(blockNamed("loop")), loop));
        browser_.drag(loop, loop + QPointF(-30, 20));
        QVERIFY(isNear(browser_.centreOf(blockNamed("loop")), loop + QPointF(-30, 20)));
        const QString zoomed = browser_.valueOf(zoom);
        browser_.press("ArrowRight");
        QVERIFY(browser_.await(shownStep + " !== 'sink'"));
        QCOMPARE(browser_.valueOf(zoom), zoomed);
        QVERIFY(isInFrame(blockNamed("loop")));
        browser_.click("[aria-label=Fit]");
        const int fitted = browser_.valueOf(zoom).chopped(1).toInt();
        browser_.click("[aria-label='Zoom in']");
        QVERIFY(fitted <= 100 && qAbs(browser_.valueOf(zoom).chopped(1).toInt() - 1.4 * fitted) < 2);
    }

    void aClickAndASearchShowTheCode() {
        browser_.open(faultyPage());
        browser_.click(blockNamed("loop"));
        QCOMPARE(browser_.valueOf("[one('.code ins').innerText.includes('[ %rest, %loop ]'), "
                                  "one('.code').innerText.includes('ret ')]"),
                 "true,false");
        browser_.click("input");
        for (const QChar key : QString("ret void"))
            browser_.press(key);
        QCOMPARE(browser_.valueOf("[one('.matches').value, one('.code').innerText.includes('ret void')]"),
                 "1 of 2,true");
        browser_.press("Enter");
        QCOMPARE(browser_.valueOf("[one('.matches').value, one('.selected').parentNode.dataset.side]"),
                 "2 of 2,before");
    }

    void theFindingIsMarkedAndItsCommandRuns() {
        browser_.open(faultyPage());
        QCOMPARE(
            browser_.valueOf(
                "[one('.finding strong').innerText, all('nav mark').map((each) => each.closest('a').hash), "
                "one('rect.fault').dataset.name, all('polyline.fault').length]"),
            "sink · hang,#chapter0/sink,loop,1");
        browser_.click(".finding button");
        QVERIFY(browser_.await("one('.finding button').innerText === 'Copied'"));
        const QString command = browser_.valueOf("navigator.clipboard.readText()");
        QVERIFY2(command.startsWith("lanescope check halving.ll ") &&
                     command.contains("--llvm faulty --seed"),
                 qPrintable(command));
        QFile::copy(faultyKernel(), scratchPath("halving.ll"));
        QVERIFY(runProgram("sh", {"-c", "cd \"$0\" && " LANESCOPE_BIN "/" + command, scratchPath("")})
                    .out.contains("sink [hang]"));
        for (const QString& page : {faultyPage(), folderPage()})
            QVERIFY(!readFile(page).contains(LANESCOPE_SOURCE) &&
                    !readFile(page).contains(scratchPath("").toUtf8()));
    }

    void namesThatLookLikeMarkupStayText() {
        const QByteArray name =
            "</svg></pre><script>window.broken=1</script><img src=x onerror='window.broken=1'>&lt;";
        QByteArray text = readFile(example("exit-ballot.ll"));
        text.replace("%found", "%\"" + name + '"')
            .replace("\nfound:", "\n\"" + name + "\":")
            .replace("@exit_ballot", "@\"<b id=bold>k\"");
        const QString path = writeScratch("<i id=slanted>.ll", text);
        for (const QString command : {"render", "compare"}) {
            browser_.open(pageOf(command, {command, path, "--order-inside-loop", name, "--arg", "n=4"}));
            browser_.click("rect.fault");
            QCOMPARE(
                browser_.valueOf("[window.broken, all('img, #bold, #slanted').length, all('script').length, "
                                 "...['.finding p', '.code'].map((each) => "
                                 "one(each).innerText.includes('</pre><script>window.broken=1')), "
                                 "all('.lanes').length, all('.lanes')[1].querySelectorAll('b').length]"),
                ",0,1,true,true,5,16");
        }
    }

    void theTableSortsByWhatItSays() {
        browser_.open(folderPage());
        const QString first = "one('tbody td').innerText.split('.')[0]";
        QCOMPARE(browser_.valueOf(
                     '[' + first +
                     ", one('tbody a').hash, one('ul').innerText.includes('graphs, uniformity by LLVM 19'), "
                     "all('.command').pop().innerText.includes('--baseline 19')]"),
                 "halving,#chapter0,true,true");
        browser_.click("th");
        QCOMPARE(browser_.valueOf(first), "divergent-diamond");
        browser_.click("th");
        QCOMPARE(browser_.valueOf(first), "uniform-diamond");
        browser_.click("th:nth-child(7)");
        QList<int> instructions;
        for (const QString& cell :
             browser_.valueOf("all('td:nth-child(7)').map((each) => each.innerText)").split(','))
            instructions << cell.section(' ', -1).toInt();
        QVERIFY(std::ranges::is_sorted(instructions, std::greater()) &&
                instructions.front() > instructions.back());
        QCOMPARE(browser_.valueOf("[one('[aria-sort]').innerText, one('select').selectedOptions[0].text]"),
                 "Instructions,the patched side's value");
    }

    void eachPassThatIsNamedFirstCanBeOpened() {

        browser_.open(pageOf("named", {"compare", example("search-loop.ll"), example("irreducible.ll"),
                                       "--patched-options=-O0"}));
        QCOMPARE(browser_.valueOf("all('article').map((each) => [each.innerText.match(/first (?:differs )?at "
                                  "([^\\s;]+)|at (\\S+), text alone/g) ?? []].flat()"
                                  ".map((words) => words.match(/at ([^\\s,]+)/)[1]).concat('asm')"
                                  ".every((step) => each.querySelector(`[data-step='${step}']`)))"),
                 "true,true");
    }

    void itIsDarkNarrowAndPrintable() {
        browser_.open(faultyPage());
        const QString background = "getComputedStyle(document.body).backgroundColor";
        QCOMPARE(browser_.valueOf(background), "rgb(255, 255, 255)");
        browser_.send(
            "Emulation.setEmulatedMedia",
            {{"features", QJsonArray{QJsonObject{{"name", "prefers-color-scheme"}, {"value", "dark"}}}}});
        QCOMPARE(
            browser_.valueOf('[' + background + ", getComputedStyle(one('svg')).filter.includes('invert')]"),
            "rgb(20, 23, 28),true");
        browser_.resize(380, 700);
        QVERIFY(
            browser_.await("one('.frame').clientWidth > 330 && document.documentElement.scrollWidth <= 380"));

        // Zoomed in on one block, the print still has both graphs' first and last.
        browser_.zoomAt(browser_.centreOf(".frame"), -1200);
        QVERIFY(browser_.await("parseInt(" + zoom + ") > 300"));
        const QString pdf = writeScratch(
            "printed.pdf",
            QByteArray::fromBase64(browser_.send("Page.printToPDF").value("data").toString().toUtf8()));
        const QByteArray printed = runProgram("pdftotext", {pdf, "-"}).out;
        QVERIFY2(printed.contains("Before") && printed.contains("After") && printed.count("entry") >= 2,
                 printed);
    }

    void aLargeFunctionOpensOnItsChangesAndHasAllItsAssembly() {
        const QString path = generated({.blocks = 400});
        const QString page = pageOf("large", {"render", path, "--step=structurizecfg"});
        QVERIFY2(QFileInfo(page).size() < 3'000'000, qPrintable(QString::number(QFileInfo(page).size())));
        browser_.open(page);
        QVERIFY(isInFrame("[data-side=after] .changed"));
        browser_.open(page, "#chapter0/asm");
        const qsizetype expected =
            runLlvm("llc", {"-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx90a", path, "-o", "-"})
                .out.count("\n\tv_");
        QVERIFY(browser_.valueOf("all('.diff p').length").toInt() > 2 * 1500 && expected > 0);
        QCOMPARE(browser_.valueOf("all('.diff > p').filter((row) => /^\\s*v_/.test(row.textContent)).length")
                     .toInt(),
                 expected);
        // Other steps fold what they left alone.
        browser_.open(page, "#chapter0/amdgpu-lower-kernel-arguments");
        QVERIFY(browser_.await("one('svg').textContent.includes('unchanged: ')"));
        // One that changes most blocks is an overview.
        browser_.open(page, "#chapter0/si-annotate-control-flow");
        QVERIFY(browser_.await(
            "/\\d+ blocks/.test(one('svg').textContent) && !one('svg').textContent.includes('unchanged: ')"));
    }

    void withoutTheScriptTheFirstGraphStillShows() {
        const QByteArray html = readFile(faultyPage());
        const qsizetype first = html.indexOf("class='step first");
        QVERIFY(html.sliced(first, html.indexOf("</section>", first) - first).contains(">loop</text>"));
    }

    void slidesHaveAPageForEachChange() {
        const QString path = example("temporal-counter.ll");
        const QString slides = scratchPath("slides.pdf");
        QCOMPARE(runLanescope({"render", path, "--all-steps", "-o", slides}).exitCode, 0);
        const QStringList pages =
            QString(runProgram("pdftotext", {slides, "-"}).out).split('\f', Qt::SkipEmptyParts);
        const QStringList steps = QString(runLanescope({"steps", path, "--only-changed"}).out)
                                      .trimmed()
                                      .split('\n')
                                      .filter(QRegularExpression("^ +\\d+  "));
        QCOMPARE(pages.size(), steps.size());
        QCOMPARE(runProgram("pdfinfo", {"-l", "999", slides}).out.count("960 x 540 pts"), pages.size());
        for (qsizetype page = 0; page < pages.size(); ++page)
            QVERIFY2(QString(pages[page]).remove('\n').contains(steps[page].simplified().section(' ', 2, 2)),
                     qPrintable(steps[page]));

        // Of this diamond's IR passes, only the structurizer adds a block.
        runLanescope({"render", example("uniform-diamond.ll"), "--passes", "sink,instnamer,structurizecfg",
                      "--all-steps", "--graph-changes", "-o", slides});
        QCOMPARE(runProgram("pdftotext", {slides, "-"}).out.count('\f'), 2);
    }
};

QTEST_GUILESS_MAIN(ReportTest)
#include "report_test.moc"
