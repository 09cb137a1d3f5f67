#include "views/passes/pass_panel.h"

#include "views/controls/named.h"
#include "views/controls/panel_focus.h"
#include "views/passes/function_picker.h"
#include "views/passes/pass_delegate.h"

#include <QCheckBox>
#include <QGuiApplication>
#include <QMenu>
#include <QScopedValueRollback>

namespace lanescope {

PassPanel::PassPanel(Workspace& workspace)
    : workspace_(workspace), model_(new PassModel(workspace, this)), list_(new QListView),
      filter_(new QLineEdit) {
    auto* picker = new FunctionPicker(workspace.session);
    picker_ = picker;
    connect(picker, &FunctionPicker::chosen, list_, qOverload<>(&QWidget::setFocus));
    auto* controls = new QVBoxLayout;
    controls->setContentsMargins(8, 8, 8, 6);
    controls->setSpacing(6);
    auto* functions = new QHBoxLayout;
    functions->setSpacing(2);
    functions->addWidget(picker, 1);
    functions->addWidget(picker->createSortButton());
    controls->addLayout(functions);
    addFilters(*controls);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(controls);
    layout->addWidget(list_);

    focusFirstIn(*this, list_);
    list_->setObjectName("passList");
    list_->setAccessibleName("Steps");
    list_->setModel(model_);
    list_->setItemDelegate(new PassDelegate(*model_, workspace.options, list_));
    list_->setMouseTracking(true);
    list_->setAutoScroll(false);
    list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(list_, &QWidget::customContextMenuRequested, this, &PassPanel::showMenu);
    connect(model_, &QAbstractItemModel::rowsAboutToBeRemoved, this, [this] { revealed_ = none; });
    connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& now) {
                if (following_ || model_->isChanging() || now.isEmpty() ||
                    QGuiApplication::mouseButtons().testFlag(Qt::RightButton))
                    return;
                // Queued, because going there may change the rows under the view's own event handler.
                QMetaObject::invokeMethod(
                    this,
                    [this, step = model_->at(now.indexes().front()).step] { workspace_.cursor.goTo(step); },
                    Qt::QueuedConnection);
            });
    connect(&workspace.cursor, &StepCursor::changed, this, &PassPanel::followCursor);
}

QWidget* PassPanel::createFollowBox() {
    auto* box = named(new QComboBox, "follow", "Follow a number",
                      "Show a number at each step, and mark the pass that did most harm to it");
    box->setFocusPolicy(Qt::TabFocus);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(5);
    box->view()->setMinimumWidth(8 * fontMetrics().height());
    box->setMaxVisibleItems(16);
    box->addItem("Follow…");
    for (const Quantity& each : allQuantities())
        box->addItem(each.name);
    connect(box, &QComboBox::currentIndexChanged, this, [this](int index) {
        const Quantity* quantity = index == 0 ? nullptr : &allQuantities()[index - 1];
        workspace_.options.setFollowed(quantity);
        Options options = workspace_.session.options();
        options.countsLiveRegisters = quantity && quantity->resource;
        workspace_.session.setOptions(options);
    });
    // Another file may be opened with other options.
    connect(&workspace_.session, &Session::restarted, box, [this, box] {
        if (const Quantity* quantity = workspace_.options.followed();
            quantity && quantity->resource && !workspace_.session.options().countsLiveRegisters)
            box->setCurrentIndex(0);
    });
    return box;
}

void PassPanel::addFilters(QBoxLayout& layout) {
    filter_->setObjectName("passFilter");
    filter_->setAccessibleName("Filter passes");
    filter_->setPlaceholderText("Filter passes…");
    filter_->setToolTip(
        "Lists every pass with this in its name. Enter goes to the one of that name, or else the first.");
    filter_->setClearButtonEnabled(true);
    auto* graphOnly = new QCheckBox("Graph changes only");
    graphOnly->setObjectName("graphChangesOnly");
    graphOnly->setToolTip("List only the passes that changed blocks or edges. They have a filled dot.");
    auto* unchanged = new QCheckBox("Unchanged passes too");
    unchanged->setObjectName("showUnchanged");
    unchanged->setToolTip("Also list the passes that changed nothing, dimmed");
    auto* row = new QHBoxLayout;
    row->addWidget(filter_, 1);
    row->addWidget(createFollowBox());
    layout.addLayout(row);
    layout.addWidget(graphOnly);
    layout.addWidget(unchanged);

    StepCursor& cursor = workspace_.cursor;
    const auto apply = [=, this, &cursor] {
        cursor.setFilter({filter_->text().trimmed(), unchanged->isChecked(), graphOnly->isChecked()});
    };
    connect(filter_, &QLineEdit::textChanged, this, apply);
    connect(graphOnly, &QCheckBox::clicked, this, apply);
    connect(unchanged, &QCheckBox::clicked, this, apply);
    connect(&cursor, &StepCursor::changed, this, [=, &cursor] {
        graphOnly->setChecked(cursor.filter().onlyGraphChanges);
        unchanged->setChecked(cursor.filter().unchanged);
        unchanged->setEnabled(!cursor.filter().onlyGraphChanges);
    });
    connect(filter_, &QLineEdit::returnPressed, this, [this, &cursor] {
        const Steps steps = workspace_.session.steps();
        const auto first =
            std::ranges::find_if(cursor.listed(), [&](int step) { return cursor.passesFilter(steps, step); });
        if (const int exact = steps.count() > 0
                                  ? steps.trace->findStep(*steps.function, cursor.filter().text.toStdString())
                                  : none;
            exact != none)
            cursor.goTo(exact);
        else if (first != cursor.listed().end())
            cursor.goTo(*first);
        list_->setFocus();
    });
}

void PassPanel::followCursor() {
    const QScopedValueRollback guard(following_, true);
    const int step = workspace_.cursor.current();
    const QModelIndex index = model_->indexOfStep(step);
    list_->selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
    // Only when the step is new, so that arriving steps do not undo the user's scrolling.
    const int earlier = std::exchange(revealed_, step);
    if (earlier != step && index.isValid())
        list_->scrollTo(index, earlier == none ? QAbstractItemView::PositionAtCenter
                                               : QAbstractItemView::EnsureVisible);
}

void PassPanel::showMenu(QPoint position) {
    const QModelIndex index = list_->indexAt(position);
    const int step = index.isValid() ? model_->at(index).step : none;
    followCursor();
    if (step == none)
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const Side side : bothSides) {
        const bool pinned = workspace_.cursor.pinned(side) == step;
        const QString name = side == Side::Before ? "&before" : "&after";
        menu->addAction((pinned ? "Unpin as " : "Pin as ") + name, this,
                        [=, this] { workspace_.cursor.pin(side, pinned ? none : step); });
    }
    menu->addSeparator();
    menu->addAction("&Copy the llc command for this step", this,
                    [this, step] { Q_EMIT copyCommandRequested(step); });
    menu->popup(list_->viewport()->mapToGlobal(position));
}

void PassPanel::focusFilter() {
    filter_->setFocus();
    filter_->selectAll();
}

void PassPanel::focusFunctions() {
    picker_->setFocus();
}

} // namespace lanescope
