#include "app/window/patch_dialog.h"

#include "app/window/dialog_parts.h"
#include "core/client/builds/source_tree.h"
#include "core/client/session/qt_text.h"

#include <QFileInfo>

namespace lanescope {

void askForPatch(const Options& current, QWidget* window, const std::function<void(const Options&)>& review) {
    QDialog* dialog = createDialog(window, "Review a patch");
    QFormLayout& form = addGroup(*dialog, "The patch is compiled and run, and again whenever you save it");
    QLineEdit* tree =
        createField("llvmSource", "LLVM's source", toQt(current.llvmSource), "None: LLVM as it is",
                    "A checkout of llvm-project. It is only read (--llvm-source)");
    QLineEdit* patch =
        createField("patch", "Diff", toQt(current.patch), "None: the tree's uncommitted changes",
                    "A unified diff against that tree (--patch)");
    addRow(form, "LLVM's &source", {tree, createBrowser(tree, true, "Choose LLVM's source", "Folder…")});
    addRow(form, "&Diff", {patch, createBrowser(patch, false, "Choose a diff", "File…")});
    QComboBox* build = addBuildRow(form, "LLVM &build", "build", current.llvm);
    tree->setFocus();
    openWithButtons(dialog, "Review", [=]() -> QString {
        const QString folder = tree->text().trimmed();
        const QString diff = patch->text().trimmed();
        if ((!folder.isEmpty() || !diff.isEmpty()) &&
            (folder.isEmpty() || builds::SourceTree::rootIn(folder).isEmpty()))
            return "Choose a checkout of llvm-project, or its llvm folder.";
        if (!diff.isEmpty() && !QFileInfo(diff).isFile())
            return "There is no file " + diff + '.';
        Options options = current;
        options.llvm = takeBuild(*build);
        options.llvmSource = folder.toStdString();
        options.patch = diff.toStdString();
        options.isUnpatched = false;
        review(options);
        return {};
    });
}

} // namespace lanescope
