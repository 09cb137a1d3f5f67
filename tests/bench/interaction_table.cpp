#include "tests/bench/subjects.h"
#include "tests/bench/tables.h"
#include "tests/bench/timing.h"
#include "tests/window/driver.h"

namespace lanescope::bench {
namespace {

/// Times what the user does until the frame that answers it has been painted and flushed.
class Stopwatch : public QObject {
public:
    explicit Stopwatch(test::Driver& user) : user_(user) { user.pane(Side::After)->installEventFilter(this); }

    double time(const std::function<void()>& action) {
        return timeOf([&] {
            painted_ = false;
            action();
            while (!painted_)
                QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        });
    }

private:
    bool eventFilter(QObject*, QEvent* event) override {
        painted_ |= event->type() == QEvent::Paint && user_.workspace.presenter.isCurrent();
        return false;
    }

    test::Driver& user_;
    bool painted_ = false;
};

std::vector<double> stepThrough(test::Driver& user) {
    Stopwatch stopwatch(user);
    std::vector<double> presses;
    user.press(Qt::Key_Home);
    while (user.workspace.cursor.neighbour(1) != none) {
        presses.push_back(stopwatch.time([&] { QTest::keyClick(user.pane(Side::After), Qt::Key_Right); }));
        user.settle();
    }
    return presses;
}

/// From the whole graph inward, with some panning at each zoom.
std::vector<double> panAndZoom(test::Driver& user) {
    Stopwatch stopwatch(user);
    std::vector<double> frames;
    user.workspace.cursor.goTo("structurizecfg");
    user.settle();
    user.press(Qt::Key_0);
    while (user.pane(Side::After)->camera().zoom < 1.5) {
        frames.push_back(stopwatch.time([&] { user.wheel(Side::After, 1, Qt::ControlModifier); }));
        for (const int notches : {-2, -2, 3})
            frames.push_back(stopwatch.time([&] { user.wheel(Side::After, notches); }));
    }
    return frames;
}

QString summary(const std::vector<double>& samples, int limit) {
    const double slowest = std::ranges::max(samples);
    return duration(median(samples)) + ", " + duration(slowest) + (slowest <= limit ? "" : " **missed**");
}

} // namespace

Table measureInteraction(const QString& real) {
    Table table({"Kernel", "Structurized blocks", "Detail", "Key to next step: median, slowest",
                 "Frame: median, slowest"});
    const std::vector<Subject> subjects{std::ranges::max(largestFunctionsIn(real), {}, &Subject::blocks),
                                        generatedSubject({.blocks = 350, .shape = Shape::Irreducible}),
                                        generatedSubject({.blocks = 3000, .shape = Shape::Goto})};
    for (const Subject& subject : subjects) {
        test::Driver user;
        user.workspace.session.open(subject.path, {}, subject.function.toStdString());
        user.settle();
        for (const auto& [key, detail] : {std::pair(Qt::Key_1, "names"), {Qt::Key_3, "all code"}}) {
            user.press(key);
            user.press(Qt::Key_0, Qt::ControlModifier);
            const std::vector<double> presses = stepThrough(user);
            table.add({subject.label, QString::number(subject.blocks), detail,
                       summary(presses, subject.blocks <= 600 ? 16 : 50), summary(panAndZoom(user), 16)});
        }
    }
    return table;
}

} // namespace lanescope::bench
