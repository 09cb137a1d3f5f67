#include "tests/bench/timing.h"

#include <QElapsedTimer>
#include <QProcess>

namespace lanescope::bench {

double timeOf(const std::function<void()>& work) {
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

double medianTimeOf(const std::function<void()>& work) {
    std::vector<double> runs;
    for (double total = 0; runs.size() < 9 && (total < 500 || (runs.size() < 3 && runs.front() < 3500));)
        total += runs.emplace_back(timeOf(work));
    return median(runs);
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values.at((values.size() - 1) / 2);
}

QByteArray mustRun(const QString& program, const QStringList& arguments) {
    QProcess process;
    process.start(program, arguments);
    if (!process.waitForFinished(-1) || process.exitStatus() != QProcess::NormalExit ||
        process.exitCode() != 0)
        qFatal("%s %s failed: %s", qPrintable(program), qPrintable(arguments.join(' ')),
               process.readAllStandardError().data());
    return process.readAllStandardOutput();
}

} // namespace lanescope::bench
