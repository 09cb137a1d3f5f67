#include "app/window/slides_dialog.h"

#include "app/window/dialog_parts.h"
#include "core/model/wording.h"
#include "views/controls/named.h"

#include <QtConcurrentRun>
#include <QtWidgets>

namespace lanescope {
namespace {

std::vector<int> tickedIn(const QListWidget& list) {
    std::vector<int> indices;
    for (int row = 0; row < list.count(); ++row)
        if (list.item(row)->checkState() == Qt::Checked)
            indices.push_back(list.item(row)->data(Qt::UserRole).toInt());
    return indices;
}

/// They are painted one after the other, for as long as the list is there.
void addPreviews(QListWidget* list, const std::vector<OfferedPage>& offered) {
    list->setIconSize({160, 90});
    QPixmap blank(list->iconSize());
    blank.fill(list->palette().alternateBase().color());
    QList<QListWidgetItem*> items;
    for (int row = 0; row < list->count(); ++row)
        items.emplace_back(list->item(row))->setIcon(blank);
    auto* watcher = new QFutureWatcher<QImage>(list);
    QObject::connect(watcher, &QFutureWatcherBase::resultReadyAt, list, [=](int index) {
        QIcon icon;
        for (const QIcon::Mode mode : {QIcon::Normal, QIcon::Selected})
            icon.addPixmap(QPixmap::fromImage(watcher->resultAt(index)), mode);
        items[index]->setIcon(icon);
    });
    watcher->setFuture(QtConcurrent::run(
        [offered, width = qRound(blank.width() * list->devicePixelRatioF())](QPromise<QImage>& previews) {
            for (const OfferedPage& page : offered)
                if (!previews.isCanceled())
                    previews.addResult(page.draw().preview(width));
        }));
    QObject::connect(list, &QObject::destroyed, [future = watcher->future()]() mutable { future.cancel(); });
}

} // namespace

void askForSlides(QWidget* window, const std::vector<OfferedPage>& offered,
                  const std::function<void(const std::vector<OfferedPage>&)>& chosen) {
    QDialog* dialog = createDialog(window, "Export slides");
    auto* hint = new QLabel("Tick the pages, and drag them into order. To have a view as it is on screen, "
                            "with its wave and its explanation, close this and press S there.");
    hint->setWordWrap(true);
    auto* list = named(new QListWidget, "slides", "Pages", "Space ticks a page");
    list->setDragDropMode(QAbstractItemView::InternalMove);
    dialog->resize(640, 600);
    list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    list->setSpacing(2);
    for (std::size_t index = 0; index < offered.size(); ++index) {
        auto* item = new QListWidgetItem(offered[index].label, list);
        item->setData(Qt::UserRole, static_cast<int>(index));
        item->setCheckState(offered[index].isTicked ? Qt::Checked : Qt::Unchecked);
    }
    addPreviews(list, offered);
    list->setCurrentRow(0);
    auto* count = named(new QLabel, "slideCount", "Pages chosen", "");
    const auto recount = [=] {
        count->setText(QString::fromStdString(counted(std::ssize(tickedIn(*list)), "page")));
    };
    QObject::connect(list, &QListWidget::itemChanged, count, recount);
    recount();
    auto* row = new QWidget;
    row->setLayout(new QHBoxLayout);
    row->layout()->setContentsMargins({});
    row->layout()->addWidget(count);
    for (const bool ticks : {true, false}) {
        auto* button = named(new QPushButton(ticks ? "&All" : "&None"), ticks ? "allSlides" : "noSlides",
                             ticks ? "Tick all" : "Tick none", ticks ? "Tick every page" : "Tick no page");
        button->setAutoDefault(false);
        button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
        QObject::connect(button, &QPushButton::clicked, list, [=] {
            for (int each = 0; each < list->count(); ++each)
                list->item(each)->setCheckState(ticks ? Qt::Checked : Qt::Unchecked);
            list->setFocus();
        });
        row->layout()->addWidget(button);
    }
    for (QWidget* widget : std::initializer_list<QWidget*>{hint, list, row})
        dialog->layout()->addWidget(widget);
    QObject::connect(dialog, &QDialog::accepted, window, [=] {
        std::vector<OfferedPage> pages;
        for (const int index : tickedIn(*list))
            pages.push_back(offered[index]);
        chosen(pages);
    });
    openWithButtons(dialog, "Export…",
                    [=] { return tickedIn(*list).empty() ? "Tick at least one page." : ""; });
}

} // namespace lanescope
