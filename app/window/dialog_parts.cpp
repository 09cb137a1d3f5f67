#include "app/window/dialog_parts.h"

#include "core/client/session/installed_builds.h"
#include "views/controls/named.h"

#include <QtWidgets>

namespace lanescope {
namespace {

const QString linkedBuild = "The linked LLVM";

/// Each group has a form of its own, and their fields should start at one edge.
void alignLabels(const QDialog& dialog) {
    QList<QLabel*> labels = dialog.findChildren<QLabel*>();
    labels.removeIf([](const QLabel* label) { return !label->buddy(); });
    int widest = 0;
    for (const QLabel* label : labels)
        widest = std::max(widest, label->sizeHint().width());
    for (QLabel* label : labels)
        label->setMinimumWidth(widest);
}

} // namespace

QDialog* createDialog(QWidget* window, const QString& title) {
    auto* dialog = new QDialog(window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->setMinimumWidth(640);
    dialog->setLayout(new QVBoxLayout);
    return dialog;
}

QFormLayout& addGroup(QDialog& dialog, const QString& title) {
    auto* group = new QGroupBox(title);
    dialog.layout()->addWidget(group);
    return *new QFormLayout(group);
}

void addRow(QFormLayout& form, const QString& text, std::initializer_list<QWidget*> widgets) {
    auto* row = new QHBoxLayout;
    for (QWidget* widget : widgets)
        row->addWidget(widget, widget == *widgets.begin());
    auto* label = new QLabel(text);
    label->setBuddy(*widgets.begin());
    form.addRow(label, row);
}

QLineEdit* createField(const char* name, const char* spoken, const QString& text, const char* placeholder,
                       const char* tip) {
    auto* field = named(new QLineEdit(text), name, spoken, tip);
    field->setPlaceholderText(placeholder);
    return field;
}

QPushButton* createBrowser(QLineEdit* field, bool wantsFolder, const char* tip, const char* text) {
    auto* button = named(new QPushButton(text), "browse", tip, tip);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, field, [=] {
        auto* dialog = new QFileDialog(field->window(), tip,
                                       QFileInfo(field->text()).isFile() ? QFileInfo(field->text()).path()
                                                                         : field->text());
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setFileMode(wantsFolder ? QFileDialog::Directory : QFileDialog::ExistingFile);
        QObject::connect(dialog, &QFileDialog::fileSelected, field, &QLineEdit::setText);
        dialog->open();
    });
    return button;
}

QComboBox* addBuildRow(QFormLayout& form, const QString& label, const char* name, const std::string& build) {
    auto* choice = named(new QComboBox, name, "LLVM build",
                         "An installed version, or a build folder, an llc or a lanescope-engine (--llvm)");
    choice->setEditable(true);
    choice->addItems(QStringList(linkedBuild) + installedBuilds() +
                     QSettings().value("builds").toStringList());
    choice->setCurrentText(build.empty() ? linkedBuild : QString::fromStdString(build));
    choice->lineEdit()->selectAll();
    addRow(form, label,
           {choice, createBrowser(choice->lineEdit(), true, "Choose the folder of an LLVM build", "Build…")});
    return choice;
}

std::string takeBuild(const QComboBox& choice) {
    const QString build = choice.currentText().trimmed();
    if (QStringList known = QSettings().value("builds").toStringList();
        QFileInfo::exists(build) && choice.findText(build) < 0)
        QSettings().setValue("builds", QStringList(build) + known.mid(0, 7));
    return build == linkedBuild ? "" : build.toStdString();
}

void openWithButtons(QDialog* dialog, const QString& verb, const std::function<QString()>& accept) {
    auto* errorText = named(new QLabel, "errorText", "What is wrong", "");
    errorText->setTextFormat(Qt::PlainText);
    errorText->setWordWrap(true);
    errorText->setStyleSheet("font-weight: 600");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(verb);
    alignLabels(*dialog);
    dialog->layout()->addWidget(errorText);
    dialog->layout()->addWidget(buttons);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, [=] {
        errorText->setText(accept());
        if (errorText->text().isEmpty())
            dialog->accept();
    });
    dialog->open();
}

} // namespace lanescope
