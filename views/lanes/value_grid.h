// One value of the block being looked at, in every lane.
#pragma once

#include "views/state/workspace.h"

#include <QComboBox>
#include <QTableWidget>

namespace lanescope {

class ValueGrid : public QWidget {
public:
    explicit ValueGrid(Workspace& workspace);

private:
    /// The playhead's visit, or else the first of the selected block.
    std::pair<Side, int> visitInFocus() const;
    void listValues();
    /// Of `listed_`, whose block has these instructions.
    int valueToShow(const std::vector<Instruction>& instructions, bool isSelected) const;
    void showValue();

    Workspace& workspace_;
    QComboBox* values_;
    QTableWidget* grid_;
    std::span<const SeenValue> listed_;
    LaneMask lanes_ = 0;
    std::string wanted_;
};

} // namespace lanescope
