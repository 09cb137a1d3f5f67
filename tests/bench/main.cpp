// benchmark REAL-KERNELS DOCUMENT [TABLE...]: measures Lanescope beside its peers. `./dev bench` runs it.
#include "tests/bench/tables.h"
#include "tests/support/inputs.h"

#include <QApplication>

#include <iostream>

int main(int argc, char** argv) {
    using namespace lanescope::bench;
    const QStringList arguments(argv + 1, argv + argc);
    const QString first = arguments.value(0);
    if (first == "--first-picture")
        return showFirstPicture(arguments.value(1), arguments.value(2), argv);
    if (first.startsWith("--")) {
        const QCoreApplication application(argc, argv);
        return first == "--record" ? recordEverything(arguments.value(1)) : printPeakOf(arguments.sliced(1));
    }

    // An engine that the user has built would take the place of the dumps, and a warm cache would flatter.
    qputenv("XDG_CACHE_HOME", lanescope::test::scratchPath("cache").toUtf8());
    const QApplication application(argc, argv);
    const QMap<QString, Table (*)(const QString&)> tables{
        {"layout", measureLayout},       {"render", measureRender},     {"pipeline", measurePipeline},
        {"start", measureStart},         {"waves", measureWaves},       {"interaction", measureInteraction},
        {"compare", measureCompare},     {"logs", measureLogs},         {"editing", measureEditing},
        {"scaling", measureScaling},     {"commands", measureCommands}, {"actions", measureActions},
        {"hunting", measureHunting},     {"patching", measurePatching}, {"checking", measureChecking},
        {"machine", measureMachineCode}, {"sources", measureSources},   {"profiling", measureProfiling}};
    for (const QString& name : arguments.size() > 2 ? arguments.sliced(2) : tables.keys()) {
        if (!tables.contains(name)) {
            std::cerr << "The tables are: " << tables.keys().join(", ").toStdString() << '\n';
            return 2;
        }
        std::cout << '\n';
        if (!tables[name](first).writeInto(arguments.value(1), name)) {
            std::cerr << "Cannot write this table into " << arguments.value(1).toStdString() << '\n';
            return 1;
        }
    }
}
