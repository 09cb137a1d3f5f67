// The web page, in headless Chromium, and the slides.
#include "tests/support/inputs.h"
#include "tests/support/programs.h"
#include "tests/support/troubles.h"

#include <QTest>

using namespace lanescope::test;

namespace {

/// Runs the script's statements in the page, and gives what they `say`.
QStringList saidIn(const QString& page, const QByteArray& script) {
    const QString probe = writeScratch(
        "probe.html", readFile(page) +
                          "<script>const said = []; const say = (...words) => said.push(words.join(' '));"
                          "const one = (what) => document.querySelector(what); const all = (what) => "
                          "[...document.querySelectorAll(what)];"
                          "const shown = () => one('section:not([hidden])');" +
                          script + ";document.title = 'SAID ' + said.join('|')</script>");
    const Outcome browser =
        runProgram("chromium", {"--headless", "--no-sandbox", "--disable-gpu",
                                "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND",
                                "--window-size=1100,500", "--user-data-dir=" + scratchPath("browser"),
                                "--dump-dom", QUrl::fromLocalFile(probe).toString()});
    return QRegularExpression("<title>SAID (.*?)</title>").match(browser.out).captured(1).split('|');
}

} // namespace

class ReportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void stepsPanAndZoom() {
        const QString page = scratchPath("steps.html");
        QCOMPARE(runLanescope({"render", faultyKernel(), "--llvm", faultyBuild(), "-o", page}).exitCode, 0);
        QVERIFY(!readFile(page).contains(" src=") && !readFile(page).contains("<link"));
        const QStringList said = saidIn(
            page, "say(shown().querySelector('h3').firstChild.data.trim(), one('.finding strong').innerText);"
                  "all('nav button').find((each) => each.innerText.startsWith('structurizecfg')).click();"
                  "say(shown().querySelector('ins').textContent.length > 0, "
                  "shown().querySelector('.command').innerText.includes('-after=structurizecfg'));"
                  "const frame = shown().querySelector('.graph'); const width = () => "
                  "frame.firstElementChild.getBoundingClientRect().width; const was = width();"
                  "frame.dispatchEvent(new WheelEvent('wheel', {deltaY: -300, ctrlKey: true}));"
                  "const high = frame.scrollTop; frame.dispatchEvent(new PointerEvent('pointermove', "
                  "{buttons: 1, movementY: -40}));"
                  "say(width() > 1.5 * was, Math.round(frame.scrollTop - high));"
                  "say(document.body.innerText.includes('LLVM 22'), "
                  "document.body.innerText.includes('lanescope check '))");
        QCOMPARE(said, QStringList({"sink sink · hang", "true true", "true 40", "true true"}));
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
            const QString page = scratchPath(command + ".html");
            runLanescope({command, path, "--order-inside-loop", name, "--arg", "n=4", "-o", page});
            QCOMPARE(saidIn(page,
                            "say(window.broken, all('img, #bold, #slanted').length, all('script').length);"
                            "say(one('.finding p').innerText.includes('</pre><scr' + 'ipt>window.broken=1'), "
                            "all('.lanes').length, all('.lanes')[1].querySelectorAll('b').length)"),
                     QStringList({" 0 2", "true 5 16"}));
        }
    }

    void theTableSorts() {
        const QString page = scratchPath("folder.html");
        runLanescope({"compare", faultyKernel(), "--patched", faultyBuild(), example("divergent-diamond.ll"),
                      example("uniform-diamond.ll"), "--baseline", "19", "-o", page});
        QCOMPARE(
            saidIn(page, "const first = () => one('tbody td').innerText.split('.')[0]; say(first(), "
                         "one('tbody a').hash);"
                         "one('th').click(); say(first()); one('th').click(); say(first());"
                         "say(one('ul').innerText.includes('Baseline: LLVM 19'), "
                         "one('ul').innerText.includes('graphs, uniformity by LLVM 19'), "
                         "all('.command').pop().innerText.includes('--baseline 19'))"),
            QStringList({"halving #chapter0", "divergent-diamond", "uniform-diamond", "true true true"}));
    }

    void slidesHaveAPageForEachChange() {
        const QString path = example("temporal-counter.ll");
        const QString slides = scratchPath("slides.pdf");
        QCOMPARE(runLanescope({"render", path, "--all-steps", "-o", slides}).exitCode, 0);
        const QStringList pages =
            QString(runProgram("pdftotext", {slides, "-"}).out).split('\f', Qt::SkipEmptyParts);
        const QStringList steps =
            QString(runLanescope({"steps", path, "--only-changed"}).out).trimmed().split('\n').sliced(1);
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

    void stepsOfALargeFunctionShowWhatTheyChanged() {
        const QString page = scratchPath("large.html");
        for (const auto& [blocks, isFolded] : {std::pair(40, false), {400, true}}) {
            QCOMPARE(runLanescope({"render", generated({.blocks = blocks}), "-o", page}).exitCode, 0);
            QCOMPARE(readFile(page).contains(">unchanged: "), isFolded);
            QVERIFY(!readFile(page).contains("This graph is left out"));
        }
    }

    void aHugePageLeavesOutLaterGraphs() {
        const QString page = scratchPath("huge.html");
        runLanescope({"render", generated({.blocks = 1200, .shape = lanescope::Shape::Switch}), "--step",
                      "branch-folder", "-o", page});
        const QByteArray html = readFile(page);
        QVERIFY(html.contains("This graph is left out"));
        const qsizetype shown = html.indexOf("class='step first'");
        QVERIFY(shown > html.indexOf("This graph is left out"));
        QVERIFY(html.indexOf("<svg", shown) > shown &&
                html.indexOf("<svg", shown) < html.indexOf("</section>", shown));
    }
};

QTEST_GUILESS_MAIN(ReportTest)
#include "report_test.moc"
