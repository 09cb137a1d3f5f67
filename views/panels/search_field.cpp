#include "views/panels/search_field.h"

#include <QHBoxLayout>
#include <QKeyEvent>

namespace lanescope {

SearchField::SearchField(Selection& selection) : selection_(selection), count_(new QLabel) {
    setObjectName("search");
    setAccessibleName("Search");
    setPlaceholderText("Search…");
    setToolTip("Finds blocks by name or, if no name matches, by their instructions. Enter goes to the next, "
               "Shift+Enter back.");
    setFixedWidth(260);
    count_->setObjectName("matchCount");
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 6, 0);
    layout->addStretch();
    layout->addWidget(count_);
    connect(this, &QLineEdit::textChanged, &selection, &Selection::search);
    connect(&selection, &Selection::changed, this, &SearchField::showCount);
}

void SearchField::showCount() {
    const auto& matches = selection_.matches();
    const auto at = std::ranges::find_if(
        matches, [&](const auto& match) { return selection_.block(match.first) == match.second; });
    const QString count = at == matches.end()
                              ? QString("%1 found").arg(matches.size())
                              : QString("%1 of %2").arg(at - matches.begin() + 1).arg(matches.size());
    count_->setText(text().trimmed().isEmpty() ? "" : count);
    if (const int room = count_->sizeHint().width(); room != textMargins().right())
        setTextMargins(0, 0, room, 0);
}

bool SearchField::event(QEvent* event) {
    // Here, Escape ends the search; elsewhere it is the window's.
    if (event->type() == QEvent::ShortcutOverride &&
        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        event->accept();
        return true;
    }
    return QLineEdit::event(event);
}

void SearchField::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        return selection_.selectNextMatch(event->modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1);
    if (event->key() != Qt::Key_Escape)
        return QLineEdit::keyPressEvent(event);
    clear();
    Q_EMIT finished();
}

} // namespace lanescope
