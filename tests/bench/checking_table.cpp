// How much `check` covers of the real kernels, and how many faults planted in them `compare` catches.
#include "tests/bench/planted_faults.h"
#include "tests/bench/subjects.h"
#include "tests/bench/tables.h"
#include "tests/support/inputs.h"
#include "tests/support/programs.h"

#include <QDir>
#include <QJsonArray>
#include <QRegularExpression>

#include <iostream>

namespace lanescope::bench {
namespace {

void addCoverage(Table& table, const QString& real) {
    Share clean;
    Share edges;
    Share results;
    int alarms = 0;
    for (const QJsonValue result : test::runLanescope({"check", real, "--json", "--through=safe-stack"})
                                       .json()
                                       .value("results")
                                       .toArray()) {
        clean.add(result["verdict"] == "clean", 1);
        alarms += result["verdict"] == "finding";
        edges.add(result["covers"]["edges"][0].toInt(), result["covers"]["edges"][1].toInt());
        results.add(result["covers"]["results"][0].toInt(), result["covers"]["results"][1].toInt());
    }
    table.add({"Functions with a finding", QString::number(alarms), target("None", alarms == 0)});
    table.add(clean.row("Functions that are clean", 95));
    table.add(edges.row("Edges taken", 90));
    table.add(results.row("Results compared", 0));
}

/// Each kernel gets one fault. The kinds take turns, and a kernel that cannot take one takes the next.
class Planter {
public:
    /// With `pass`, the fault goes into what that pass makes of the kernel.
    explicit Planter(QString pass) : pass_(std::move(pass)), folder_(test::scratchPath("planted" + pass_)) {
        for (const char* side : {"right", "wrong"})
            folder_.mkpath(side);
    }

    void plantIn(const QString& path) {
        static const QRegularExpression definition(R"(\ndefine [^@]*amdgpu_kernel [^@]*@(\w+))");
        for (const auto& match : definition.globalMatch(QString(test::readFile(path))))
            plantIn(path, match.captured(1));
    }

    /// By kind. Prints the lines of those that were missed.
    QMap<QString, Share> countCaught() const {
        QMap<QString, Share> caught;
        const QJsonObject document =
            test::runLanescope({"compare", folder_.filePath("right"), folder_.filePath("wrong"), "--json",
                                "--passes=verify"})
                .json();
        QMap<QString, QString> verdicts;
        for (const QJsonValue result : document["results"].toArray())
            if (const QString name = QFileInfo(result["file"].toString()).baseName();
                name.endsWith('-' + result["function"].toString()))
                verdicts[name] = result["verdict"].toString();
        for (const auto& [name, fault] : planted_.asKeyValueRange()) {
            caught[fault.first].add(verdicts[name] == "finding", 1);
            if (verdicts[name] != "finding")
                std::cerr << QStringList{"Missed in " + name, verdicts[name], fault.first,
                                         fault.second.left(150)}
                                 .join(": ")
                                 .toStdString()
                          << '\n';
        }
        return caught;
    }

private:
    void plantIn(const QString& path, const QString& kernel) {
        const QByteArray alone = extracted(path, kernel);
        const QString start =
            pass_.isEmpty() ? alone : test::runLlvm("opt", {"-S", "-passes=" + pass_}, alone).out;
        const QStringList kinds = faultKinds();
        for (qsizetype tried = 0; tried < kinds.size(); ++tried) {
            const QString& kind = kinds[(planted_.size() + tried) % kinds.size()];
            if (const auto fault = plant(kind, start, kernel, random_)) {
                const QString name = QFileInfo(path).baseName() + '-' + kernel;
                planted_[name] = {kind, fault->line};
                test::writeScratch(folder_.dirName() + "/right/" + name + ".ll", alone);
                test::writeScratch(folder_.dirName() + "/wrong/" + name + ".ll", fault->module.toUtf8());
                return;
            }
        }
        qFatal("no fault could be planted in %s", qPrintable(kernel));
    }

    QString pass_;
    QDir folder_;
    QRandomGenerator random_{qEnvironmentVariable("LANESCOPE_SEED", "1").toUInt()};
    QMap<QString, std::pair<QString, QString>> planted_; ///< The kind and the line, by the file's name.
};

} // namespace

Table measureChecking(const QString& real) {
    Table table({"What", "Measured", "Target"});
    addCoverage(table, real);
    for (const QString pass : {"", "amdgpu-codegenprepare"}) {
        Planter planter(pass);
        for (const QString& path : filesIn(real))
            planter.plantIn(path);
        const QMap<QString, Share> caught = planter.countCaught();
        Share all;
        for (const Share& share : caught)
            all.add(share.part, share.all);
        table.add(pass.isEmpty() ? all.row("Planted faults caught", 90)
                                 : all.row("The same, planted along with `" + pass + '`', 0));
        for (const QString& kind : pass.isEmpty() ? faultKinds() : QStringList())
            table.add(caught[kind].row("– " + kind, 0));
    }
    return table;
}

} // namespace lanescope::bench
