#include "app/window/side_tabs.h"

#include "app/window/examples.h"
#include "app/window/file_dialog.h"

namespace lanescope {
namespace {

Offers offersOf(FileActions& files) {
    Offers offers{
        .course = bundledFolder() + "/lessons",
        .recentFiles = FileActions::recentFiles,
        .open = [&files](const QString& path) { path.isEmpty() ? files.askToOpen() : files.open(path); },
        .settleEdits = [&files](const auto& proceed) { files.settleEdits(proceed); }};
    for (const Example& example : bundledExamples())
        offers.examples.emplace_back(example.title, example.path);
    return offers;
}

} // namespace

SideTabs::SideTabs(Workspace& workspace, FileActions& files)
    : passes(new PassPanel(workspace)), learn(new LearnPanel(workspace, offersOf(files))) {
    setObjectName("sideTabs");
    setDocumentMode(true);
    addTab(passes, "Passes");
    addTab(learn, "Welcome and lessons");
    connect(learn, &LearnPanel::folderWanted, this, &SideTabs::askForLessons);
    connect(this, &QTabWidget::currentChanged, this, [this] {
        if (currentWidget() == learn && !learn->page())
            learn->showWelcome();
    });
    connect(&workspace.session, &Session::restarted, this, [this, &workspace](bool anotherFile) {
        if (anotherFile && (workspace.document.hasFile() || !learn->page()))
            setCurrentWidget(passes);
    });
}

PassPanel& SideTabs::showPasses() {
    parentWidget()->show();
    setCurrentWidget(passes);
    return *passes;
}

LearnPanel& SideTabs::showLearn() {
    parentWidget()->show();
    setCurrentWidget(learn);
    return *learn;
}

void SideTabs::askForLessons() {
    QFileDialog* dialog = createFileDialog(window(), "Open a folder of lessons", "lessonFolder");
    dialog->setFileMode(QFileDialog::Directory);
    connect(dialog, &QFileDialog::fileSelected, this,
            [this](const QString& folder) { showLearn().openFolder(folder); });
    dialog->open();
}

int SideTabs::fittingWidth() const {
    return (currentWidget() == learn ? 23 : 15) * fontMetrics().height();
}

} // namespace lanescope
