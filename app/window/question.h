#pragma once

#include <QMessageBox>

namespace lanescope {

/// It can always be cancelled, does not block, and deletes itself.
inline QMessageBox* ask(QWidget* window, const QString& question, QMessageBox::StandardButtons buttons,
                        const std::function<void(int)>& answered) {
    auto* box =
        new QMessageBox(QMessageBox::Question, "Lanescope", question, buttons | QMessageBox::Cancel, window);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(box, &QDialog::finished, window, answered);
    box->open();
    return box;
}

} // namespace lanescope
