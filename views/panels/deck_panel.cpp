#include "views/panels/deck_panel.h"

#include "views/controls/named.h"
#include "views/controls/panel_focus.h"

#include <QPushButton>
#include <QtConcurrentRun>

namespace lanescope {
namespace {

constexpr QSize previewSize(192, 108);

struct SlideList : QListWidget {
    void initViewItemOption(QStyleOptionViewItem* option) const override {
        QListWidget::initViewItemOption(option);
        option->decorationPosition = QStyleOptionViewItem::Top;
        option->displayAlignment = Qt::AlignCenter;
    }
};

} // namespace

DeckPanel::DeckPanel(Deck& deck, const std::function<void(int)>& showSlide)
    : deck_(deck),
      list_(named(new SlideList, "deck", "Slides",
                  "Click a slide to show it, double-click to give it a title, and drag it to move it")),
      hint_(new QLabel("Set up a view, and press S to keep it as a slide.")) {
    auto* undo = named(new QPushButton("Put the removed slide back"), "undoRemoval",
                       "Put the removed slide back", "Undo the last removal");
    undo_ = undo;
    focusFirstIn(*this, list_);
    list_->setIconSize(previewSize);
    list_->setSpacing(3);
    list_->setDragDropMode(QAbstractItemView::InternalMove);
    list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setContextMenuPolicy(Qt::ActionsContextMenu);
    hint_->setWordWrap(true);
    hint_->setMargin(10);
    buttons_->setContentsMargins(6, 6, 6, 6);
    buttons_->setSpacing(6);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(hint_);
    layout->addWidget(list_, 1);
    layout->addWidget(undo_);
    layout->addLayout(buttons_);
    addActions();

    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated})
        connect(list_, signal, this, [=, this](QListWidgetItem* item) { showSlide(list_->row(item)); });
    connect(list_, &QListWidget::itemChanged, this,
            [this](QListWidgetItem* item) { deck_.rename(list_->row(item), item->text()); });
    connect(list_->model(), &QAbstractItemModel::rowsMoved, this,
            [this](const QModelIndex&, int from, int, const QModelIndex&, int before) {
                deck_.move(from, before > from ? before - 1 : before);
            });
    connect(undo, &QPushButton::clicked, &deck, &Deck::undoRemoval);
    connect(&deck, &Deck::changed, this, &DeckPanel::refresh);
    connect(&deck, &Deck::currentChanged, this, [this] { list_->setCurrentRow(deck_.current()); });
}

void DeckPanel::addActions() {
    const auto add = [this](const char* text, const QKeySequence& key, const std::function<void(int)>& act) {
        QAction* action = list_->addAction(text, key, this, [=, this] {
            if (list_->currentRow() != none)
                act(list_->currentRow());
        });
        action->setShortcutContext(Qt::WidgetShortcut);
    };
    add("Change the &title", Qt::Key_F2, [this](int row) { list_->editItem(list_->item(row)); });
    add("Move &up", Qt::CTRL | Qt::Key_Up, [this](int row) { deck_.move(row, std::max(row - 1, 0)); });
    add("Move &down", Qt::CTRL | Qt::Key_Down,
        [this](int row) { deck_.move(row, std::min(row + 1, deck_.count() - 1)); });
    add("&Remove", Qt::Key_Delete, [this](int row) { deck_.remove(row); });
}

void DeckPanel::showEvent(QShowEvent*) {
    refresh();
}

void DeckPanel::paintPreview(const Page& page) {
    QtConcurrent::run(&Page::preview, page, qRound(previewSize.width() * devicePixelRatioF()))
        .then(this, [this, page](const QImage& image) {
            for (Preview& preview : previews_)
                if (preview.page == page)
                    for (const QIcon::Mode mode : {QIcon::Normal, QIcon::Selected})
                        preview.icon.addPixmap(QPixmap::fromImage(image), mode);
            refresh();
        });
}

void DeckPanel::refresh() {
    if (!isVisible())
        return;
    const QSignalBlocker isQuiet(list_);
    const std::vector<Preview> earlier = std::exchange(previews_, {});
    // The items stay, as one of them may be in the middle of an edit or a drag.
    while (list_->count() > deck_.count())
        delete list_->item(list_->count() - 1);
    for (int row = 0; const SavedSlide& slide : deck_.slides()) {
        const Page page{slide.title, slide.drawing};
        const auto known = std::ranges::find(earlier, page, &Preview::page);
        previews_.push_back(known == earlier.end() ? Preview{page} : *known);
        if (known == earlier.end())
            paintPreview(page);
        QListWidgetItem* item = row < list_->count() ? list_->item(row) : new QListWidgetItem(list_);
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        item->setSizeHint(previewSize + QSize(0, fontMetrics().height() + 12));
        item->setText(slide.title);
        item->setIcon(previews_.back().icon);
        ++row;
    }
    list_->setCurrentRow(deck_.current());
    list_->scrollToItem(list_->currentItem());
    hint_->setVisible(deck_.count() == 0);
    undo_->setVisible(deck_.canUndoRemoval());
}

} // namespace lanescope
