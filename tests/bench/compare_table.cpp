#include "tests/bench/subjects.h"
#include "tests/bench/tables.h"
#include "tests/bench/timing.h"
#include "tests/support/inputs.h"
#include "tests/support/programs.h"

#include <QDir>
#include <QJsonArray>
#include <QRegularExpression>
#include <QThreadPool>

namespace lanescope::bench {
namespace {

constexpr const char* olderLlc = "llc-19";
constexpr const char* linkedLlc = LANESCOPE_LLVM_TOOLS "/llc";

QStringList compiling(const QString& path) {
    return {"-mcpu=gfx90a", path, "-o", "/dev/null"};
}

/// Copies those of the files that LLVM 19 can be made to accept.
QString folderForBoth(const QString& name, const QStringList& paths) {
    const QString folder = test::scratchPath(name);
    QDir().mkpath(folder);
    QThreadPool pool;
    for (const QString& path : paths) {
        const QString copy =
            test::writeScratch(name + '/' + QFileInfo(path).fileName(), withoutNewerHints(path));
        pool.start([copy] {
            if (test::runProgram(olderLlc, compiling(copy)).exitCode != 0)
                QFile::remove(copy);
        });
    }
    pool.waitForDone();
    return folder;
}

void addFolder(Table& table, const QString& name, const QStringList& candidates) {
    const QString folder = folderForBoth(name, candidates);
    const QStringList paths = filesIn(folder);
    test::Outcome outcome;
    const double ours = medianTimeOf([&] {
        outcome = test::runLanescope({"compare", folder, "--baseline", "19", "--summary", "--json"});
    });
    if (outcome.json().value("results").toArray().empty() ||
        !outcome.json().value("errors").toArray().empty())
        qFatal("compare failed: %s", qPrintable(outcome.err));
    const double peer = medianTimeOf([&] {
        QThreadPool pool;
        for (const QString& path : paths)
            for (const char* llc : {olderLlc, linkedLlc})
                pool.start([llc, path] { mustRun(llc, compiling(path)); });
        pool.waitForDone();
    });
    table.add({QString("`compare --summary`, %1 %2 files").arg(paths.size()).arg(name), duration(ours),
               "both builds' `llc`: " + duration(peer), times(ours / peer), target("2×", ours <= 2 * peer)});
}

} // namespace

Table measureCompare(const QString& real) {
    Table table({"What", "Lanescope", "Peer", "Times its time", "Target"});
    QStringList generated;
    for (const int blocks : {30, 100, 300})
        for (const Shape shape : allShapes)
            for (const std::uint32_t seed : {1, 2, 3})
                generated << test::generated({.blocks = blocks, .shape = shape, .seed = seed});
    addFolder(table, "example", filesIn(test::example({})));
    addFolder(table, "generated", generated);
    addFolder(table, "real", filesIn(real));

    return table;
}

} // namespace lanescope::bench
