#include "tests/bench/tables.h"
#include "tests/bench/usage.h"
#include "tests/support/inputs.h"
#include "tests/support/programs.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace lanescope::bench {
namespace {

constexpr qint64 logBytes = 500'000'000;

/// llc would take minutes to print so much, so one log is repeated with new names for its functions.
QString writeLog(const QString& module, const QStringList& flags) {
    const QString original = test::readFile(module);
    QString marked = original;
    for (const auto& match : QRegularExpression(R"(\ndefine [^@]*(@\w+)\()").globalMatch(original))
        marked.replace(QRegularExpression(match.captured(1) + "\\b"), match.captured(1) + "_copy0");
    const test::Outcome llc = test::runLlvm(
        "llc", QStringList{"-mcpu=gfx90a", "-print-after-all", "-o", "/dev/null"} + flags, marked.toUtf8());
    if (llc.exitCode != 0)
        qFatal("llc failed on %s", qPrintable(module));

    const QByteArray once = llc.err.toUtf8();
    QFile log(test::scratchPath("large.log"));
    bool isWritten = log.open(QIODevice::WriteOnly);
    for (int copy = 0; isWritten && log.size() < logBytes; ++copy)
        isWritten = log.write(QByteArray(once).replace("_copy0", "_copy" + QByteArray::number(copy))) > 0;
    if (!isWritten)
        qFatal("cannot write the log: %s", qPrintable(log.errorString()));
    return log.fileName();
}

void addLog(Table& table, const QString& label, const QString& path) {
    const auto bytes = static_cast<double>(QFileInfo(path).size());
    const Usage usage = usageOf(LANESCOPE_BIN "/lanescope", {"steps", path});
    QFile::remove(path);
    const double rate = bytes / usage.milliseconds / 1000;
    const double share = usage.totalKiB() * 1024 / bytes;
    table.add({label, QString("%1 MB").arg(qRound(bytes / 1e6)), duration(usage.milliseconds),
               QString("%1 MB/s").arg(qRound(rate)), target("200 MB/s", rate >= 200), memory(usage.ownKiB),
               memory(usage.childrenKiB),
               target(QString("%1% of the size").arg(qRound(100 * share)), share <= 0.25)});
}

} // namespace

Table measureLogs(const QString& real) {
    Table table({"Log", "Size", "`steps`", "Rate", "Target", "App's memory", "Engine's", "Together (25%)"});
    addLog(table, "`bilateral.ll`", writeLog(real + "/bilateral.ll", {}));
    addLog(table, "`blurs.ll`, `-print-module-scope`", writeLog(real + "/blurs.ll", {"-print-module-scope"}));
    return table;
}

} // namespace lanescope::bench
