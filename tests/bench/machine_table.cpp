// How much of the real kernels' machine code is decided, how many faults planted in it are caught, and how
// fast it runs.
#include "tests/bench/subjects.h"
#include "tests/bench/tables.h"
#include "tests/bench/timing.h"
#include "tests/support/inputs.h"
#include "tests/support/programs.h"

#include <QDir>
#include <QJsonArray>
#include <QRandomGenerator>
#include <QRegularExpression>

#include <iostream>

namespace lanescope::bench {
namespace {

using test::runLanescope;
using test::runLlvm;

/// The same IR, with its functions naming another processor.
QString retargeted(const QString& real, const QString& processor) {
    static const QRegularExpression target(R"("target-cpu"="\w+"( "target-features"="[^"]*")?)");
    QDir().mkpath(test::scratchPath(processor));
    for (const QString& path : filesIn(real))
        test::writeScratch(
            processor + '/' + QFileInfo(path).fileName(),
            QString(test::readFile(path)).replace(target, R"("target-cpu"=")" + processor + '"').toUtf8());
    return test::scratchPath(processor);
}

void addProcessor(Table& table, const QString& real, const QString& processor) {
    const QString folder = retargeted(real, processor);
    Share decided;
    int alarms = 0;
    for (const QJsonValue result :
         runLanescope({"check", folder, "--json", "--every-step"}).json().value("results").toArray()) {
        decided.add(result["verdict"] == "clean" && result["covers"]["through"] == "asm", 1);
        alarms += result["verdict"] == "finding";
    }
    table.add({"Clean through the assembly on " + processor,
               decided.text() + QString("; %1 with a finding").arg(alarms),
               target("95%; none", 100 * decided.part >= 95 * decided.all && alarms == 0)});
}

/// The MIR with one of the edits, at one of the places that can take it, and that line as it was.
std::optional<std::pair<QString, QString>> withFault(QString mir, bool hasWaits, QRandomGenerator& random) {
    static const QList<std::pair<QString, QString>> edits{{"V_ADD_F32", "V_SUB_F32"},
                                                          {"V_MUL_F32", "V_ADD_F32"},
                                                          {"V_ADD_U32", "V_SUB_U32"},
                                                          {"V_AND_B32", "V_OR_B32"},
                                                          {"V_CMP_GT_", "V_CMP_GE_"},
                                                          {"V_CMP_LT_", "V_CMP_GT_"},
                                                          {"V_CMP_EQ_U", "V_CMP_NE_U"},
                                                          {"V_MAX_", "V_MIN_"},
                                                          {"V_LSHLREV_B32", "V_LSHRREV_B32"},
                                                          {"S_AND_B64 ", "S_OR_B64 "},
                                                          {"S_ADD_I32", "S_SUB_I32"},
                                                          {"S_CBRANCH_SCC1", "S_CBRANCH_SCC0"},
                                                          {R"(\$exec = S_OR_B64 )", "$exec = S_AND_B64 "},
                                                          {"V_FMA_F32_e64 0,", "V_FMA_F32_e64 1,"}};
    static const QList<std::pair<QString, QString>> ofWaits{{R"(S_WAITCNT \d+)", "S_NOP 0"}};
    // The minimum of a value and itself is its maximum too, and exec matters to nothing at the program's end.
    static const QRegularExpression changesNothing(
        R"(V_MAX_\w+ (0, )?(killed )?(?<x>[%$][\w.]+), (0, )?(killed )?\k<x>,|\$exec = .*\n\s*S_ENDPGM)");
    const qsizetype body = mir.indexOf("\nbody:");
    const auto& kinds = hasWaits ? ofWaits : edits;
    for (qsizetype tried = 0, first = random.bounded(kinds.size()); tried < kinds.size(); ++tried) {
        const auto& [pattern, replacement] = kinds[(first + tried) % kinds.size()];
        QList<QRegularExpressionMatch> places;
        for (const auto& place : QRegularExpression(pattern).globalMatch(mir, body))
            if (!changesNothing
                     .match(mir, place.capturedStart(), QRegularExpression::NormalMatch,
                            QRegularExpression::AnchorAtOffsetMatchOption)
                     .hasMatch())
                places << place;
        if (places.isEmpty())
            continue;
        const auto place = places[random.bounded(places.size())];
        const qsizetype start = mir.lastIndexOf('\n', place.capturedStart());
        const QString line = mir.sliced(start, mir.indexOf('\n', start + 1) - start).trimmed();
        return std::pair(mir.replace(place.capturedStart(), place.capturedLength(), replacement), line);
    }
    return std::nullopt;
}

/// The verdict on the log of a compiler whose pass leaves this MIR: the rest of llc's pipeline goes on from
/// it.
QJsonValue verdictWith(const QString& logSoFar, const QString& pass, const QString& mir) {
    const QString start = "# Machine code for function";
    const test::Outcome rest = runLlvm("llc",
                                       {"-mcpu=gfx90a", "-x=mir", "-start-after=" + pass, "-print-before-all",
                                        "-print-after-all", "-o", "/dev/null"},
                                       mir.toUtf8());
    if (rest.exitCode != 0)
        return {};
    const QString log = logSoFar.first(logSoFar.indexOf(start, logSoFar.lastIndexOf('(' + pass + ')'))) +
                        rest.err.sliced(rest.err.indexOf(start));
    return runLanescope({"check", test::writeScratch("planted.log", log.toUtf8()), "--json"})
        .json()
        .value("results")[0];
}

void addPlantedFaults(Table& table, const QString& real) {
    static const QRegularExpression definition(R"(\ndefine [^@]*amdgpu_kernel [^@]*@(\w+))");
    const QStringList passes{"finalize-isel",     "si-load-store-opt", "register-coalescer",
                             "machine-scheduler", "postrapseudos",     "si-insert-waitcnts"};
    constexpr int everyNth = 2;
    QRandomGenerator random(qEnvironmentVariable("LANESCOPE_SEED", "1").toUInt());
    Share caught;
    Share blamed;
    for (int count = 0; const QString& path : filesIn(real))
        for (const auto& kernel : definition.globalMatch(QString(test::readFile(path)))) {
            const QByteArray alone = ++count % everyNth == 0 ? extracted(path, kernel.captured(1)) : "";
            if (alone.count("\ndefine ") != 1)
                continue;
            const QString& pass = passes[count / everyNth % passes.size()];
            const test::Outcome head =
                runLlvm("llc",
                        {"-mcpu=gfx90a", "-stop-after=" + pass, "-print-before=pre-isel-intrinsic-lowering",
                         "-print-after-all", "-print-module-scope", "-o", "-"},
                        alone);
            const auto fault = withFault(head.out, pass == passes.back(), random);
            if (!fault || verdictWith(head.err, pass, head.out)["verdict"] != "clean")
                continue;
            const QJsonValue verdict = verdictWith(head.err, pass, fault->first);
            const bool isBlamed = verdict["findings"][0]["pass"] == pass;
            caught.add(verdict["verdict"] == "finding", 1);
            blamed.add(isBlamed, 1);
            if (!isBlamed)
                std::cerr << QStringList{"Missed in " + kernel.captured(1), pass, fault->second,
                                         verdict["verdict"].toString(),
                                         verdict["findings"][0]["pass"].toString()}
                                 .join(": ")
                                 .toStdString()
                          << '\n';
        }
    table.add(caught.row("Faults planted in MIR that are caught", 85));
    table.add(blamed.row("Those that are also blamed on their step", 85));
}

void addSpeed(Table& table) {
    const QString path =
        test::writeScratch("loop.ll", R"(define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %turn = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = phi i32 [ %lane, %entry ], [ %mixed, %loop ]
  %product = mul i32 %x, 1664525
  %high = lshr i32 %x, 13
  %folded = xor i32 %product, %high
  %mixed = add i32 %folded, %turn
  %next = add i32 %turn, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %mixed, ptr addrspace(1) %slot
  ret void
})");
    QJsonObject run;
    const auto timeAt = [&](const QString& step) {
        return medianTimeOf([&] {
            run = runLanescope({"run", path, "--mcpu=gfx1100", "--arg=n=300000", "--workgroup=256",
                                "--step=" + step, "--json"})
                      .json();
        });
    };
    const double ir = timeAt("input");
    const QJsonValue expected = run.value("buffers");
    const double assembly = timeAt("asm");
    if (run.value("outcome") != "finished" || run.value("buffers") != expected)
        qFatal("the IR and the assembly disagree");
    const double rate =
        run.value("lane_instructions").toDouble() / run.value("wave_size").toDouble() / assembly / 1000;
    table.add({"`run` of an integer loop in wave32", duration(assembly) + "; its IR takes " + duration(ir),
               target("No slower", assembly <= ir)});
    table.add({"Its wave instructions", QString("%1 million/s").arg(rate, 0, 'f', 1),
               target("16 million/s", rate >= 16)});
}

} // namespace

Table measureMachineCode(const QString& real) {
    Table table({"What", "Measured", "Target"});
    addSpeed(table);
    addPlantedFaults(table, real);
    for (const char* processor : {"gfx90a", "gfx942", "gfx1030", "gfx1100", "gfx1201"})
        addProcessor(table, real, processor);
    return table;
}

} // namespace lanescope::bench
