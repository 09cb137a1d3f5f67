#include "app/window/compare_dialog.h"

#include "app/commands/compile_options.h"
#include "app/window/dialog_parts.h"
#include "core/client/qt_text.h"
#include "core/model/command_words.h"

#include <QFileInfo>

namespace lanescope {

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
        options[side] =
            createField(isBaseline ? "baselineOptions" : "patchedOptions", "Options",
                        toQt(shellCommand(optionWords(own))), "As on the command line: -O1 --mcpu gfx1100",
                        "Options for this side alone");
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
