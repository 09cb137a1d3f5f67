#pragma once

#include <QFileDialog>
#include <QSettings>

namespace lanescope {

/// It deletes itself, and starts in the folder last chosen under `folderKey`.
inline QFileDialog* createFileDialog(QWidget* window, const QString& title, const QString& folderKey) {
    auto* dialog = new QFileDialog(window, title, QSettings().value(folderKey).toString());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QFileDialog::fileSelected, dialog, [folderKey](const QString& path) {
        QSettings().setValue(folderKey, QFileInfo(path).absolutePath());
    });
    return dialog;
}

} // namespace lanescope
