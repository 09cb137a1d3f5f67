// Real faults of LLVM 19 and 22.1 through the command line: from sources, logs and other builds.
#include "tests/support/inputs.h"
#include "tests/support/waves.h"

#include <QJsonArray>
#include <QTest>

using namespace lanescope::test;

class FaultCommandsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void subtleFaultsAreFound_data() {
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<QString>("finding");
        const auto row = [](const char* name, const char* finding, const QStringList& options = {}) {
            QTest::newRow(name) << options << finding;
        };
        row("subtle/pow-negative-zero.ll", "wrong-value:amdgpu-simplifylib",
            {"--middle-end", "--function=k"});
        row("subtle/sdiv64-boundary.ll", "wrong-value:amdgpu-codegenprepare");
        row("subtle/struct-argument.hip", "hang:fix-irreducible");
        row("subtle/through-buffer-store.ll", "wrong-value:structurizecfg");
        row("subtle/through-float-atomic.ll", "wrong-value:fix-irreducible");
        row("subtle/through-pointer.ll", "wrong-value:fix-irreducible");
        row("subtle/through-second-wave.ll", "wrong-value:fix-irreducible");
        row("subtle/times-group-id.ll", "wrong-value:fix-irreducible");
        row("values/fmul-legacy.ll", "wrong-value:instcombine", {"--middle-end"});
    }
    void subtleFaultsAreFound() {
        QFETCH(QStringList, options);
        QFETCH(QString, finding);
        const QString path = kernel(QString("cases/") + QTest::currentDataTag());
        QCOMPARE(summaryOf(runLanescope(QStringList{"check", path, "--json"} + options)), finding);
        if (!options.isEmpty() || !path.endsWith(".ll"))
            return;
        const QString log = runLlvm("llc", {"-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx90a", "-print-after-all",
                                            path, "-o", "-"})
                                .err;
        QCOMPARE(summaryOf(runLanescope({"check", writeScratch("case.log", log.toUtf8()), "--json"})),
                 finding);
        QCOMPARE(summaryOf(runLanescope(
                     {"check", path, "--json", "--llvm", wrappedBuild("same", "exec $real \"$@\"")})),
                 finding);
    }

    void eachVersionHasItsOwnFaults_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("in19");
        QTest::addColumn<QString>("in22");
        QTest::newRow("break") << kernel("cases/annotate-break-in-inner-loop.ll")
                               << "si-annotate-control-flow" << "";
        QTest::newRow("long arms") << kernel("cases/uniformity-long-arms.ll") << "input" << "";
        QTest::newRow("irreducible") << example("irreducible.ll") << "" << "fix-irreducible";
    }
    void eachVersionHasItsOwnFaults() {
        QFETCH(QString, path);
        for (const auto& [build, column] : {std::pair("19", "in19"), {"22", "in22"}}) {
            const QJsonValue result =
                runLanescope({"check", path, "--llvm", build, "--json"}).json().value("results")[0];
            QTEST(result["findings"][0]["pass"].toString(), column);
            QVERIFY(result["verdict"] != "inconclusive");
        }
    }

    void hipGoesFromSourceToAFinding() {
        for (const char* pipeline : {"-O2", "--middle-end"})
            QCOMPARE(summaryOf(runLanescope({"check", example("goto.hip"), pipeline, "--json"})),
                     "hang:fix-irreducible");
    }
};

QTEST_GUILESS_MAIN(FaultCommandsTest)
#include "fault_commands_test.moc"
