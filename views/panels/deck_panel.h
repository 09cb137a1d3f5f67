// The Slides panel: the kept views, with their previews and titles.
#pragma once

#include "views/export/slide_page.h"
#include "views/state/workspace.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QListWidget>

namespace lanescope {

class DeckPanel : public QWidget {
public:
    DeckPanel(Deck& deck, const std::function<void(int index)>& showSlide);

    void addButton(QWidget* button) { buttons_->addWidget(button); }

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Preview {
        Page page;
        QIcon icon; ///< Null while it is being painted.
    };

    void addActions();
    void refresh();
    void paintPreview(const Page& page);

    Deck& deck_;
    QListWidget* list_;
    QLabel* hint_;
    QWidget* undo_;
    QHBoxLayout* buttons_ = new QHBoxLayout;
    std::vector<Preview> previews_;
};

} // namespace lanescope
