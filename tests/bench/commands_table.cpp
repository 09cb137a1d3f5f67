// Every command, as a whole process.
#include "tests/bench/subjects.h"
#include "tests/bench/tables.h"
#include "tests/bench/timing.h"
#include "tests/support/inputs.h"
#include "tests/support/programs.h"

namespace lanescope::bench {
namespace {

/// FILE, FUNCTION, BLOCK and OUT stand for those of the subject.
const QList<std::pair<const char*, QString>> commands{
    {"`steps`", "steps FILE"},
    {"`show`", "show FILE --function FUNCTION --step structurizecfg"},
    {"`show --step asm`", "show FILE --step asm"},
    {"`explain`", "explain FILE --function FUNCTION --value BLOCK"},
    {"`explain` at a later step", "explain FILE --function FUNCTION --value BLOCK --step structurizecfg"},
    {"`render` as SVG", "render FILE --function FUNCTION -o OUT.svg"},
    {"`render` as PNG", "render FILE --function FUNCTION -o OUT.png"},
    {"`render` as PDF", "render FILE --function FUNCTION -o OUT.pdf"},
    {"`render` as a report", "render FILE --function FUNCTION -o OUT.html"},
    {"`render --all-steps`", "render FILE --function FUNCTION --all-steps -o OUT.pdf"},
    {"`render` as a workspace, with its check", "render FILE --function FUNCTION -o OUT.lanescope"},
    {"`show` of that workspace", "show OUT.lanescope"},
    {"`run`", "run FILE --function FUNCTION --step structurizecfg"},
    {"`check`", "check FILE"},
    {"`check -O1`", "check FILE -O1"},
    {"`compare`, -O1 with -O2", "compare FILE --baseline-options=-O1"},
    {"`steps --llvm 19`", "steps FILE --llvm 19"},
    {"`check --llvm 19`", "check FILE --llvm 19"},
    {"`compare --baseline 19`", "compare FILE --baseline 19"}};

double timeCommand(const QStringList& arguments) {
    return medianTimeOf([&] {
        if (const test::Outcome outcome = test::runLanescope(arguments);
            outcome.exitCode == 2 || outcome.exitCode < 0)
            qFatal("%s failed: %s", qPrintable(arguments.join(' ')), qPrintable(outcome.err));
    });
}

QString cell(double time, double llc) {
    return duration(time) + ", " + times(time / llc);
}

} // namespace

Table measureCommands(const QString& real) {
    const std::vector<Subject> subjects = threeSizes(real);
    QStringList headings{"Command"};
    QStringList row{"`llc`"};
    std::vector<double> llc;
    for (const Subject& subject : subjects) {
        headings << subject.label;
        row << duration(llc.emplace_back(medianTimeOf([&] {
            mustRun(LANESCOPE_LLVM_TOOLS "/llc", {"-mcpu=gfx90a", subject.path, "-o", "/dev/null"});
        })));
    }
    Table table(headings);
    table.add(row);
    for (const auto& [label, words] : commands) {
        row = {label};
        for (std::size_t index = 0; index < subjects.size(); ++index) {
            const Subject& subject = subjects[index];
            const QString block =
                QString::fromStdString(subject.snapshots.after.unpack().blocks.front().name);
            row << cell(
                timeCommand(words.split(' ')
                                .replaceInStrings("OUT", test::scratchPath("out" + QString::number(index)))
                                .replaceInStrings("BLOCK", block)
                                .replaceInStrings("FUNCTION", subject.function)
                                .replaceInStrings("FILE", subject.path)),
                llc[index]);
        }
        table.add(row);
    }
    return table;
}

Table measureProfiling(const QString& real) {
    std::vector<std::tuple<double, QString, double>> results;
    for (const Subject& subject : largestFunctionsIn(real)) {
        if (subject.function.front().isDigit()) // llvm-extract needs a name
            continue;
        const QString path = test::writeScratch("alone.ll", extracted(subject.path, subject.function));
        const double llc = medianTimeOf(
            [&] { mustRun(LANESCOPE_LLVM_TOOLS "/llc", {"-mcpu=gfx90a", path, "-o", "/dev/null"}); });
        results.emplace_back(timeCommand({"profile", path, "--function", subject.function}) / llc,
                             subject.function, llc);
    }
    std::ranges::sort(results);
    const auto largest = std::ranges::max(results, {}, [](const auto& each) { return std::get<2>(each); });
    Table table(
        {QString("Of %1 real functions").arg(results.size()), "Function", "`llc`", "`profile`", "Target"});
    for (const auto& [label, result] : {std::pair("The median", results[results.size() / 2]),
                                        {"The worst", results.back()},
                                        {"The largest", largest}}) {
        const auto& [ratio, function, llc] = result;
        table.add(
            {label, '`' + function + '`', duration(llc), cell(ratio * llc, llc), target("2×", ratio <= 2)});
    }
    return table;
}

} // namespace lanescope::bench
