#include "tests/window/driver.h"

#include "app/window/appearance.h"
#include "tests/support/inputs.h"
#include "tests/support/recorded.h"
#include "views/lessons/learn_panel.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListView>
#include <QMenuBar>
#include <QPlainTextEdit>
#include <QSettings>
#include <QTextBrowser>

namespace lanescope::test {
namespace {

constexpr int patience = 120000;

template <typename Condition>
void await(const char* what, const Condition& condition) {
    if (!QTest::qWaitFor(condition, patience))
        qFatal("waited in vain for %s", what);
}

QAction* actionStarting(const QWidget& menu, const QString& text) {
    for (QAction* action : menu.actions())
        if (action->text().remove('&').startsWith(text))
            return action;
    qFatal("the menu has no %s", qPrintable(text));
}

} // namespace

Driver::Driver(bool keepSettings) {
    show(keepSettings);
}

Driver::Driver(const QString& path, const Options& options) {
    workspace.session.open(path, options);
    show(false);
    settle();
}

void Driver::show(bool keepSettings) {
    [[maybe_unused]] static const bool once = [] {
        QCoreApplication::setOrganizationName("lanescope-test");
        QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, scratchPath("settings"));
        setUpStyle();
        return true;
    }();
    if (!keepSettings)
        QSettings().clear();
    window = std::make_unique<MainWindow>(workspace, QSize(1500, 940));
    new QAbstractItemModelTester(find<QListView>("passList")->model(),
                                 QAbstractItemModelTester::FailureReportingMode::Fatal, window.get());
    window->show();
    activate();
}

void Driver::settle() {
    QCoreApplication::processEvents();
    if (!QTest::qWaitFor([&] { return isSettled(); }, patience))
        qFatal("waited in vain for %s", pendingWork());
}

const char* Driver::pendingWork() const {
    const FileCheck* check = workspace.checking.check();
    for (const auto& [work, isPending] :
         {std::pair("the engine", !workspace.session.isIdle() || workspace.document.isPending()),
          {"a comparison", workspace.comparing.isRunning() || workspace.folder.isRunning()},
          {"the check", check && check->isRunning()},
          {"the wave", workspace.wave.isLoading()},
          {"the profile", workspace.profiling.isBusy()},
          {"the picture", !workspace.presenter.isIdle() || pane(Side::Before)->isGliding() ||
                              pane(Side::After)->isGliding()},
          {"an explanation", workspace.explaining.isBusy()},
          {"a saved view", !workspace.restoring.isSettled()},
          {"a lesson's view", !find<LearnPanel>("learnPanel")->view.isSettled()}})
        if (isPending)
            return work;
    return nullptr;
}

// With no window manager, nothing gives the focus back after a menu or a dialog.
void Driver::activate() {
    window->activateWindow();
    await("the window", [&] { return window->isActiveWindow(); });
}

void Driver::press(int key, Qt::KeyboardModifiers modifiers) {
    QTest::keyClick(QApplication::focusWidget() ? QApplication::focusWidget() : window.get(),
                    static_cast<Qt::Key>(key), modifiers);
    settle();
}

void Driver::type(const QString& text) {
    QCoreApplication::processEvents();
    QTest::keyClicks(QApplication::focusWidget(), text);
    settle();
}

void Driver::click(const char* widget) {
    auto* target = find<QWidget>(widget);
    QTest::mouseClick(target, Qt::LeftButton, {}, {8, target->height() / 2});
    settle();
}

void Driver::clickTab(const QString& title) {
    for (QTabBar* bar : window->findChildren<QTabBar*>(Qt::FindDirectChildrenOnly))
        for (int tab = 0; bar->isVisible() && tab < bar->count(); ++tab)
            if (bar->tabText(tab).startsWith(title)) {
                QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(tab).center());
                return settle();
            }
    qFatal("there is no tab %s", qPrintable(title));
}

void Driver::clickBlock(Side side, const std::string& name) {
    if (!isInView(side, name))
        qFatal("block %s is out of view", name.c_str());
    QTest::mouseClick(pane(side), Qt::LeftButton, {}, blockRect(side, name).center().toPoint());
    settle();
}

void Driver::clickPass(const QString& name, Qt::MouseButton button) {
    auto* list = find<QListView>("passList");
    const QModelIndex index = list->model()->index(static_cast<int>(listedPasses().indexOf(name)), 0);
    if (!index.isValid())
        qFatal("pass %s is not listed", qPrintable(name));
    list->scrollTo(index);
    const QPoint position = list->visualRect(index).center();
    QTest::mouseClick(list->viewport(), button, {}, position);
    if (button == Qt::RightButton)
        contextMenu(list->viewport(), position);
    settle();
}

void Driver::contextMenu(QWidget* widget, QPoint position) {
    QContextMenuEvent event(QContextMenuEvent::Mouse, position, widget->mapToGlobal(position));
    QApplication::sendEvent(widget, &event);
}

void Driver::choose(const QString& text) {
    await("a menu", [] { return qobject_cast<QMenu*>(QApplication::activePopupWidget()) != nullptr; });
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    QAction* action = actionStarting(*menu, text);
    QMenu* submenu = action->menu();
    QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
    if (submenu)
        await("a submenu", [&] { return submenu->isVisible(); });
    else if (!QApplication::activeModalWidget())
        activate();
    settle();
}

void Driver::chooseFromMenuBar(const QStringList& path) {
    QMenuBar* bar = window->menuBar();
    QTest::mouseClick(bar, Qt::LeftButton, {},
                      bar->actionGeometry(actionStarting(*bar, path.front())).center());
    for (const QString& entry : path.sliced(1))
        choose(entry);
}

void Driver::answerDialog(const QString& path, bool isQuestionNext) {
    await("a file dialog",
          [] { return qobject_cast<QFileDialog*>(QApplication::activeModalWidget()) != nullptr; });
    auto* name = QApplication::activeModalWidget()->findChild<QLineEdit*>("fileNameEdit");
    name->selectAll();
    QTest::keyClicks(name, path);
    QTest::keyClick(name, Qt::Key_Return);
    if (isQuestionNext)
        return;
    await("the dialog to close", [] { return QApplication::activeModalWidget() == nullptr; });
    activate();
    settle();
}

void Driver::wheel(Side side, int notches, Qt::KeyboardModifiers modifiers) {
    const QPointF position = pane(side)->rect().center();
    QWheelEvent event(position, pane(side)->mapToGlobal(position), {}, {0, 120 * notches}, {}, modifiers,
                      Qt::NoScrollPhase, false);
    QApplication::sendEvent(pane(side), &event);
}

void Driver::answerBox(const QString& button) {
    await("a question",
          [] { return qobject_cast<QMessageBox*>(QApplication::activeModalWidget()) != nullptr; });
    QWidget* box = QApplication::activeModalWidget();
    const QMap<QString, QMessageBox::StandardButton> buttons{{"Save", QMessageBox::Save},
                                                             {"Discard", QMessageBox::Discard},
                                                             {"Cancel", QMessageBox::Cancel},
                                                             {"Yes", QMessageBox::Yes},
                                                             {"No", QMessageBox::No}};
    QTest::mouseClick(static_cast<QMessageBox*>(box)->button(buttons[button]), Qt::LeftButton);
    if (window->isVisible() && !QApplication::activeModalWidget())
        activate();
    settle();
}

void Driver::fillDialog(const QList<std::pair<const char*, QString>>& fields) {
    await("a dialog", [] { return QApplication::activeModalWidget() != nullptr; });
    QWidget* dialog = QApplication::activeModalWidget();
    for (const auto& [name, text] : fields) {
        auto* field = dialog->findChild<QWidget*>(name);
        QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(field, text);
    }
    QTest::mouseClick(dialog->findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok), Qt::LeftButton);
    if (!QApplication::activeModalWidget())
        activate();
    settle();
}

QStringList Driver::linksIn(const char* page) const {
    QStringList links;
    for (QTextBlock block = find<QTextBrowser>(page)->document()->begin(); block.isValid();
         block = block.next())
        for (const QTextLayout::FormatRange& range : block.textFormats())
            if (range.format.isAnchor() && !links.contains(range.format.anchorHref()))
                links << range.format.anchorHref();
    return links;
}

void Driver::clickLink(const char* page, const QString& textOrTarget) {
    auto* browser = find<QTextBrowser>(page);
    const auto locate = [&] {
        for (QTextBlock block = browser->document()->begin(); block.isValid(); block = block.next())
            for (const QTextLayout::FormatRange& range : block.textFormats())
                if (range.format.isAnchor() &&
                    (range.format.anchorHref().section('#', 0, 0) == textOrTarget ||
                     block.text().sliced(range.start).startsWith(textOrTarget)))
                    return block.position() + range.start;
        return -1;
    };
    await(qPrintable(textOrTarget), [&] { return locate() >= 0; });
    QTextCursor start(browser->document());
    start.setPosition(locate());
    browser->setTextCursor(start);
    browser->ensureCursorVisible();
    QTest::mouseClick(browser->viewport(), Qt::LeftButton, {},
                      browser->cursorRect(start).center() + QPoint(3, 0));
    settle();
}

QString Driver::steps() const {
    return find<QWidget>("beforeHeader")->accessibleName() + " -> " +
           find<QWidget>("afterHeader")->accessibleName();
}

QStringList Driver::listedPasses() const {
    const QAbstractItemModel* model = find<QListView>("passList")->model();
    QStringList names;
    for (int row = 0; row < model->rowCount(); ++row)
        names << model->index(row, 0).data().toString();
    return names;
}

QString Driver::selected(Side side) const {
    const int block = workspace.selection.block(side);
    return block == none ? "" : qt(pane(side)->scene()->snapshot.blocks[block].name);
}

QRectF Driver::blockRect(Side side, const std::string& name) const {
    const Scene& scene = *pane(side)->scene();
    return pane(side)->camera().transform().mapRect(
        scene.nodes[scene.nodeOfBlock[indexOf(scene.snapshot, name)]].rect);
}

bool Driver::isInView(Side side, const std::string& name) const {
    return QRectF(pane(side)->rect()).contains(blockRect(side, name).center());
}

QString Driver::inspector() const {
    return find<QTextBrowser>("inspector")->toPlainText().simplified();
}

QString Driver::banner() const {
    if (!find<QWidget>("banner")->isVisible())
        return {};
    return find<QLabel>("bannerHeadline")->text() + '\n' +
           find<QPlainTextEdit>("bannerDetails")->toPlainText();
}

} // namespace lanescope::test
