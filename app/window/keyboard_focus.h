// Rings the control that the keyboard has moved to, and lets it have the keys that work it.
#pragma once

#include <QPointer>
#include <QWidget>

namespace lanescope {

/// A control that was clicked gets neither, so that the window's keys go on working after a click.
class KeyboardFocus : public QObject {
public:
    explicit KeyboardFocus(QWidget* window);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QPointer<QWidget> ring_; ///< A child of the control.
};

} // namespace lanescope
