// The registers of the machine instruction that the wave is at, lane by lane.
#pragma once

#include "views/state/workspace.h"

#include <QLabel>
#include <QTableWidget>

namespace lanescope {

class RegisterTable : public QWidget {
public:
    explicit RegisterTable(Workspace& workspace);

private:
    struct Column {
        QString title;
        LaneValues values;
        LaneMask marked = 0;
        QColor mark;
    };
    /// Null while the whole run is shown, and past the instructions whose registers were kept.
    const MachineState* stateOn(Side side) const;
    std::vector<Column> columnsOf(const MachineState& state, const Visit& visit) const;
    void refresh();

    Workspace& workspace_;
    QLabel* instruction_;
    QTableWidget* table_;
};

} // namespace lanescope
