#include "tests/support/programs.h"

#include "tests/support/inputs.h"

#include <QJsonDocument>
#include <QProcess>

namespace lanescope::test {

QJsonObject Outcome::json() const {
    return QJsonDocument::fromJson(out).object();
}

Outcome runProgram(const QString& program, const QStringList& arguments, const QByteArray& input) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
        environment.remove(name);
    environment.insert("LLVM_DISABLE_SYMBOLIZATION", "1");
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(program, arguments);
    process.write(input);
    process.closeWriteChannel();
    const bool exited = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput(),
            QString::fromUtf8(process.readAllStandardError())};
}

Outcome runLanescope(const QStringList& arguments, const QByteArray& input) {
    return runProgram(LANESCOPE_BIN "/lanescope", arguments, input);
}

QStringList childrenOf(qint64 process) {
    return QString(readFile(QString("/proc/%1/task/%1/children").arg(process)))
        .split(' ', Qt::SkipEmptyParts);
}

Outcome runLlvm(const QString& tool, const QStringList& arguments, const QByteArray& input) {
    return runProgram(LANESCOPE_LLVM_TOOLS "/" + tool, arguments, input);
}

} // namespace lanescope::test
