#include "app/commands/profile_output.h"
#include "core/client/profile/quantities.h"
#include "core/model/wave_wording.h"
#include "core/model/wording.h"
#include "views/scene/sizes.h"

#include <iostream>

namespace lanescope {
namespace {

constexpr int widestCell = 32;
constexpr int widestCode = 72;
constexpr std::size_t explainedBranches = 3;

std::string padded(const std::string& text, int width, bool isRight) {
    const std::string room(std::max(width - sizes::columns(text), 0), ' ');
    return isRight ? room + text : text + room;
}

/// One string for each line, its heading first.
std::vector<std::string> layOut(const CostTable& table, int codeWidth = widestCode) {
    std::vector<std::string> lines(table.rows.size() + 1, "  ");
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        const bool isLast = column + 1 == table.columns.size();
        std::vector<std::string> texts{table.columns[column]};
        for (const auto& row : table.rows) {
            std::string text = row[column].text;
            std::ranges::replace_if(text, [](char each) { return each >= 0 && each < ' '; }, ' ');
            texts.push_back(isLast ? std::string(sizes::firstColumns(text, codeWidth))
                                   : sizes::shortened(text, widestCell));
        }
        const int width = sizes::columns(std::ranges::max(texts, {}, sizes::columns));
        for (std::size_t line = 0; line < lines.size(); ++line)
            lines[line] +=
                isLast ? texts[line]
                       : padded(texts[line], width, column > 0 && table.rows.front()[column].number) + "  ";
    }
    for (std::string& line : lines)
        line.erase(line.find_last_not_of(' ') + 1);
    return lines;
}

void print(const CostWording& wording, CostTopic topic, std::size_t all, std::size_t most) {
    if (all == 0)
        return;
    std::cout << '\n' << joined(layOut(wording.table(topic, most)), "\n") << '\n';
    if (all > most)
        std::cout << "  … " << all - most << " more; --json has them\n";
}

void print(const std::vector<CostNote>& notes) {
    for (const CostNote& note : notes) {
        if (!note.place.empty())
            std::cout << "    " << note.place << ": " << sizes::firstColumns(note.code, 100) << '\n';
        if (!note.text.empty())
            std::cout << (note.isLink ? "        " : "  ") << note.text << '\n';
    }
}

void printInput(const Profile& profile) {
    std::cout << "; " << optionsFor(profile.input, profile.waveSize) << "\n; "
              << counted(profile.waves, "wave") << " of " << profile.waveSize
              << " lanes. These are counts on this one input, not times.\n";
}

} // namespace

void printProfile(const CostReport& report, const SourceLines& source) {
    const CostWording wording(report, source);
    std::cout << "; " << report.function.demangled << " at " << report.step << '\n';
    printInput(*report.profile);
    if (const std::string caveat = wording.caveat(); !caveat.empty())
        std::cout << caveat << '\n';
    if (report.total.instructions == 0)
        return;
    std::cout << wording.totals() << '\n' << joined(wording.headlines(), "\n") << '\n';
    if (const auto& resources = report.resources)
        std::cout << "It takes " << describeUse(*resources) << (resources->occupancy ? "; " : "")
                  << describeOccupancy(*resources) << ".\n";

    print(wording, CostTopic::Branches, report.branches.size(), 8);
    for (std::size_t row = 0;
         row < std::min(report.branches.size(), explainedBranches) && report.branches[row].idleSlots > 0;
         ++row) {
        std::cout << '\n';
        print(wording.notesOn(CostTopic::Branches, row));
    }
    print(wording, CostTopic::Lines, report.lines.size(), 12);
    print(wording, CostTopic::Blocks, report.blocks.size(), report.lines.empty() ? 12 : 5);
    print(wording, CostTopic::Loops, report.loops.size(), 5);
    print(wording, CostTopic::Functions, report.functions.size(), 5);
    print(wording, CostTopic::Memory, report.accesses.size(), 8);
    std::cout << '\n' << wording.claimsPreface() << '\n';
    print(wording, CostTopic::Claims, report.agreed.size(), std::min<std::size_t>(report.agreed.size(), 8));
}

void printProfiles(const Sides<const CostReport*>& reports, const Sides<SourceLines>& sources) {
    constexpr int codeWidth = 28;
    std::cout << "\n; The profiles of " << reports.after->function.demangled << " at " << reports.after->step
              << '\n';
    printInput(*reports.after->profile);
    for (const Side side : bothSides)
        if (const std::string caveat = CostWording(*reports[side], sources[side]).caveat(); !caveat.empty())
            std::cout << (side == Side::Before ? "baseline: " : "patched: ") << caveat << '\n';
    CostTable totals{{"", "Baseline", "Patched", ""}};
    for (const auto& [name, figures, change, loss] : compareCosts(*reports.before, *reports.after))
        totals.rows.push_back({{name}, {figures.before, 0}, {figures.after, 0}, {change}});
    std::cout << joined(layOut(totals), "\n") << "\n\n";

    const CostTopic topic =
        reports.before->lines.empty() || reports.after->lines.empty() ? CostTopic::Blocks : CostTopic::Lines;
    Sides<std::vector<std::string>> columns;
    for (const Side side : bothSides) {
        const CostTable table = CostWording(*reports[side], sources[side]).table(topic, 6);
        columns[side] = table.rows.empty() ? std::vector<std::string>(1) : layOut(table, codeWidth);
    }
    const int width = sizes::columns(std::ranges::max(columns.before, {}, sizes::columns));
    const std::size_t lines = std::max(columns.before.size(), columns.after.size());
    for (const Side side : bothSides)
        columns[side].resize(lines);
    for (std::size_t line = 0; line < lines; ++line)
        std::cout << padded(columns.before[line], width, false) << "  │" << columns.after[line] << '\n';
}

} // namespace lanescope
