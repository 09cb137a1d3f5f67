// The dialog that asks which pages a talk is to have, and in which order.
#pragma once

#include "views/export/report.h"

#include <QWidget>

namespace lanescope {

/// The first `ticked` of the slides start out chosen.
void askForSlides(QWidget* window, std::vector<Slide> slides, std::size_t ticked,
                  const std::function<void(std::vector<Slide>)>& chosen);

} // namespace lanescope
