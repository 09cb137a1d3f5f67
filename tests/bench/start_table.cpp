#include "app/window/run_window.h"
#include "tests/bench/subjects.h"
#include "tests/bench/tables.h"
#include "tests/bench/timing.h"
#include "tests/support/inputs.h"
#include "views/graph/graph_pane.h"

#include <QCoreApplication>
#include <QTimer>

namespace lanescope::bench {
namespace {

class PictureWatcher : public QObject {
    bool eventFilter(QObject* object, QEvent* event) override {
        // Only the pane on the left needs both steps; by the next turn of the loop the frame is on screen.
        if (event->type() == QEvent::Paint && object->objectName() == "beforePane" &&
            static_cast<GraphPane*>(object)->scene())
            QTimer::singleShot(0, [] { std::_Exit(0); });
        return false;
    }
};

double timeToPicture(const QString& path, const QString& function) {
    return medianTimeOf(
        [&] { mustRun(QCoreApplication::applicationFilePath(), {"--first-picture", path, function}); });
}

} // namespace

int showFirstPicture(const QString& path, const QString& function, char** argv) {
    qputenv("XDG_CONFIG_HOME", "/nonexistent");
    qputenv("XDG_DATA_HOME", "/nonexistent");
    qAddPreRoutine([] { QCoreApplication::instance()->installEventFilter(new PictureWatcher); });
    int argc = 1;
    runWindow({.path = path, .function = function.toStdString(), .step = "structurizecfg"}, argc, argv);
    return 1;
}

Table measureStart(const QString& real) {
    Table table({"Function", "Structurized blocks", "Start to first picture", "Target"});
    std::vector<std::pair<double, Subject>> starts;
    for (const Subject& subject : largestFunctionsIn(real))
        starts.emplace_back(timeToPicture(subject.path, subject.function), subject);
    std::ranges::sort(starts, {}, [](const auto& each) { return each.first; });
    const auto add = [&](const QString& rank, const std::pair<double, Subject>& start) {
        const auto& [time, subject] = start;
        table.add({subject.label + QString(", %1 of %2 real").arg(rank).arg(starts.size()),
                   QString::number(subject.blocks), duration(time), target("250 ms", time <= 250)});
    };
    add("median", starts[starts.size() / 2]);
    add("second slowest", starts[starts.size() - 2]);
    add("slowest", starts.back());

    const QString module = test::generated({.blocks = 10, .functions = 10000});
    const double llc = medianTimeOf([&] {
        mustRun(LANESCOPE_LLVM_TOOLS "/llc",
                {"-mcpu=gfx90a", "-stop-before=structurizecfg", module, "-o", "/dev/null"});
    });
    const double ours = timeToPicture(module, "kernel9999");
    table.add({"The last of 10,000", "–", duration(ours),
               target("`llc -stop-before=structurizecfg`, " + duration(llc), ours <= llc)});
    return table;
}

} // namespace lanescope::bench
