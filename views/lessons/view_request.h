// What a lesson asks the window to show: "step=structurizecfg&block=Flow&wave=on".
#pragma once

#include "views/state/workspace.h"

#include <QUrlQuery>

namespace lanescope {

/// Returns what is wrong with it, if anything is.
QString checkView(const QUrlQuery& view);

/// Carries a request out piece by piece, as the steps, the picture and the wave arrive.
class ViewRequest : public QObject {
    Q_OBJECT

public:
    explicit ViewRequest(Workspace& workspace);

    /// `isFresh` also puts all that it does not mention back to how a lesson starts.
    void start(const QUrlQuery& view, bool isFresh);
    bool isSettled() const { return view_.isEmpty(); }

Q_SIGNALS:
    void tabWanted(const QString& name);

    /// It names a block or a value that the step does not have.
    void failed(const QString& message);

private:
    void proceed();
    void select();

    Workspace& workspace_;
    QUrlQuery view_;
};

} // namespace lanescope
