// The selected block and the search. Both outlast the picture: a block is followed by its identity.
#pragma once

#include "views/state/presenter.h"

namespace lanescope {

struct BlockHandle {
    BlockId id{};
    BlockId origin{};
    Side side = Side::After; ///< Where it was picked.

    /// The block itself, else its IR block, else a machine block selected from it; `none` if there is none.
    int findIn(const Snapshot& snapshot) const;
    bool operator==(const BlockHandle&) const = default;
};

class Selection : public QObject {
    Q_OBJECT

public:
    explicit Selection(const Presenter& presenter);

    const std::optional<BlockHandle>& handle() const { return handle_; }
    const Emphasis& emphasis(Side side) const { return emphasis_[side]; }
    int block(Side side) const { return emphasis_[side].selectedBlock; }
    /// Of the block on `side()`, if one was picked; else `none`.
    int instruction() const { return instruction_; }
    /// Where the block was picked, unless only the other side has it.
    Side side() const;

    /// With `none`, selects nothing.
    void select(Side side, int block, int instruction = none);
    void select(const std::optional<BlockHandle>& handle, int instruction = none);
    /// Holds until the selection or the picture changes.
    void setSpotlight(Side side, std::shared_ptr<const Spotlight> spotlight);

    /// For the next picture, whose blocks have other identities because the text has changed.
    void followByName() { followsName_ = true; }

    void setWave(Sides<std::shared_ptr<const WaveOverlay>> overlays);

    /// These two hold until the picture changes.
    void setHeat(Sides<std::shared_ptr<const HeatOverlay>> overlays);
    void setFinding(const Sides<FindingMarks>& marks);

    /// Looks in block names and instructions.
    void search(const QString& text);
    /// Matches on both sides, a block and its counterpart counting once, from top to bottom.
    const std::vector<std::pair<Side, int>>& matches() const { return matches_; }
    void selectNextMatch(int direction);

Q_SIGNALS:
    /// What to emphasize differs, for whatever reason.
    void changed();
    /// The user chose a block, which should come into view.
    void picked();

private:
    void followPicture();
    void resolve();
    void findMatches();

    const Presenter& presenter_;
    std::string function_;
    std::optional<BlockHandle> handle_;
    std::string name_; ///< Of the selected block.
    bool followsName_ = false;
    int instruction_ = none;
    std::string searched_;
    Sides<Emphasis> emphasis_;
    std::vector<std::pair<Side, int>> matches_;
};

} // namespace lanescope
