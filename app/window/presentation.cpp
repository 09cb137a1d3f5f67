#include "app/window/presentation.h"

#include "app/window/actions.h"
#include "views/controls/named.h"

#include <QtWidgets>

namespace lanescope {

Presentation::Presentation(QMenu& menu, QMainWindow& window, Workspace& workspace, SideTabs& side,
                           BottomTabs& bottom)
    : QObject(&window), window_(window), workspace_(workspace), side_(side), bottom_(bottom),
      action_(
          addAction(menu, "present", "Pre&sentation mode", {Qt::Key_F11}, [this](bool on) { present(on); })) {
    action_->setCheckable(true);
    createBar();
    connect(&workspace.wave, &WavePlayer::runsChanged, this, &Presentation::refresh);
    connect(&workspace.cursor, &StepCursor::changed, this, &Presentation::refresh);
    connect(side.learn, &LearnPanel::turned, this, &Presentation::refresh);
}

void Presentation::createBar() {
    auto* row = new QHBoxLayout(bar_);
    row->setContentsMargins(8, 0, 8, 0);
    const auto addButton = [&](const char* name, const char* text, const char* tip, Qt::Key key,
                               auto action) {
        auto* button = named(new QToolButton, name, tip, tip);
        button->setText(text);
        button->setFocusPolicy(Qt::NoFocus);
        button->setShortcut(key);
        connect(button, &QToolButton::clicked, this, action);
        row->addWidget(button);
    };
    // Page Up and Page Down are what a presenter's remote sends.
    addButton("presentBack", " ‹ ", "Back (Page Up)", Qt::Key_PageUp, [this] { advance(-1); });
    row->addWidget(position_);
    addButton("presentOn", " › ", "On (Page Down)", Qt::Key_PageDown, [this] { advance(1); });
    row->addStretch();
    addButton("leavePresentation", "Leave (Esc)", "Leave the presentation", Qt::Key_unknown,
              [this] { action_->trigger(); });
    window_.centralWidget()->layout()->addWidget(bar_);
    bar_->hide();
}

void Presentation::advance(int direction) {
    if (side_.learn->page())
        side_.learn->advance(direction);
    else
        workspace_.cursor.goTo(workspace_.cursor.neighbour(direction));
}

void Presentation::present(bool on) {
    workspace_.options.setPresents(on);
    for (QWidget* widget : std::exchange(hidden_, {}))
        widget->show();
    for (QWidget* widget : on ? window_.findChildren<QWidget*>(Qt::FindDirectChildrenOnly)
                                    << side_.tabBar() << bottom_.tabBar()
                              : QWidgetList())
        if (widget->isVisible() && widget != window_.centralWidget() && !widget->isWindow())
            hidden_ << widget;
    for (QWidget* widget : hidden_)
        widget->hide();
    // The shortcuts of a hidden menu bar would stop working.
    for (QAction* entry : window_.menuBar()->actions())
        on ? window_.addAction(entry) : window_.removeAction(entry);
    bar_->setVisible(on);
    refresh();
    window_.setWindowState(window_.windowState().setFlag(Qt::WindowFullScreen, on));
}

void Presentation::refresh() {
    if (!workspace_.options.presents())
        return;
    const WavePlayer& wave = workspace_.wave;
    const bool showsLanes = wave.isOn() && wave.errorText().empty();
    if (showsLanes)
        bottom_.showTab("lanes");
    bottom_.parentWidget()->setVisible(showsLanes);
    side_.parentWidget()->setVisible(side_.learn->page() != nullptr);
    const std::vector<int>& listed = workspace_.cursor.listed();
    const auto at = std::ranges::find(listed, workspace_.cursor.current()) - listed.begin();
    const QString filter = workspace_.cursor.filter().text;
    position_->setTextFormat(Qt::PlainText);
    position_->setText(side_.learn->page() ? ""
                                           : QString("%1 of %2").arg(at + 1).arg(listed.size()) +
                                                 (filter.isEmpty() ? "" : " with “" + filter + "”"));
}

} // namespace lanescope
