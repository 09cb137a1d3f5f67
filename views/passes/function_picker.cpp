#include "views/passes/function_picker.h"

#include "views/controls/rich_text.h"

#include <QCompleter>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListView>

namespace lanescope {

FunctionPicker::FunctionPicker(Session& session)
    : session_(session), functions_(new QStandardItemModel(this)) {
    setObjectName("functionPicker");
    setAccessibleName("Function");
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
        item->setToolTip(QString("<p>%1 %2</p>")
                             .arg(info.isKernel ? "Kernel" : "Function",
                                  QString::fromStdString(info.name).toHtmlEscaped()));
        if (!info.isKernel) {
            QFont italic = font();
            italic.setItalic(true);
            item->setFont(italic);
        }
        added.append(item);
    }
    if (!added.isEmpty())
        functions_->invisibleRootItem()->appendRows(added);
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
