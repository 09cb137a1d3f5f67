#include "tests/bench/tables.h"
#include "tests/bench/timing.h"
#include "tests/support/inputs.h"
#include "tests/window/driver.h"

#include <QPlainTextEdit>
#include <QRegularExpression>

namespace lanescope::bench {
namespace {

constexpr int editCount = 15;

/// Tells one text of the graph from another.
std::vector<std::uint32_t> keysIn(const GraphPane& pane) {
    std::vector<std::uint32_t> keys;
    if (const Scene* scene = pane.scene())
        for (const Block& block : scene->snapshot.blocks)
            for (const Instruction& instruction : block.instructions)
                keys.push_back(instruction.key);
    return keys;
}

class PaintWatcher : public QObject {
public:
    explicit PaintWatcher(GraphPane& pane) : pane_(pane), painted_(keysIn(pane)) {
        pane.installEventFilter(this);
    }

    const std::vector<std::uint32_t>& painted() const { return painted_; }

private:
    bool eventFilter(QObject*, QEvent* event) override {
        if (event->type() == QEvent::Paint && pane_.scene())
            painted_ = keysIn(pane_);
        return false;
    }

    const GraphPane& pane_;
    std::vector<std::uint32_t> painted_;
};

/// Types a new number over the one that `pattern` captures.
double timeEdit(test::Driver& user, const QString& pattern, int number) {
    auto* editor = user.find<QPlainTextEdit>("editor");
    const auto match = QRegularExpression(pattern).match(editor->toPlainText());
    if (!match.hasMatch())
        qFatal("the source has no %s", qPrintable(pattern));
    QTextCursor cursor = editor->textCursor();
    cursor.setPosition(match.capturedStart(1));
    cursor.setPosition(match.capturedEnd(1), QTextCursor::KeepAnchor);
    editor->setTextCursor(cursor);
    user.settle();

    PaintWatcher watcher(*user.pane(Side::After));
    const auto old = watcher.painted();
    const QString digits = QString::number(number);
    QTest::keyClicks(editor, digits.chopped(1));
    const double time = timeOf([&] {
        QTest::keyClicks(editor, digits.right(1));
        while (watcher.painted() == old)
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    });
    const auto timed = watcher.painted();
    user.settle();
    if (keysIn(*user.pane(Side::After)) != timed)
        qFatal("the graph that was timed was not the final one");
    return time;
}

void addKernel(Table& table, const QString& label, const QString& path, const QString& pattern,
               int most = 200) {
    test::Driver user(path);
    QTest::qWait(path.endsWith(".hip") ? 4000 : 0); // as someone would, while its headers are precompiled
    user.workspace.cursor.goTo("structurizecfg");
    user.press(Qt::Key_E);
    std::vector<double> samples(editCount);
    for (int edit = 0; edit < editCount; ++edit)
        samples[edit] = timeEdit(user, pattern, 70001 + 2 * edit);
    const double slowest = std::ranges::max(samples);
    table.add({label, QString::number(user.pane(Side::After)->scene()->snapshot.blocks.size()),
               duration(median(samples)), duration(slowest), target(duration(most), slowest <= most)});
}

} // namespace

Table measureEditing(const QString&) {
    Table table({"Kernel", "Structurized blocks", "Last key to new graph: median", "Slowest", "Target"});
    const QString factor = R"(mul i32 %[\w.]+, (\d+))";
    addKernel(table, "`search-loop.ll`", test::example("search-loop.ll"), factor);
    addKernel(table, "goto 30", test::generated({.blocks = 30, .shape = Shape::Goto}), factor);
    addKernel(table, "`goto.hip`", test::example("goto.hip"), R"(total \^ (\d+))", 300);
    addKernel(table, "`program.hip`", test::kernel("program.hip"), R"(value \* (\d+))", 300);
    return table;
}

} // namespace lanescope::bench
