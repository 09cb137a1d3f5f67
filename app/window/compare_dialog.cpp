#include "app/window/compare_dialog.h"

#include "app/window/dialog_parts.h"
#include "core/client/session/compile_options.h"
#include "core/client/session/qt_text.h"
#include "core/model/command_words.h"

#include <QFileInfo>

namespace lanescope {

namespace {

QLineEdit* addPathRow(QFormLayout& form, const QString& label, const char* name, const QString& path,
                      const char* placeholder) {
    QLineEdit* field =
        createField(name, "File or folder", path, placeholder, "A kernel, or a folder of them");
    addRow(form, label,
           {field, createBrowser(field, false, "Choose a kernel", "File…"),
            createBrowser(field, true, "Choose a folder of kernels", "Folder…")});
    return field;
}

} // namespace

void askWhatToCompare(const ComparisonSpec& proposal, QWidget* window,
                      const std::function<void(const ComparisonSpec&)>& compare) {
    QDialog* dialog = createDialog(window, "Compare");
    Sides<QLineEdit*> paths;
    Sides<QComboBox*> builds;
    Sides<QLineEdit*> options;
    paths.after = addPathRow(addGroup(*dialog, "Kernels"), "&File or folder", "patchedPath",
                             proposal.paths.after, "The open text");
    for (const Side side : bothSides) {
        const bool isBaseline = side == Side::Before;
        QFormLayout& form = addGroup(*dialog, isBaseline ? "Baseline" : "Patched");
        Options own = proposal.options[side];
        builds[side] =
            addBuildRow(form, isBaseline ? "LLVM &build" : "LLVM b&uild",
                        isBaseline ? "baselineBuild" : "patchedBuild", std::exchange(own.llvm, {}));
        options[side] =
            createField(isBaseline ? "baselineOptions" : "patchedOptions", "Options",
                        toQt(shellCommand(optionWords(own))), "As on the command line: -O1 --mcpu gfx1100",
                        "Options for this side alone");
        form.addRow(isBaseline ? "&Options" : "O&ptions", options[side]);
        if (isBaseline)
            paths.before =
                addPathRow(form, "O&ther file or folder", "baselinePath",
                           proposal.paths.before == proposal.paths.after ? "" : proposal.paths.before,
                           "None: both sides compile the one above");
    }
    builds.before->setFocus();
    openWithButtons(dialog, "Compare", [=]() -> QString {
        ComparisonSpec spec;
        for (const Side side : bothSides) {
            const auto read = readCompileOptions(options[side]->text());
            if (const auto* errorText = std::get_if<QString>(&read))
                return *errorText;
            spec.options[side] = std::get<Options>(read);
            if (const std::string build = takeBuild(*builds[side]); !build.empty())
                spec.options[side].llvm = build;
            spec.paths[side] =
                (paths[side]->text().trimmed().isEmpty() ? paths.after : paths[side])->text().trimmed();
            if (spec.paths[side] != proposal.paths.after && !QFileInfo::exists(spec.paths[side]))
                return "There is no file or folder " + spec.paths[side] + '.';
        }
        if (QFileInfo(spec.paths.before).isDir() != QFileInfo(spec.paths.after).isDir())
            return "Compare two files or two folders, not one of each.";
        if (spec.paths.before == spec.paths.after && spec.options.before == spec.options.after)
            return "The two sides are the same. Give one of them another build, other options or another "
                   "file.";
        compare(spec);
        return {};
    });
}

} // namespace lanescope
