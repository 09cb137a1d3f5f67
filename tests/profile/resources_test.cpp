// Expected values are those of llc's remarks, which take another way than the assembly that Lanescope reads.
#include "tests/support/inputs.h"
#include "tests/support/programs.h"

#include <QJsonArray>
#include <QTest>

using namespace lanescope::test;

namespace {

QString kernelWith(const QString& body, const QString& attributes = {}) {
    return writeScratch(
        "resources.ll",
        ("target triple = \"amdgcn-amd-amdhsa\"\n@lds = addrspace(3) global [5000 x i32] poison\n"
         "define amdgpu_kernel void @k(ptr addrspace(1) %out) " +
         attributes + " {\n" + body + "\nret void\n}\n")
            .toUtf8());
}

QString clobbering(const QString& reg) {
    return "call void asm sideeffect \"\", \"~{" + reg + "}\"()";
}

/// All are loaded before any is stored.
QString holding(int values) {
    QString loads = "%lane = call i32 @llvm.amdgcn.workitem.id.x()\n%slot = getelementptr i32, ptr "
                    "addrspace(1) %out, i32 %lane\n";
    QString stores;
    for (int value = 0; value < values; ++value) {
        loads += QString("%v%1 = load volatile i32, ptr addrspace(1) %slot\n").arg(value);
        stores += QString("store volatile i32 %v%1, ptr addrspace(1) %slot\n").arg(value);
    }
    return loads + stores;
}

QJsonObject stepsOf(const QStringList& arguments) {
    return runLanescope(QStringList{"steps", "--json"} + arguments).json()["functions"][0].toObject();
}

int remarkOn(const QString& remarks, const QString& label) {
    return QRegularExpression(label + "[^:]*: (\\d+)").match(remarks).captured(1).toInt();
}

} // namespace

class ResourcesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theyAreLlcsWithWhatLimitsTheOccupancy_data() {
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("attributes");
        QTest::addColumn<QString>("limit");
        const QString small = R"("amdgpu-flat-work-group-size"="1,256")";
        const QString usesLds = "store volatile i32 1, ptr addrspace(3) @lds";
        for (const QString options : {"gfx803", "gfx900", "gfx90a", "gfx942", "gfx1010", "gfx1030", "gfx1100",
                                      "gfx1102", "gfx1201", "gfx1100 -mattr=+wavefrontsize64"}) {
            QTest::addRow("%s idle", qPrintable(options)) << options << "" << small << "hardware";
            QTest::addRow("%s VGPRs", qPrintable(options))
                << options << clobbering("v140") << small << "vgprs";
            QTest::addRow("%s LDS", qPrintable(options)) << options << usesLds << small << "lds";
        }
        QTest::newRow("SGPRs") << "gfx900" << clobbering("s95") << small << "sgprs";
        QTest::newRow("AGPRs") << "gfx90a" << clobbering("a140") << small << "vgprs";
        QTest::newRow("LDS that does not matter")
            << "gfx90a" << usesLds + '\n' + clobbering("v200") << small << "vgprs";
        QTest::newRow("an attribute")
            << "gfx90a" << "" << small + R"( "amdgpu-waves-per-eu"="1,2")" << "attributes";
        QTest::newRow("an attribute beside LDS")
            << "gfx90a" << usesLds << small + R"( "amdgpu-waves-per-eu"="1,2")" << "attributes";
        QTest::newRow("spills") << "gfx900" << holding(80) << "" << "vgprs";
    }
    void theyAreLlcsWithWhatLimitsTheOccupancy() {
        QFETCH(QString, options);
        QFETCH(QString, body);
        QFETCH(QString, attributes);
        QFETCH(QString, limit);
        const QStringList arguments = ("-mcpu=" + options).split(' ') << kernelWith(body, attributes);
        const QString remarks =
            runLlvm("llc", arguments +
                               QStringList{"-pass-remarks-analysis=kernel-resource-usage", "-o", "/dev/null"})
                .err;
        QVERIFY(remarks.contains("Occupancy"));
        const QJsonValue resources = stepsOf(arguments)["resources"];
        for (const auto& [key, label] : {std::pair("sgprs", "SGPRs"),
                                         {"vgprs", " VGPRs"},
                                         {"agprs", "AGPRs"},
                                         {"lds", "LDS Size"},
                                         {"scratch", "ScratchSize"},
                                         {"occupancy", "Occupancy"}})
            QCOMPARE(resources[key].toInt(-1), remarkOn(remarks, label));
        QCOMPARE(resources["spills"].toInt(-1),
                 remarkOn(remarks, "SGPRs Spill") + remarkOn(remarks, "VGPRs Spill"));
        QCOMPARE(resources["occupancy_limit"], limit);
    }

    void liveRegistersRiseWithEachLoadAndFallWithEachStore() {
        const QString path = kernelWith(holding(5));
        for (const char* step : {"amdgpu-isel", "greedy", "asm"}) {
            QList<int> afterAccesses;
            const QJsonObject shown =
                runLanescope({"show", path, "--step", step, "--live-registers", "--json"}).json();
            for (const QJsonValue each : shown["functions"][0]["blocks"][0]["instructions"].toArray())
                if (each["text"].toString().contains("global_", Qt::CaseInsensitive))
                    afterAccesses << each["live"]["vgprs"].toInt();
            // One more holds the offset, until the last store.
            QCOMPARE(afterAccesses, (QList{2, 3, 4, 5, 6, 5, 4, 3, 2, 0}));
        }
    }

    void theStepThatSpillsStandsOut() {
        const QStringList arguments{kernelWith(holding(80)), "-mcpu=gfx900", "--follow", "spills"};
        const QJsonObject function = stepsOf(arguments);
        const QJsonArray steps = function["steps"].toArray();
        QVERIFY(function["resources"]["spills"].toInt() > 0);
        QCOMPARE(steps[steps.size() - 2]["resources"]["spills"], function["resources"]["spills"]);
        QVERIFY(runLanescope(QStringList{"steps"} + arguments)
                    .out.contains("Spills: the worst step is greedy#3"));
    }

    void countingLiveRegistersChangesNoCode() {
        for (const QString& path :
             {generated({.blocks = 80, .seed = 3}), example("search-loop.ll"), kernelWith(holding(80))})
            for (const QStringList& options : {QStringList{"-O2"}, {"-O0"}, {"-global-isel"}})
                QCOMPARE(
                    runLanescope(QStringList{"show", path, "--step", "asm", "--live-registers", "--json"} +
                                 options)
                        .json()["assembly"]
                        .toString(),
                    runLlvm("llc", QStringList{"-mcpu=gfx90a", path, "-o", "-"} + options).out);
    }
};

QTEST_GUILESS_MAIN(ResourcesTest)
#include "resources_test.moc"
