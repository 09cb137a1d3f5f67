#include "app/window/settings_dialog.h"

#include "app/window/dialog_parts.h"
#include "core/client/session/compile_options.h"
#include "core/client/session/qt_text.h"
#include "core/model/command_words.h"

#include <QCheckBox>
#include <QSettings>

namespace lanescope {

void showSettings(Session& session, QWidget* window) {
    QDialog* dialog = createDialog(window, "Compile settings");
    const Options& options = session.options();
    QFormLayout& passes = addGroup(*dialog, "Passes");
    auto* llvmOptions = createField("llvmOptions", "LLVM options", toQt(shellCommand(options.llvmOptions)),
                                    "-amdgpu-scalar-ir-passes=0", "As llc takes them (--mllvm)");
    passes.addRow("&LLVM options", llvmOptions);
    QComboBox* build = addBuildRow(passes, "LLVM &build", "build", options.llvm);
    auto* triple = createField("triple", "Triple", QString::fromStdString(options.triple),
                               "The file's own, else amdgcn-amd-amdhsa", "--mtriple");
    auto* processor = createField("processorName", "Processor", QString::fromStdString(options.processor),
                                  "The function's own, else gfx90a", "--mcpu");
    passes.addRow("&Triple", triple);
    passes.addRow("&Processor", processor);
    auto* features =
        createField("features", "Features", toQt(options.features), "+wavefrontsize64,-xnack", "--mattr");
    passes.addRow("F&eatures", features);
    QFormLayout& sources = addGroup(*dialog, "OpenCL C, HIP and CUDA");
    auto* clang = createField("clang", "Clang", QString::fromStdString(options.clang),
                              "The linked LLVM's, else the first on the search path",
                              "A path, a name or a version (--clang)");
    auto* flags =
        createField("clangFlags", "Clang's flags", toQt(shellCommand(options.clangFlags)),
                    "-I include -DTILE=16 -cl-std=CL2.0", "Include paths, defines and any other flags");
    addRow(sources, "Cl&ang", {clang, createBrowser(clang, false, "Choose the clang to use", "File…")});
    sources.addRow("&Flags", flags);
    auto* command = createField(
        "compileCommand", "The build's command", toQt(options.compileCommand),
        "From compile_commands.json, if there is one",
        "Paste a compiler's command line. Its flags are taken, and it is never run (--compile-command)");
    sources.addRow("&Command", command);
    auto* internals = new QCheckBox("List the functions of libraries and of clang");
    internals->setObjectName("internals");
    internals->setChecked(options.showsInternals);
    sources.addRow("", internals);
    openWithButtons(dialog, "OK", [=, &session] {
        Options edited = session.options();
        edited.llvm = takeBuild(*build);
        edited.triple = triple->text().trimmed().toStdString();
        edited.features = features->text().remove(' ').toStdString();
        setTargetId(processor->text().trimmed().toStdString(), edited);
        edited.compileCommand = command->text().trimmed().toStdString();
        edited.showsInternals = internals->isChecked();
        edited.llvmOptions = fromQt(wordsOf(llvmOptions->text()));
        edited.clang = clang->text().trimmed().toStdString();
        edited.clangFlags = fromQt(wordsOf(flags->text()));
        QSettings().setValue("clang", clang->text().trimmed());
        session.setOptions(edited);
        return QString();
    });
}

} // namespace lanescope
