// The Source tab: the editor, its search, and what the compiler has to say about the text.
#pragma once

#include "views/source/code_editor.h"
#include "views/source/source_map.h"
#include "views/state/workspace.h"

#include <QLineEdit>
#include <QListWidget>

namespace lanescope {

class SourcePanel : public QWidget {
public:
    explicit SourcePanel(Workspace& workspace);

    void goTo(int line, int column) { editor_->goTo(line, column); }
    CodeEditor& editor() { return *editor_; }
    void startSearch();

protected:
    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refresh();
    void showDiagnostics();
    void lightSelection(bool reveals);
    void revealFunction();
    void showHeat();
    void followWave();
    void selectAtCursor();
    void find(int direction, bool moves);
    const SourceMap* map();

    Workspace& workspace_;
    CodeEditor* editor_;
    QLineEdit* search_;
    QListWidget* problems_;
    std::vector<Diagnostic> diagnostics_;
    std::optional<SourceMap> map_;
    std::string revealed_; ///< The function that the text was last scrolled to.
    int cursorLine_ = 0;
    int revision_ = 0;
};

} // namespace lanescope
