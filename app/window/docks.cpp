#include "app/window/docks.h"

#include "views/controls/named.h"

#include <QtWidgets>

#include <ranges>

namespace lanescope {
namespace {

/// The row inside is hidden while a tab stands for it, which leaves the bar no height.
QWidget* createTitleBar(QDockWidget* dock) {
    auto* row = new QFrame;
    row->setObjectName("dockHeading");
    auto* title = new QLabel(dock->windowTitle().toUpper());
    title->setToolTip("Drag to move this panel; double-click to float it");
    auto* close =
        named(new QToolButton, "closeDock", "Close the panel", "Close; View ▸ Panels opens it again");
    close->setText("×");
    close->setFocusPolicy(Qt::NoFocus);
    row->setLayout(new QHBoxLayout);
    row->layout()->setContentsMargins(7, 0, 3, 0);
    row->layout()->addWidget(title);
    row->layout()->addWidget(close);
    QObject::connect(close, &QToolButton::clicked, dock, &QWidget::close);
    QObject::connect(dock, &QWidget::windowTitleChanged, title,
                     [title](const QString& text) { title->setText(text.toUpper()); });
    auto* bar = new QWidget;
    bar->setLayout(new QVBoxLayout);
    bar->layout()->setContentsMargins({});
    bar->layout()->addWidget(row);
    return bar;
}

} // namespace

void raiseTab(QDockWidget& dock) {
    // Qt does nothing for a widget that is last among its siblings, whichever tab is in front.
    dock.lower();
    dock.raise();
}

Docks::Docks(QMainWindow& window) : QObject(&window), window_(window) {
    window.setDockOptions(QMainWindow::AllowNestedDocks | QMainWindow::AllowTabbedDocks |
                          QMainWindow::GroupedDragging);
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    window.setDocumentMode(true);
}

void Docks::add(Panel panel, const char* name, const QString& title, QWidget* content) {
    QDockWidget* dock = docks_[panel] = new QDockWidget(title, &window_);
    dock->setObjectName(name);
    // A dock whose own widget is hidden shrinks to nothing.
    auto* holder = new QWidget;
    auto* column = new QVBoxLayout(holder);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(content);
    column->addStrut(120);
    content->hide();
    dock->setWidget(holder);
    dock->setTitleBarWidget(createTitleBar(dock));
    const auto moved = [this] {
        if (!isRearranging_)
            Q_EMIT movedByUser();
    };
    connect(dock, &QDockWidget::dockLocationChanged, this, moved);
    connect(dock, &QDockWidget::topLevelChanged, this, moved);
    // Queued, because Qt reports these from the middle of its layout.
    connect(dock, &QDockWidget::visibilityChanged, this, &Docks::refresh, Qt::QueuedConnection);
    connect(dock, &QDockWidget::dockLocationChanged, this, &Docks::refresh, Qt::QueuedConnection);
    connect(dock, &QDockWidget::topLevelChanged, this, &Docks::refresh, Qt::QueuedConnection);
    connect(dock->toggleViewAction(), &QAction::triggered, this, [this, panel](bool isOpen) {
        if (isOpen)
            open(panel, true);
    });
}

bool Docks::isInFront(Panel panel) const {
    // Qt leaves the tabs behind visible, and moves them out of the window.
    const QDockWidget& dock = (*this)[panel];
    return dock.isVisible() && (dock.isFloating() || dock.geometry().right() >= 0);
}

void Docks::refresh() {
    if (isRearranging_)
        return;
    for (const auto& [panel, dock] : docks_) {
        const bool hasTab =
            std::ranges::any_of(window_.tabifiedDockWidgets(dock), std::not_fn(&QWidget::isHidden));
        dock->titleBarWidget()->findChild<QFrame*>()->setVisible(!hasTab);
    }
    for (const auto& [panel, dock] : docks_)
        if (!isInFront(panel)) {
            // Qt would pass the focus to the next field, which would take the keys.
            if (dock->isAncestorOf(window_.focusWidget()))
                window_.centralWidget()->setFocus();
            content(panel).hide();
        }
    for (const auto& [panel, dock] : docks_)
        if (isInFront(panel) && content(panel).isHidden()) {
            content(panel).show();
            Q_EMIT cameToFront(panel);
        }
}

void Docks::show(Panel panel) {
    QDockWidget& dock = (*this)[panel];
    if (!isAvailable(panel))
        return;
    if (dock.isHidden())
        onLoan_.insert(panel);
    dock.show();
    window_.layout()->activate();
    raiseTab(dock);
    refresh();
}

void Docks::open(Panel panel, bool comesToFront) {
    const auto inFront = docks_ | std::views::keys |
                         std::views::filter([this](Panel each) { return isInFront(each); }) |
                         std::ranges::to<std::vector>();
    (*this)[panel].show();
    window_.layout()->activate();
    for (const Panel each : comesToFront ? std::vector{panel} : inFront)
        raiseTab((*this)[each]);
    onLoan_.erase(panel);
    refresh();
}

void Docks::dismiss(Panel panel) {
    QDockWidget& dock = (*this)[panel];
    if (onLoan_.erase(panel) > 0) {
        dock.hide();
    } else if (isInFront(panel) || isRearranging_) {
        const QList<QDockWidget*> tabs = window_.tabifiedDockWidgets(&dock);
        // These two start work when they come to the front.
        const auto next = std::ranges::find_if(tabs, [this](const QDockWidget* tab) {
            return !tab->isHidden() && tab != docks_[Panel::Lanes] && tab != docks_[Panel::Profile];
        });
        if (next != tabs.end() && dock.geometry().right() >= 0)
            raiseTab(**next);
    }
    refresh();
}

void Docks::returnLoans() {
    for (const Panel panel : std::exchange(onLoan_, {}))
        (*this)[panel].hide();
}

void Docks::setAvailable(Panel panel, bool isAvailable) {
    QDockWidget& dock = (*this)[panel];
    if (dock.toggleViewAction()->isEnabled() == isAvailable)
        return;
    dock.toggleViewAction()->setEnabled(isAvailable);
    if (!isAvailable) {
        dismiss(panel);
        dock.hide();
    }
}

void Docks::rearrange(const std::function<void()>& change) {
    const QPointer<QWidget> focus = window_.focusWidget();
    window_.centralWidget()->setFocus();
    {
        const QScopedValueRollback guard(isRearranging_, true);
        onLoan_.clear();
        change();
        for (const auto& [panel, dock] : docks_)
            if (!isAvailable(panel))
                dock->hide();
        window_.layout()->activate();
    }
    const QSignalBlocker isQuiet(this);
    refresh();
    if (focus && focus->isVisible())
        focus->setFocus();
}

} // namespace lanescope
