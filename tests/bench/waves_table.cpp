#include "tests/bench/subjects.h"
#include "tests/bench/tables.h"
#include "tests/bench/timing.h"
#include "tests/support/inputs.h"
#include "tests/support/programs.h"
#include "tests/support/waves.h"

#include <QJsonArray>
#include <QRandomGenerator>
#include <QRegularExpression>

namespace lanescope::bench {
namespace {

using test::runLanescope;

void addInterpreter(Table& table) {
    const QByteArray module = QByteArray::fromStdString(generateKernel({.blocks = 300, .shape = Shape::Goto}))
                                  .replace("amdgpu_kernel ", "") +
                              R"(
define amdgpu_kernel void @again(ptr addrspace(1) %out, i32 %n) {
entry:
  br label %loop
loop:
  %turn = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @kernel(ptr addrspace(1) %out, i32 %turn)
  %next = add i32 %turn, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
})";
    constexpr int turns = 400;
    const QString path = test::writeScratch("long.ll", module);
    QJsonObject run;
    const double ours = medianTimeOf(
        [&] { run = runLanescope({"run", path, "--arg", "n=" + QString::number(turns), "--json"}).json(); });
    std::vector<QString> words;
    const double lli = timeOf([&] { words = test::wordsFromLli(module, turns, {"-force-interpreter"}); });
    if (words.empty() ||
        words.back().section(' ', -1).toDouble() != run.value("buffers")["out"][63].toDouble())
        qFatal("lli and the interpreter disagree");
    const auto rate = [&](double time) {
        return QString("%1 million/s").arg(run["lane_instructions"].toDouble() / time / 1000, 0, 'f', 1);
    };
    table.add({"Lane-instructions, `run` of goto 300 in a loop", rate(ours),
               "`lli -force-interpreter`: " + rate(lli), times(lli / ours) + " faster",
               target("20×", lli >= 20 * ours)});
}

/// A tiled matrix product, whose waves share LDS across two barriers in a loop.
void addWorkgroups(Table& table) {
    constexpr int size = 256;
    const QString source = test::writeScratch("tiles.cl", R"(
kernel void product(global const int* a, global const int* b, global int* c, int n) {
  local int left[16][16], right[16][16];
  const int x = get_local_id(0), y = get_local_id(1), column = get_global_id(0), row = get_global_id(1);
  int sum = 0;
  for (int tile = 0; tile < n; tile += 16) {
    left[y][x] = a[row * n + tile + x];
    right[y][x] = b[(tile + y) * n + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 16; ++k)
      sum += left[y][k] * right[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  c[row * n + column] = sum;
})");
    QRandomGenerator random(1);
    QString launch = source + QString("\nproduct\n%1 %1 1\n16 16 1\n").arg(size);
    QStringList ours{"run",
                     source,
                     "--json",
                     "--workgroup=16,16",
                     QString("--groups=%1,%1").arg(size / 16),
                     QString("--arg=n=%1").arg(size)};
    for (const QString name : {"a", "b"}) {
        std::vector<std::int32_t> words(size * size);
        launch += QString("<size=%1>\n").arg(4 * words.size());
        for (std::int32_t& word : words)
            launch += QString::number(word = random.bounded(100)) + '\n';
        ours << "--arg=" + name + "=@" +
                    test::writeScratch(name + ".bin", QByteArray(reinterpret_cast<char*>(words.data()),
                                                                 4 * std::ssize(words)));
    }
    launch += QString("<size=%1 fill=0 dump>\n<size=4>\n%2\n").arg(4 * size * size).arg(size);
    const QString path = test::writeScratch("tiles.sim", launch.toUtf8());
    QJsonArray words;
    const double time =
        medianTimeOf([&] { words = runLanescope(ours).json().value("buffers")["c"].toArray(); });
    for (const QStringList& options : {QStringList(), QStringList("--data-races")}) {
        QString printed;
        const double peer =
            timeOf([&] { printed = mustRun("oclgrind-kernel", options + QStringList(path)); });
        QJsonArray expected;
        for (const auto& word : QRegularExpression(R"(c\[\d+\] = (\d+))").globalMatch(printed))
            expected.append(word.captured(1).toInt());
        if (expected.size() != size * size || words != expected)
            qFatal("Oclgrind and the interpreter disagree");
        table.add({"`run` of a tiled product of 256×256, the same values", duration(time),
                   '`' + (QStringList("oclgrind-kernel") + options).join(' ') + "`: " + duration(peer),
                   times(peer / time) + " faster", target("10×", peer >= 10 * time)});
    }
}

void addCheck(Table& table, const QString& real) {
    struct Timing {
        QString label;
        double ours;
        double llc;
        double ratio() const { return ours / llc; }
    };
    std::vector<Timing> functions;
    Timing files{};

    const auto race = [](const QString& label, const QString& path, QJsonArray& results) {
        return Timing{label, medianTimeOf([&] {
                          results = runLanescope({"check", path, "--json"}).json()["results"].toArray();
                      }),
                      medianTimeOf([&] { test::runLlvm("llc", {"-mcpu=gfx90a", path, "-o", "/dev/null"}); })};
    };
    for (const Subject& subject : largestFunctionsIn(real)) {
        QJsonArray results;
        const QString alone = test::writeScratch("alone.ll", extracted(subject.path, subject.function));
        functions.push_back(race(subject.label, alone, results));
        const Timing whole = race({}, subject.path, results);
        files = {{}, files.ours + whole.ours, files.llc + whole.llc};
    }
    std::ranges::sort(functions, {}, &Timing::ratio);
    const auto add = [&](const QString& label, const Timing& each) {
        table.add({"`check`, " + label, duration(each.ours), "`llc`: " + duration(each.llc),
                   times(each.ratio()) + " its time", target("5×", each.ratio() <= 5)});
    };
    add("all real files", files);
    add(functions[functions.size() / 2].label + QString(", median of %1").arg(functions.size()),
        functions[functions.size() / 2]);
    add(functions.back().label + ", worst", functions.back());
}

} // namespace

Table measureWaves(const QString& real) {
    Table table({"What", "Lanescope", "Peer", "Ratio", "Target"});
    addInterpreter(table);
    addWorkgroups(table);
    addCheck(table, real);
    return table;
}

} // namespace lanescope::bench
