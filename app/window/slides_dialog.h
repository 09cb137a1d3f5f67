// The dialog that asks which pages a talk is to have, and in which order.
#pragma once

#include "views/export/slide_page.h"

#include <QWidget>

namespace lanescope {

struct OfferedPage {
    QString label;
    bool isTicked = false;
    std::function<Page()> draw; ///< It may take long, and runs on another thread.
};

void askForSlides(QWidget* window, const std::vector<OfferedPage>& offered,
                  const std::function<void(const std::vector<OfferedPage>&)>& chosen);

} // namespace lanescope
