// What the window's dialogs are made of.
#pragma once

#include <QComboBox>
#include <QDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

namespace lanescope {

/// It deletes itself.
QDialog* createDialog(QWidget* window, const QString& title);
QFormLayout& addGroup(QDialog& dialog, const QString& title);
/// The label leads to the first widget, which gets the spare room.
void addRow(QFormLayout& form, const QString& text, std::initializer_list<QWidget*> widgets);
QLineEdit* createField(const char* name, const char* spoken, const QString& text, const char* placeholder,
                       const char* tip);
/// A button that fills the field from a file dialog.
QPushButton* createBrowser(QLineEdit* field, bool wantsFolder, const char* tip, const char* text);

QComboBox* addBuildRow(QFormLayout& form, const QString& label, const char* name, const std::string& build);
/// As `Options::llvm` has it. Also offers it from now on.
std::string takeBuild(const QComboBox& choice);

/// `accept` gives what is wrong, or else nothing, and the dialog then closes.
void openWithButtons(QDialog* dialog, const QString& verb, const std::function<QString()>& accept);

} // namespace lanescope
