#include "app/window/slides_dialog.h"

#include "app/window/dialog_parts.h"
#include "core/model/wording.h"
#include "views/controls/named.h"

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

} // namespace

void askForSlides(QWidget* window, std::vector<Slide> slides, std::size_t ticked,
                  const std::function<void(std::vector<Slide>)>& chosen) {
    QDialog* dialog = createDialog(window, "Export slides");
    auto* hint = new QLabel("Tick the pages, and drag them into order. To have a view as it is on screen, "
                            "with its wave and its explanation, close this and press S there.");
    hint->setWordWrap(true);
    auto* list = named(new QListWidget, "slides", "Pages", "Space ticks a page");
    list->setDragDropMode(QAbstractItemView::InternalMove);
    list->setMinimumHeight(300);
    for (std::size_t index = 0; index < slides.size(); ++index) {
        auto* item = new QListWidgetItem(
            QString::fromStdString(slides[index].headline + "  ·  " + slides[index].remark +
                                   (slides[index].picture.comparison ? "  (kept view)" : "")),
            list);
        item->setData(Qt::UserRole, static_cast<int>(index));
        item->setCheckState(index < ticked ? Qt::Checked : Qt::Unchecked);
    }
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
    QObject::connect(dialog, &QDialog::accepted, window, [=, slides = std::move(slides)] {
        std::vector<Slide> pages;
        for (const int index : tickedIn(*list))
            pages.push_back(slides[index]);
        chosen(std::move(pages));
    });
    openWithButtons(dialog, "Export…",
                    [=] { return tickedIn(*list).empty() ? "Tick at least one page." : ""; });
}

} // namespace lanescope
