#include "tests/bench/usage.h"

#include "tests/bench/timing.h"
#include "tests/support/inputs.h"
#include "tests/support/programs.h"

#include <QProcess>

namespace lanescope::bench {
namespace {

constexpr int sampleMilliseconds = 2;

QString fileOf(const QString& process, const QString& name) {
    return test::readFile("/proc/" + process + '/' + name);
}

// rusage gives only the largest of a process and its children, so their high-water marks are sampled.
void sample(const QString& process, Usage& usage) {
    double children = 0;
    for (const QString& child : test::childrenOf(process.toLongLong()))
        if (fileOf(child, "comm") != fileOf(process, "comm")) // until its exec, it has its parent's memory
            children += peakOf(child);
    usage.ownKiB = std::max(usage.ownKiB, peakOf(process));
    usage.childrenKiB = std::max(usage.childrenKiB, children);
}

} // namespace

double peakOf(const QString& process) {
    return fileOf(process, "status").section("VmHWM:", 1).section("kB", 0, 0).toDouble();
}

Usage usageOf(const QString& program, const QStringList& arguments) {
    Usage usage;
    usage.milliseconds = medianTimeOf([&] {
        QProcess process;
        process.setStandardOutputFile(QProcess::nullDevice());
        process.setStandardErrorFile(test::scratchPath("errors"));
        process.start(program, arguments);
        const bool started = process.waitForStarted(-1);
        while (started && !process.waitForFinished(sampleMilliseconds))
            sample(QString::number(process.processId()), usage);
        if (!started || process.exitStatus() != QProcess::NormalExit || process.exitCode() > 1)
            qFatal("%s %s ended with %d: %s", qPrintable(program), qPrintable(arguments.join(' ')),
                   process.exitCode(), test::readFile(test::scratchPath("errors")).constData());
    });
    return usage;
}

QString memory(double kiB) {
    return QString("%1 MiB").arg(qRound(kiB / 1024));
}

} // namespace lanescope::bench
