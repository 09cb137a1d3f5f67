#pragma once

namespace lanescope {

/// Gives a control its name for tests and style, its name for screen readers, and its tooltip.
template <typename Widget>
Widget* named(Widget* widget, const char* name, const char* spoken, const char* tip) {
    widget->setObjectName(name);
    widget->setAccessibleName(spoken);
    widget->setToolTip(tip);
    return widget;
}

} // namespace lanescope
