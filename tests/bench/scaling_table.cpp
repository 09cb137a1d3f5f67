#include "tests/bench/tables.h"
#include "tests/bench/timing.h"
#include "tests/bench/usage.h"
#include "tests/support/inputs.h"
#include "tests/support/programs.h"

#include <QFileInfo>

namespace lanescope::bench {
namespace {

constexpr double slack = 1.25;

/// At the usual size, and at ten times that.
template <typename Value>
using Sizes = std::array<Value, 2>;

double timeGrowth(const Sizes<Usage>& usages) {
    return usages[1].milliseconds / usages[0].milliseconds;
}

double memoryGrowth(const Sizes<Usage>& usages) {
    return usages[1].totalKiB() / usages[0].totalKiB();
}

void addGrowth(Table& table, const QString& input, const QString& command, const Sizes<Usage>& usages,
               const QString& verdict) {
    table.add({input, '`' + command + '`',
               duration(usages[0].milliseconds) + " → " + duration(usages[1].milliseconds),
               times(timeGrowth(usages)), memory(usages[0].totalKiB()) + " → " + memory(usages[1].totalKiB()),
               times(memoryGrowth(usages)), verdict});
}

/// `timeLimit` is the growth that is allowed.
void addCommands(Table& table, const QString& input, const Sizes<QString>& paths, double timeLimit) {
    const QStringList picture{"--step", "structurizecfg", "-o", test::scratchPath("scaling.svg")};
    for (const QString command : {"steps", "check", "render"}) {
        const auto measure = [&](const QString& path) {
            return usageOf(LANESCOPE_BIN "/lanescope",
                           QStringList{command, path} + (command == "render" ? picture : QStringList()));
        };
        const Sizes<Usage> usages{measure(paths[0]), measure(paths[1])};
        addGrowth(table, input, command, usages,
                  target(times(timeLimit), timeGrowth(usages) <= timeLimit && memoryGrowth(usages) <= 10));
    }
}

void addModules(Table& table, const QString& input, const Sizes<KernelRecipe>& recipes) {
    const Sizes<QString> paths{test::generated(recipes[0]), test::generated(recipes[1])};
    const auto compile = [](const QString& path) {
        return usageOf(LANESCOPE_LLVM_TOOLS "/llc", {"-mcpu=gfx90a", path, "-o", "/dev/null"});
    };
    const Sizes<Usage> llc{compile(paths[0]), compile(paths[1])};
    addGrowth(table, input, "llc", llc, "–");
    addCommands(table, input, paths, slack * std::max(10.0, timeGrowth(llc)));
}

void addLogs(Table& table) {
    const auto logOf = [](int functions) {
        const QString module = test::generated({.functions = functions});
        return test::writeScratch(
            QString("%1.log").arg(functions),
            test::runLlvm("llc", {"-mcpu=gfx90a", "-print-after-all", module, "-o", "/dev/null"})
                .err.toUtf8());
    };
    const Sizes<QString> paths{logOf(2), logOf(20)};
    const auto size = [](const QString& path) { return static_cast<double>(QFileInfo(path).size()) / 1e6; };
    addCommands(table,
                QString("log of %1 → %2 MB").arg(size(paths[0]), 0, 'f', 1).arg(size(paths[1]), 0, 'f', 1),
                paths, slack * 10);
}

QByteArray kernelOf(const QString& body) {
    return kernelPreamble + ("define amdgpu_kernel void @k(i1 %c) {\n" + body + "ret void\n}\n").toUtf8();
}

QByteArray chainOf(int blocks) {
    QString body;
    for (int block = 1; block < blocks; ++block)
        body += QString("br label %b%1\nb%1:\n").arg(block);
    return kernelOf(body);
}

QByteArray nestOf(int cycles) {
    QString body;
    for (int depth = 0; depth < cycles; ++depth)
        body += QString("br label %header%1\nheader%1:\n").arg(depth);
    for (int depth = cycles - 1; depth >= 0; --depth)
        body += QString("br i1 %c, label %header%1, label %exit%1\nexit%1:\n").arg(depth);
    return kernelOf(body);
}

void addInputError(Table& table, const QString& input, const QString& path) {
    test::Outcome outcome;
    const double time = medianTimeOf([&] { outcome = test::runLanescope({"steps", path}); });
    if (outcome.exitCode != 2 || !outcome.err.contains("the limit of"))
        qFatal("%s was not refused for its size: %s", qPrintable(input), qPrintable(outcome.err));
    table.add({input, "`steps`, refused", duration(time), "–", "–", "–", target("1 s", time <= 1000)});
}

void addInputErrors(Table& table) {
    const QString huge = test::writeScratch("huge.ll", kernelOf({}));
    QFile::resize(huge, qint64{4} << 30);
    addInputError(table, "a file of 4 GiB", huge);
    addInputError(table, "200,001 blocks", test::writeScratch("chain.ll", chainOf(200001)));
    addInputError(table, "cycles 2000 deep", test::writeScratch("nest.ll", nestOf(2000)));
    addInputError(
        table, "brackets 10000 deep",
        test::writeScratch("brackets.ll", kernelOf("%a = alloca " + QString("[1 x ").repeated(10000) + "i8" +
                                                   QString(10000, ']') + '\n')));
}

} // namespace

Table measureScaling(const QString&) {
    Table table({"Input", "Command", "Time", "Growth", "Memory", "Growth", "Target"});
    addModules(table, "20 → 200 functions", {{{.functions = 20}, {.functions = 200}}});
    addModules(table, "300 → 3000 blocks", {{{.blocks = 300}, {.blocks = 3000}}});
    addLogs(table);
    addInputErrors(table);
    return table;
}

} // namespace lanescope::bench
