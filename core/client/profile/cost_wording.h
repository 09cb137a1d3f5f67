// A profile as tables and sentences, for the command line and the window alike.
#pragma once

#include "core/client/diff/sides.h"
#include "core/client/profile/cost_report.h"
#include "core/client/profile/source_lines.h"

namespace lanescope {

enum class CostTopic : std::uint8_t { Lines, Branches, Blocks, Loops, Functions, Memory, Claims };
constexpr std::array costTopicNames{"Lines", "Branches", "Blocks", "Loops", "Functions", "Memory", "Claims"};
/// "valu", "vmem", ...
std::string_view nameOf(InstructionKind kind);

struct CostTable {
    struct Cell {
        std::string text;
        std::optional<double> number; ///< To sort by.
        std::optional<double> share;  ///< To draw as a bar, from 0 to 1.
    };
    std::vector<std::string> columns; ///< The last one is code or prose, and may be long.
    std::vector<std::vector<Cell>> rows;
    std::vector<CodePlace> places; ///< For each row.
    std::string whyEmpty;
};

/// A paragraph on one row of a table.
struct CostNote {
    std::string text;
    std::string place; ///< "k.hip:7", before the code.
    int line = 0;      ///< If the place is in the function's own file.
    std::string code;
    bool isLink = false; ///< Of a chain of causes.
};

class CostWording {
public:
    /// Both outlive this object.
    CostWording(const CostReport& report, const SourceLines& source) : report_(report), source_(source) {}

    /// "1,234 instructions issued; 22% of their lane slots used, 50,400 idle."
    std::string totals() const;
    /// Where most lanes are lost and most is issued; a sentence each.
    std::vector<std::string> headlines() const;
    /// How the run ended, if not well; else empty.
    std::string caveat() const;
    CostTable table(CostTopic topic, std::size_t mostRows = SIZE_MAX) const;
    std::vector<CostNote> notesOn(CostTopic topic, std::size_t row) const;
    /// What the table of claims means, and what it leaves out.
    std::string claimsPreface() const;

private:
    const std::vector<CostRow>& rowsOf(CostTopic topic) const;
    std::string codeAt(const CodePlace& place) const;
    std::string nameOfCause(int branch) const;
    void addCostRows(CostTopic topic, std::size_t mostRows, CostTable& table) const;
    void addChain(const std::vector<ChainNote>& chain, std::vector<CostNote>& notes) const;
    std::vector<CostNote> notesOn(const CostRow& row) const;
    std::vector<CostNote> notesOn(const BranchCost& branch) const;
    std::vector<CostNote> notesOn(const AccessCost& access) const;
    std::vector<CostNote> notesOn(const UnconfirmedClaim& claim) const;

    const CostReport& report_;
    const SourceLines& source_;
};

/// "k.hip:7", or the block where there is no line.
std::string nameOf(const CodePlace& place);

struct CostChange {
    std::string name;
    Sides<std::string> figures;
    std::string change; ///< "-38%", or empty.
    double loss = 0;    ///< Above 0 where it got worse.
};
/// The totals and resources of two profiles of one input.
std::vector<CostChange> compareCosts(const CostReport& before, const CostReport& after);
/// The same in one sentence; empty unless both runs finished.
std::string describePrice(const CostReport& before, const CostReport& after);

} // namespace lanescope
