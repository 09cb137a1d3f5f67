#include "app/window/presentation.h"

#include "app/window/actions.h"
#include "app/window/layout_plans.h"
#include "views/controls/named.h"

#include <QtWidgets>

namespace lanescope {

Presentation::Presentation(QMenu& menu, QMainWindow& window, Workspace& workspace, Panels& panels,
                           std::function<void(int)> showSlide)
    : QObject(&window), window_(window), workspace_(workspace), panels_(panels),
      showSlide_(std::move(showSlide)), action_(addAction(menu, "present", "Pre&sentation mode",
                                                          {Qt::Key_F11}, [this](bool on) { present(on); })) {
    action_->setCheckable(true);
    createBar();
    connect(&workspace.wave, &WavePlayer::runsChanged, this, &Presentation::refresh);
    connect(&workspace.cursor, &StepCursor::changed, this, &Presentation::refresh);
    connect(&workspace.selection, &Selection::picked, this, &Presentation::refresh);
    connect(&workspace.profiling, &Profiling::changed, this, &Presentation::refresh);
    connect(&workspace.deck, &Deck::currentChanged, this, &Presentation::refresh);
    connect(panels.learn, &LearnPanel::turned, this, &Presentation::refresh);
    window.installEventFilter(this);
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
    title_->setObjectName("slideTitle");
    title_->setTextFormat(Qt::PlainText);
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* column = static_cast<QBoxLayout*>(window_.centralWidget()->layout());
    column->insertWidget(0, title_);
    column->addWidget(bar_);
    title_->hide();
    bar_->hide();
}

void Presentation::advance(int direction) {
    const int slide = workspace_.deck.current() + direction;
    if (panels_.learn->page())
        panels_.learn->advance(direction);
    else if (!showsSlides())
        workspace_.cursor.goTo(workspace_.cursor.neighbour(direction));
    else if (slide >= 0 && slide < workspace_.deck.count())
        showSlide_(slide);
}

void Presentation::present(bool on) {
    workspace_.options.setPresents(on);
    if (on) {
        earlierState_ = window_.saveState();
        earlierSize_ = window_.size();
        hidden_ = {window_.menuBar(), window_.statusBar(), window_.findChild<QToolBar*>()};
        panels_.docks.rearrange([this] {
            placePanels(Layout::Learning, window_, panels_.docks);
            for (const auto& [panel, dock] : panels_.docks.all())
                dock->hide();
        });
    }
    for (QWidget* widget : hidden_)
        widget->setVisible(!on);
    // The shortcuts of a hidden menu bar would stop working.
    for (QAction* entry : window_.menuBar()->actions())
        on ? window_.addAction(entry) : window_.removeAction(entry);
    bar_->setVisible(on);
    title_->hide();
    window_.setWindowState(window_.windowState().setFlag(Qt::WindowFullScreen, on));
    on ? refresh() : putPanelsBack();
    if (on && showsSlides() && workspace_.deck.current() == none)
        showSlide_(0);
}

void Presentation::putPanelsBack() {
    panels_.docks.rearrange([this] {
        window_.restoreState(earlierState_);
        panels_.dismissIdle();
    });
    if (window_.size() == earlierSize_)
        earlierState_.clear();
}

/// The window gets its new size some time after the mode has changed.
bool Presentation::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::Resize)
        QMetaObject::invokeMethod(
            this,
            [this] {
                if (workspace_.options.presents())
                    return showPanels();
                if (!earlierState_.isEmpty())
                    putPanelsBack();
                earlierState_.clear();
            },
            Qt::QueuedConnection);
    return false;
}

void Presentation::showPanels() {
    const WavePlayer& wave = workspace_.wave;
    const bool showsLanes = wave.isOn() && wave.errorText().empty();
    Docks& docks = panels_.docks;
    for (const auto& [panel, isWanted] : {std::pair(Panel::Lanes, showsLanes),
                                          {Panel::Profile, workspace_.profiling.isOn() && !showsLanes},
                                          {Panel::Learn, panels_.learn->page() != nullptr},
                                          {Panel::Inspector, workspace_.selection.handle().has_value()}}) {
        const bool isBelow = panel == Panel::Lanes || panel == Panel::Profile;
        docks[panel].setVisible(isWanted);
        if (isWanted)
            window_.resizeDocks({&docks[panel]},
                                {isBelow ? window_.height() * 36 / 100 : window_.width() / 4},
                                isBelow ? Qt::Vertical : Qt::Horizontal);
    }
}

void Presentation::refresh() {
    if (!workspace_.options.presents())
        return;
    showPanels();
    const Deck& deck = workspace_.deck;
    const std::vector<int>& listed = workspace_.cursor.listed();
    const auto at = std::ranges::find(listed, workspace_.cursor.current()) - listed.begin();
    const QString filter = workspace_.cursor.filter().text;
    position_->setTextFormat(Qt::PlainText);
    if (showsSlides())
        position_->setText(QString("Slide %1 of %2").arg(deck.current() + 1).arg(deck.count()));
    else if (panels_.learn->page())
        position_->clear();
    else
        position_->setText(QString("%1 of %2").arg(at + 1).arg(listed.size()) +
                           (filter.isEmpty() ? "" : " with “" + filter + "”"));
    title_->setVisible(showsSlides() && deck.current() != none);
    if (title_->isVisible())
        title_->setText(deck.slides()[deck.current()].title);
}

} // namespace lanescope
