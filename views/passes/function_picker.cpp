#include "views/passes/function_picker.h"

#include "core/model/wording.h"
#include "views/controls/named.h"
#include "views/controls/rich_text.h"

#include <QActionGroup>
#include <QCompleter>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListView>
#include <QMenu>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QToolButton>

namespace lanescope {
namespace {

enum Role : std::uint16_t { PositionRole = Qt::UserRole + 1, SizeRole };

/// Puts a function's size at the right of its name.
class SizeDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const int size = index.data(SizeRole).toInt();
        const QString text = size == 0 ? "" : QString::fromStdString(withCommas(size));
        QStyleOptionViewItem name = option;
        name.rect.setRight(option.rect.right() - option.fontMetrics.horizontalAdvance(text) - 12);
        QStyledItemDelegate::paint(painter, name, index);
        painter->setPen(option.palette.placeholderText().color());
        painter->setFont(option.font);
        painter->drawText(option.rect.adjusted(0, 0, -6, 0), Qt::AlignRight | Qt::AlignVCenter, text);
    }
};

} // namespace

FunctionPicker::FunctionPicker(Session& session)
    : session_(session), functions_(new QStandardItemModel(this)) {
    setObjectName("functionPicker");
    setAccessibleName("Function");
    functions_->setSortRole(PositionRole);
    setModel(functions_);
    setEditable(true);
    setInsertPolicy(NoInsert);
    setMaxVisibleItems(24);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(8);
    lineEdit()->setPlaceholderText("Function");
    completer()->setCompletionMode(QCompleter::PopupCompletion);
    completer()->setFilterMode(Qt::MatchContains);
    for (QAbstractItemView* list : {view(), completer()->popup()}) {
        static_cast<QListView*>(list)->setUniformItemSizes(true);
        list->setMinimumWidth(380);
        list->setItemDelegate(new SizeDelegate(list));
    }

    connect(this, &QComboBox::activated, this, [this](int row) {
        session_.setFunction(itemData(row).toString().toStdString());
        Q_EMIT chosen();
    });
    connect(&session, &Session::restarted, this, [this] {
        clear();
        known_ = 0;
        current_.clear();
    });
    connect(&session, &Session::updated, this, &FunctionPicker::refresh);
}

QWidget* FunctionPicker::createSortButton() {
    auto* button = named(new QToolButton, "sortFunctions", "Sort the functions", "Sort the functions");
    button->setText("⇅");
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(new QMenu(button));
    auto* orders = new QActionGroup(button);
    for (const auto& [text, role] : {std::pair<const char*, int>("As in the &file", PositionRole),
                                     {"By &name", Qt::DisplayRole},
                                     {"By &size", SizeRole}}) {
        QAction* order = orders->addAction(button->menu()->addAction(text, this, [this, role] {
            functions_->setSortRole(role);
            sort();
            showCurrent();
        }));
        order->setCheckable(true);
        order->setChecked(role == PositionRole);
    }
    return button;
}

void FunctionPicker::sort() {
    functions_->sort(0, functions_->sortRole() == SizeRole ? Qt::DescendingOrder : Qt::AscendingOrder);
}

void FunctionPicker::refresh() {
    const auto& functions = session_.recording()->trace().functions();
    const Steps steps = session_.steps();
    const QString name = steps.function ? QString::fromStdString(steps.function->info().name) : "";
    QList<QStandardItem*> added;
    for (; known_ < functions.size(); ++known_) {
        const FunctionInfo& info = functions[known_].info();
        if (info.isInternal)
            continue;
        auto* item = new QStandardItem(QString::fromStdString(info.demangled));
        item->setData(QString::fromStdString(info.name), Qt::UserRole);
        item->setData(static_cast<int>(known_), PositionRole);
        item->setData(info.size, SizeRole);
        const std::string size = counted(info.size, session_.source().isFinished() ? "byte" : "instruction");
        item->setToolTip(QString("<p>%1 %2<br>%3</p>")
                             .arg(info.isKernel ? "Kernel" : "Function",
                                  QString::fromStdString(info.name).toHtmlEscaped(),
                                  info.size == 0 ? "" : escaped(size)));
        if (!info.isKernel) {
            QFont italic = font();
            italic.setItalic(true);
            item->setFont(italic);
        }
        added.append(item);
    }
    if (!added.isEmpty())
        functions_->invisibleRootItem()->appendRows(added);
    if (!added.isEmpty() && functions_->sortRole() != PositionRole)
        sort();
    if (current_ == name && added.isEmpty())
        return;
    current_ = name;
    showCurrent();
}

void FunctionPicker::showCurrent() {
    const Steps steps = session_.steps();
    setCurrentIndex(findData(current_));
    setEditText(steps.function ? QString::fromStdString(steps.function->info().demangled) : "");
    lineEdit()->setCursorPosition(0);
    setToolTip(tooltipOf(currentText()) + "<p>Type to find another function.</p>");
}

void FunctionPicker::focusInEvent(QFocusEvent* event) {
    QComboBox::focusInEvent(event);
    // Queued, because the click that brought the focus would drop the selection again.
    if (event->reason() != Qt::PopupFocusReason)
        QMetaObject::invokeMethod(lineEdit(), &QLineEdit::selectAll, Qt::QueuedConnection);
}

// Qt would take the first name that differs only in case.
void FunctionPicker::keyPressEvent(QKeyEvent* event) {
    const bool accepts = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    const int exact =
        accepts && !completer()->popup()->currentIndex().isValid() ? findText(currentText()) : -1;
    if (exact < 0)
        return QComboBox::keyPressEvent(event);
    completer()->popup()->hide();
    Q_EMIT activated(exact);
}

void FunctionPicker::focusOutEvent(QFocusEvent* event) {
    QComboBox::focusOutEvent(event);
    if (event->reason() != Qt::PopupFocusReason)
        showCurrent();
}

} // namespace lanescope
