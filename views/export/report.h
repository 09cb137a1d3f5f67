// One self-contained page to attach to a review, Markdown to paste into one, or a PDF with a step to each
// page.
#pragma once

#include "core/client/session/file_comparison.h"
#include "views/export/picture.h"

namespace lanescope {

/// A picture that is laid out only when it is written.
struct Slide {
    Recipe recipe;
    Picture picture; ///< Without its comparison, unless that is at hand.
    std::string remark;
    std::string command;
    bool isFirstShown = false;
    std::string headline;                           ///< For a page of a talk.
    std::vector<std::pair<Side, Finding>> findings; ///< Each lies in the graph of its side.
    bool graphsDiffer = false;                      ///< Between the sides of a comparison.

    Picture build() const;
};

struct Chapter {
    struct Fault {
        Finding finding;
        Side side; ///< In a comparison, the only one that has it.
        std::string command;
    };

    bool isBroken() const { return std::ranges::contains(faults, Side::After, &Fault::side); }
    bool isFixed() const { return !faults.empty() && !isBroken(); }

    std::string title;
    std::string summary;
    std::vector<std::string> remarks;
    std::vector<Fault> faults;
    std::optional<Sides<Metrics>> metrics;
    std::vector<Slide> slides;
    Difference difference = Difference::None;
    std::pair<int, double> rank; ///< The lowest comes first.
    std::string firstDifference; ///< The pass, if steps were compared.
    std::string uncompared;      ///< Why its behaviour was not compared in full, although its code differs.
    std::string price;           ///< What the two sides' profiles say, if they have any.
};

struct Report {
    std::string title;
    std::vector<std::string> versions;
    std::vector<std::string> commands;
    std::vector<std::string> problems;
    std::vector<std::string> inputErrors; ///< Of files that have no chapter.
    std::vector<Chapter> chapters;
    bool hasSteps = true;   ///< Otherwise only metrics were compared.
    QStringList ownFolders; ///< Of the author's machine.

    std::vector<const Chapter*> worstFirst() const;
    /// Of a comparison: "Broke 1 and fixed 2 of 30 functions; 4 others changed; 1 was not compared in full".
    std::string headline() const;
    /// Takes its chapters, problems and refusals, and those of its versions that are new.
    void append(const Report& other);
};

/// How the slides are to be drawn.
struct Style {
    Look look;
    Detail detail = Detail::Names;
    bool onlyChanged = false;
    bool onlyGraphChanges = false; ///< Leaves out the steps that changed only instructions.
    bool isOverview = false;
};

/// Every step that changed the function, and `shown`. The trace has all its snapshots.
Report reportOf(const QString& path, const Trace& trace, const FunctionTrace& function, int shown,
                const Verdict* verdict, const Style& style);
/// Adds a chapter for each function. `isOneOfMany` keeps only the pictures that matter most.
void addToReport(Report& report, const FileComparison& comparison, const Style& style, bool isOneOfMany);
/// In a large graph, what differs would be lost among the blocks, but a finding may lie in those that do not.
enum class Focus : std::uint8_t { Changes, Whole };

/// Two steps of one recording.
Slide slideOf(const Trace& trace, const FunctionTrace& function, Sides<int> steps, const Style& style,
              Focus focus);

/// The two sides at one of the patched side's steps.
Slide slideOf(const FileComparison& comparison, const ComparedFunction& function, int step,
              const Style& style, Focus focus);

QByteArray toHtml(const Report& report);
/// Only of a comparison.
QByteArray toMarkdown(const Report& report);

} // namespace lanescope
