// The cases in tests/kernels/cases, each of which says at its top what is right, through the command line.
#include "tests/support/inputs.h"
#include "tests/support/programs.h"
#include "tests/support/waves.h"

#include <QDir>
#include <QJsonArray>
#include <QTest>

#include <bit>
#include <cmath>

using namespace lanescope::test;

namespace {

QString caseFile(const QString& name) {
    return kernel("cases/" + name);
}

} // namespace

class CasesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void rightCodeIsClean_data() {
        QTest::addColumn<QStringList>("arguments");
        for (const QFileInfo& file : QDir(caseFile("right")).entryInfoList(QDir::Files)) {
            QTest::addRow("%s", qPrintable(file.fileName())) << QStringList{file.filePath()};
            QTest::addRow("%s, optimized", qPrintable(file.fileName()))
                << QStringList{file.filePath(), "--middle-end"};
        }
    }
    void rightCodeIsClean() {
        QFETCH(QStringList, arguments);
        // These hand their stack to an unknown function, which machine code cannot run.
        if (arguments[0].endsWith("/addresses-move.ll") || arguments[0].endsWith("/variadic-call.ll"))
            arguments << "--through=safe-stack";
        QCOMPARE(summaryOf(runLanescope(QStringList{"check", "--json"} + arguments)), "clean");
    }

    void everyEdgeThatCanBeTakenIs() {
        for (const char* name : {"right/negative-argument.ll", "right/saxpy-struct.hip"}) {
            const QJsonValue covers =
                runLanescope({"check", caseFile(name), "--json"}).json().value("results")[0]["covers"];
            QVERIFY(covers["edges"][0].toInt() > 0 && covers["results"][0].toInt() > 0);
            QCOMPARE(covers["edges"][0], covers["edges"][1]);
            QCOMPARE(covers["results"][0], covers["results"][1]);
        }
    }

    void pairsDiffer() {
        for (const QString name : {"barrier.ll", "image-store.ll", "matmul.hip"}) {
            const QString right = caseFile("pairs/" + name);
            const QString wrong = caseFile("pairs/" + QString(name).replace(".", "-wrong."));
            QCOMPARE(runLanescope({"compare", right, wrong, "--json"}).json().value("results")[0]["verdict"],
                     "finding");
            QCOMPARE(summaryOf(runLanescope({"check", right, "--json"})), "clean");
        }
    }

    void valuesAreTheHardwares_data() {
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<QString>("shown");
        QTest::newRow("flush-denormal.ll") << QStringList{"--arg=x=1e-40"} << "out: 0";
        QTest::newRow("fmul-legacy.ll") << QStringList{"--arg=x=2.0"} << "3233808384";
        QTest::newRow("perm.ll") << QStringList{"--arg=x=305419896"} << "305419896";
        QTest::newRow("sin-double.cl")
            << QStringList{"--function=k", "--arg=x=3e9"}
            << QString::number(std::bit_cast<int>(static_cast<float>(std::sin(3e9))));
    }
    void valuesAreTheHardwares() {
        QFETCH(QStringList, options);
        QFETCH(QString, shown);
        const QString out =
            runLanescope(QStringList{"run", caseFile(QString("values/") + QTest::currentDataTag())} + options)
                .out;
        QVERIFY2(out.section('\n', 1).simplified().contains(shown), qPrintable(out));
    }

    void theKernelsOwnFaultsAreReportedWithTheirLines() {
        QStringList warnings;
        for (const QJsonValue result : runLanescope({"check", caseFile("values/kernel-faults.hip"), "--json"})
                                           .json()
                                           .value("results")
                                           .toArray())
            for (const QJsonValue warning : result["warnings"].toArray())
                warnings << warning["kind"].toString() + ':' + QString::number(warning["line"].toInt());
        for (const char* expected :
             {"data-race:8", "divergent-barrier:13", "out-of-bounds:18", "uninitialized:25"})
            QVERIFY2(warnings.contains(expected), qPrintable(warnings.join(' ')));
    }
};

QTEST_GUILESS_MAIN(CasesTest)
#include "cases_test.moc"
