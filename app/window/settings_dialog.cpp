#include "app/window/settings_dialog.h"

#include "app/commands/compile_options.h"
#include "core/client/installed_builds.h"
#include "core/model/wording.h"
#include "views/state/named.h"

#include <QtWidgets>

namespace lanescope {
namespace {

const QString linkedBuild = "The linked LLVM";

QString quotedWords(const std::vector<std::string>& words) {
    QStringList quoted;
    for (const std::string& word : words)
        quoted << (word.find(' ') == std::string::npos ? QString("%1") : QString("\"%1\""))
                      .arg(QString::fromStdString(word));
    return quoted.join(' ');
}

std::vector<std::string> wordsIn(const QLineEdit& field) {
    std::vector<std::string> words;
    for (const QString& word : QProcess::splitCommand(field.text()))
        words.push_back(word.toStdString());
    return words;
}

QLineEdit* createField(const char* name, const char* spoken, const QString& text, const char* placeholder,
                       const char* tip) {
    auto* field = named(new QLineEdit(text), name, spoken, tip);
    field->setPlaceholderText(placeholder);
    return field;
}

QPushButton* createBrowser(QLineEdit* field, bool wantsFolder) {
    auto* button = named(new QPushButton(wantsFolder ? "Folder…" : "File…"), "browse",
                         wantsFolder ? "Choose a folder" : "Choose a file", "Choose it in a dialog");
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, field, [=] {
        auto* dialog = new QFileDialog(field->window(), {}, field->text());
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setFileMode(wantsFolder ? QFileDialog::Directory : QFileDialog::ExistingFile);
        QObject::connect(dialog, &QFileDialog::fileSelected, field, &QLineEdit::setText);
        dialog->open();
    });
    return button;
}

void addRow(QFormLayout& form, const QString& text, std::initializer_list<QWidget*> widgets) {
    auto* row = new QHBoxLayout;
    for (QWidget* widget : widgets)
        row->addWidget(widget, widget == *widgets.begin());
    auto* label = new QLabel(text);
    label->setBuddy(*widgets.begin());
    form.addRow(label, row);
}

QComboBox* addBuildRow(QFormLayout& form, const char* name, const std::string& build) {
    auto* choice = named(new QComboBox, name, "LLVM build",
                         "An installed version, or a build folder, an llc or a lanescope-engine (--llvm)");
    choice->setEditable(true);
    choice->addItems(QStringList(linkedBuild) + installedBuilds() +
                     QSettings().value("builds").toStringList());
    choice->setCurrentText(build.empty() ? linkedBuild : QString::fromStdString(build));
    addRow(form, "LLVM &build", {choice, createBrowser(choice->lineEdit(), true)});
    return choice;
}

/// Also offers it from now on.
std::string takeBuild(const QComboBox& choice) {
    const QString build = choice.currentText().trimmed();
    if (QStringList known = QSettings().value("builds").toStringList();
        QFileInfo::exists(build) && choice.findText(build) < 0)
        QSettings().setValue("builds", QStringList(build) + known.mid(0, 7));
    return build == linkedBuild ? "" : build.toStdString();
}

QFormLayout& addGroup(QDialog& dialog, const QString& title) {
    auto* group = new QGroupBox(title);
    dialog.layout()->addWidget(group);
    return *new QFormLayout(group);
}

QDialog* createDialog(QWidget* window, const QString& title) {
    auto* dialog = new QDialog(window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->setMinimumWidth(640);
    dialog->setLayout(new QVBoxLayout);
    return dialog;
}

/// `accept` gives what is wrong, or else nothing, and the dialog then closes.
void openWithButtons(QDialog* dialog, const QString& verb, const std::function<QString()>& accept) {
    auto* complaint = named(new QLabel, "complaint", "What is wrong", "");
    complaint->setTextFormat(Qt::PlainText);
    complaint->setWordWrap(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(verb);
    dialog->layout()->addWidget(complaint);
    dialog->layout()->addWidget(buttons);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, [=] {
        complaint->setText(accept());
        if (complaint->text().isEmpty())
            dialog->accept();
    });
    dialog->open();
}

} // namespace

void showSettings(Session& session, QWidget* window) {
    QDialog* dialog = createDialog(window, "Compile settings");
    const Options& options = session.options();
    QFormLayout& passes = addGroup(*dialog, "Passes");
    auto* llvmOptions =
        createField("llvmOptions", "LLVM options", quotedWords(options.llvmOptions),
                    "-amdgpu-scalar-ir-passes=0 -mattr=+wavefrontsize64", "As llc takes them (--mllvm)");
    passes.addRow("&LLVM options", llvmOptions);
    QComboBox* build = addBuildRow(passes, "build", options.llvm);
    auto* triple = createField("triple", "Triple", QString::fromStdString(options.triple),
                               "The file's own, else amdgcn-amd-amdhsa", "--mtriple");
    auto* processor = createField("processorName", "Processor", QString::fromStdString(options.processor),
                                  "The function's own, else gfx90a", "--mcpu");
    passes.addRow("&Triple", triple);
    passes.addRow("&Processor", processor);
    QFormLayout& sources = addGroup(*dialog, "OpenCL C and HIP");
    auto* clang = createField("clang", "Clang", QString::fromStdString(options.clang),
                              "The linked LLVM's, else the first on the search path",
                              "A path, a name or a version (--clang)");
    auto* flags =
        createField("clangFlags", "Clang's flags", quotedWords(options.clangFlags),
                    "-I include -DTILE=16 -cl-std=CL2.0", "Include paths, defines and any other flags");
    addRow(sources, "Cl&ang", {clang, createBrowser(clang, false)});
    sources.addRow("&Flags", flags);
    openWithButtons(dialog, "OK", [=, &session] {
        Options edited = session.options();
        edited.llvm = takeBuild(*build);
        edited.triple = triple->text().trimmed().toStdString();
        edited.processor = processor->text().trimmed().toStdString();
        edited.llvmOptions = wordsIn(*llvmOptions);
        edited.clang = clang->text().trimmed().toStdString();
        edited.clangFlags = wordsIn(*flags);
        QSettings().setValue("clang", clang->text().trimmed());
        session.setOptions(edited);
        return QString();
    });
}

void askWhatToCompare(const Rivalry& proposal, QWidget* window,
                      const std::function<void(const Rivalry&)>& compare) {
    QDialog* dialog = createDialog(window, "Compare");
    Sides<QLineEdit*> paths;
    Sides<QComboBox*> builds;
    Sides<QLineEdit*> options;
    for (const Side side : bothSides) {
        const bool isBaseline = side == Side::Before;
        QFormLayout& form = addGroup(*dialog, isBaseline ? "Baseline" : "Patched");
        Options own = proposal.options[side];
        builds[side] =
            addBuildRow(form, isBaseline ? "baselineBuild" : "patchedBuild", std::exchange(own.llvm, {}));
        options[side] = createField(
            isBaseline ? "baselineOptions" : "patchedOptions", "Options", quotedWords(optionWords(own)),
            "As on the command line: -O1 --mcpu gfx1100", "Options for this side alone");
        form.addRow("&Options", options[side]);
        paths[side] = createField(
            isBaseline ? "baselinePath" : "patchedPath", "File or folder",
            isBaseline && proposal.paths.before == proposal.paths.after ? "" : proposal.paths[side],
            isBaseline ? "The same as the patched side's" : "The open text", "A kernel, or a folder of them");
        addRow(form, "&File or folder",
               {paths[side], createBrowser(paths[side], false), createBrowser(paths[side], true)});
    }
    openWithButtons(dialog, "Compare", [=]() -> QString {
        Rivalry rivalry;
        for (const Side side : bothSides) {
            const auto read = readCompileOptions(options[side]->text());
            if (const auto* complaint = std::get_if<QString>(&read))
                return *complaint;
            rivalry.options[side] = std::get<Options>(read);
            rivalry.options[side].llvm = takeBuild(*builds[side]);
            rivalry.paths[side] =
                (paths[side]->text().trimmed().isEmpty() ? paths.after : paths[side])->text().trimmed();
            if (rivalry.paths[side] != proposal.paths.after && !QFileInfo::exists(rivalry.paths[side]))
                return "There is no file or folder " + rivalry.paths[side] + '.';
        }
        if (QFileInfo(rivalry.paths.before).isDir() != QFileInfo(rivalry.paths.after).isDir())
            return "Compare two files or two folders, not one of each.";
        if (rivalry.paths.before == rivalry.paths.after && rivalry.options.before == rivalry.options.after)
            return "The two sides are the same. Give one of them another build, other options or another "
                   "file.";
        compare(rivalry);
        return {};
    });
}

} // namespace lanescope
