// Takes the pictures of the docs, by working the real window.
#include "tests/support/inputs.h"
#include "tests/window/driver.h"

#include <QtWidgets>

namespace lanescope::test {
namespace {

void take(Driver& user, const QDir& folder, const char* name) {
    QTest::qWait(300); // for the docks and the timelines
    user.settle();
    if (!user.window->grab().save(folder.filePath(name)))
        qFatal("cannot write %s", name);
}

void takeStructurizerAndWave(const QDir& folder) {
    Driver user(example("search-loop.ll"));
    take(user, folder, "structurizer.png");
    user.press(Qt::Key_W);
    for (int visit = 0; visit < 10; ++visit)
        user.press(Qt::Key_Period);
    take(user, folder, "wave.png");
}

void takeFinding(const QDir& folder) {
    Driver user(example("irreducible.ll"));
    user.press(Qt::Key_F7);
    auto* findings = user.find<QListWidget>("findings");
    QTest::mouseClick(findings->viewport(), Qt::LeftButton, {},
                      findings->visualItemRect(findings->item(0)).center());
    user.settle();
    user.press(Qt::Key_0);
    take(user, folder, "finding.png");
}

void takeMachineFinding(const QDir& folder) {
    Driver user(kernel("cases/machine/sdwa-ashr16-sign-spreads.ll"));
    user.press(Qt::Key_F7);
    user.press(Qt::Key_F8);
    take(user, folder, "machine-finding.png");
}

void takeProfile(const QDir& folder) {
    Driver user(example("search-loop.ll"));
    user.press(Qt::Key_L, Qt::ControlModifier);
    user.clickLink("learn", "What divergence costs");
    for (int click = 0; click < 2; ++click)
        user.click("nextPage");
    take(user, folder, "profile.png");
}

void takeLesson(const QDir& folder) {
    Driver user(example("search-loop.ll"));
    user.window->greet();
    user.clickLink("learn", "Divergent loop exits and temporal divergence");
    for (int click = 0; click < 4; ++click)
        user.click("nextPage");
    user.clickBlock(Side::After, "after");
    take(user, folder, "lesson.png");
}

void takeComparison(const QDir& folder) {
    Driver user(example("exit-ballot.ll"));
    user.contextMenu(user.pane(Side::After), user.blockRect(Side::After, "found").center().toPoint());
    user.choose("Order inside the loop");
    user.press(Qt::Key_0);
    take(user, folder, "compare.png");
}

} // namespace
} // namespace lanescope::test

int main(int argc, char** argv) {
    using namespace lanescope::test;
    const QApplication application(argc, argv);
    if (argc != 2)
        qFatal("usage: screenshots FOLDER");
    for (const auto takeSome :
         {takeStructurizerAndWave, takeFinding, takeMachineFinding, takeProfile, takeLesson, takeComparison})
        takeSome(QDir(QApplication::arguments().at(1)));
}
