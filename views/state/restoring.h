// Takes down what the window shows as a saved view, and brings one back piece by piece, as the steps, the
// picture and the wave arrive.
#pragma once

#include "core/client/workspace/saved_workspace.h"

#include <QObject>

namespace lanescope {

struct Workspace;

class Restoring : public QObject {
    Q_OBJECT

public:
    /// It follows all the other members of the workspace.
    explicit Restoring(Workspace& workspace);

    /// While one is being brought back, that one. A kernel is open.
    SavedView capture() const;
    /// Drops unsaved edits if the view has another text.
    void start(SavedView view);
    /// Has the next one open its kernel anew, even if that is the text on show.
    void reopens() { reopens_ = true; }
    bool isSettled() const;
    /// The kernel on show came with a saved view.
    bool hasBroughtKernel() const { return hasBroughtKernel_; }
    /// The window has this text open.
    bool shows(const SavedKernel& kernel) const;

Q_SIGNALS:
    /// Its wave and its profile are on, if it has them.
    void arrived();
    void findingsMissed(const QStringList& messages);

private:
    enum class Stage : std::uint8_t { Baseline, Step, Folding, Selection, Wave, Findings };

    void openKernel(const SavedView& view);
    void goToStep(const SavedView& view);
    void proceed();
    /// Does what the stage is for, and returns false if it has to wait.
    bool take(Stage stage, const SavedView& view);
    void select(const SavedView& view);
    void compareFindings(const SavedView& view);

    Workspace& workspace_;
    std::optional<SavedView> wanted_;
    Stage stage_ = Stage::Baseline;
    bool isSteering_ = false;
    bool reopens_ = false;
    bool hasBroughtKernel_ = false;
    mutable std::shared_ptr<const Source> lastSource_; ///< Views of one text share it.
};

} // namespace lanescope
