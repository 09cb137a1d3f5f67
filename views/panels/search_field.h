// Finds blocks by name or by what they contain.
#pragma once

#include "views/state/selection.h"

#include <QLabel>
#include <QLineEdit>

namespace lanescope {

class SearchField : public QLineEdit {
    Q_OBJECT

public:
    explicit SearchField(Selection& selection);

Q_SIGNALS:
    void finished();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void showCount();

    Selection& selection_;
    QLabel* count_;
};

} // namespace lanescope
