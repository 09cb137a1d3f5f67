// A patch to LLVM's own structurizer, in the window and on a folder.
#include "tests/bench/tables.h"
#include "tests/bench/timing.h"
#include "tests/support/inputs.h"
#include "tests/support/llvm_tree.h"
#include "tests/support/programs.h"
#include "tests/window/driver.h"

namespace lanescope::bench {
namespace {

const QString structurizer = "lib/Transforms/Scalar/StructurizeCFG.cpp";

double timeSaving(const test::LlvmTree& tree) {
    Options patched{.llvmSource = tree.root.toStdString()};
    Options baseline = patched;
    baseline.isUnpatched = true;
    const QString path = test::example("exit-ballot.ll");
    test::Driver user(path, patched);
    user.workspace.comparing.start({{path, path}, {baseline, patched}});
    user.settle();
    QByteArray name = "\"Flow1\"";
    std::vector<double> times;
    for (const QByteArray next : {"\"Flow2\"", "\"Flow3\"", "\"Flow4\""})
        times.push_back(timeOf([&] {
            tree.replace(structurizer, std::exchange(name, next), next);
            const auto isDrawn = [&] {
                return user.isSettled() &&
                       std::ranges::any_of(
                           user.pane(Side::After)->scene()->snapshot.blocks, [&](const Block& each) {
                               return each.name.starts_with(next.sliced(1).chopped(1).toStdString());
                           });
            };
            if (!QTest::qWaitFor(isDrawn, 60'000))
                qFatal("the saved pass was not drawn");
        }));
    return median(times);
}

} // namespace

Table measurePatching(const QString&) {
    const QByteArray source =
        test::readFile(qEnvironmentVariable("LANESCOPE_LLVM_SOURCE") + '/' + structurizer);
    if (source.isEmpty())
        qFatal("LANESCOPE_LLVM_SOURCE has to name the llvm folder of LLVM 21's or 22's source");
    const test::LlvmTree tree("tree");
    tree.write(structurizer, source);
    tree.git({"add", "."});
    tree.git({"commit", "-m", "Add the structurizer"});
    tree.replace(structurizer, "\"Flow\"", "\"Flow1\"");

    constexpr int files = 100;
    QStringList paths;
    for (std::uint32_t seed = 0; seed < files; ++seed)
        paths << test::generated({.blocks = 8 + static_cast<int>(seed % 5) * 4,
                                  .shape = allShapes[seed % std::size(allShapes)],
                                  .seed = seed});
    const QString folder = test::folderOf("tests", paths);
    const double compare = timeOf([&] {
        // With the option, their assembly differs too, and so each is compared in full.
        if (const test::Outcome outcome =
                test::runLanescope({"compare", folder, "--llvm-source", tree.root, "--patched-options=-O1",
                                    "-o", test::scratchPath("review.md")});
            outcome.exitCode != 1)
            qFatal("compare failed: %s", qPrintable(outcome.err));
    });
    const double saving = timeSaving(tree);
    Table table({"What", "Measured", "Target"});
    table.add({"From saving `StructurizeCFG.cpp` to both new graphs", duration(saving),
               target("6 s", saving <= 6000)});
    table.add({QString("`compare -o review.md` of %1 small files, the cache cold").arg(files),
               duration(compare), target("30 s", compare <= 30'000)});
    return table;
}

} // namespace lanescope::bench
