// Runs Lanescope's command line, and the LLVM tools that expected values come from.
#pragma once

#include <QJsonObject>
#include <QStringList>

namespace lanescope::test {

struct Outcome {
    int exitCode = -1; ///< -1 for a crash.
    QByteArray out;
    QString err;

    QJsonObject json() const;
};

Outcome runProgram(const QString& program, const QStringList& arguments, const QByteArray& input = {});
/// With no display in its environment.
Outcome runLanescope(const QStringList& arguments, const QByteArray& input = {});
/// Their process ids.
QStringList childrenOf(qint64 process);

Outcome runLlvm(const QString& tool, const QStringList& arguments, const QByteArray& input = {});

} // namespace lanescope::test
