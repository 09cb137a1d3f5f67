#include "core/client/hunt/quarry.h"
#include "tests/bench/tables.h"
#include "tests/bench/timing.h"
#include "tests/support/inputs.h"
#include "tests/support/programs.h"

#include <QFileInfo>

namespace lanescope::bench {
namespace {

/// The peer compiles some of the same kernels, one after the other.
void addHunt(Table& table, const QString& label, const Quarry& quarry, const QStringList& options,
             int kernels) {
    constexpr int peerKernels = 200;
    const double ours = timeOf([&] {
        test::runLanescope(QStringList{"hunt", "-o", test::scratchPath(label), "--count",
                                       QString::number(kernels), "--no-reduce"} +
                           options);
    });
    double peer = 0;
    for (int index = 0; index < peerKernels; ++index) {
        const Request request = quarry.requestFor(index * (kernels / peerKernels | 1), 1);
        const Options& chosen = request.options;
        QStringList words{"-mcpu=" + QString::fromStdString(chosen.processor),
                          "-O" + QString::number(chosen.optLevel),
                          "-mattr=" + QString::fromStdString(chosen.features), "-o", "/dev/null"};
        if (chosen.globalIsel)
            words << "-global-isel";
        peer += timeOf([&] { test::runLlvm("llc", words, QByteArray::fromStdString(request.source.bytes)); });
    }
    const double ourRate = 1000 * kernels / ours;
    const double peerRate = 1000 * peerKernels / peer;
    table.add({label, QString("%1 kernels/s").arg(qRound(ourRate)),
               QString("`llc`: %1 kernels/s").arg(qRound(peerRate)),
               target("5×", ourRate >= 5 * peerRate) + ", " + times(ourRate / peerRate)});
}

} // namespace

Table measureHunting(const QString&) {
    Table table({"What", "Lanescope", "Peer", "Target"});
    for (const auto& [path, seconds] :
         {std::pair(test::example("irreducible.ll"), 2), {test::example("goto.hip"), 4}}) {
        const double time =
            timeOf([&] { test::runLanescope({"reduce", path, "-o", test::scratchPath("reduced.ll")}); });
        table.add({"`reduce " + QFileInfo(path).fileName() + '`', duration(time), "",
                   target(QString("%1 s").arg(seconds), time <= 1000 * seconds)});
    }
    addHunt(table, "`hunt`", {}, {}, 2000);
    addHunt(table, "`hunt --selection-dag`", {.hasSelector = true}, {"--selection-dag"}, 2000);
    return table;
}

} // namespace lanescope::bench
