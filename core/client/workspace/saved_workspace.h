// What a workspace file holds. Steps and blocks go by name, so that a view outlasts the recording.
#pragma once

#include "core/client/diff/sides.h"
#include "core/model/events.h"

#include <QJsonArray>
#include <QRectF>
#include <QStringList>

#include <memory>

namespace lanescope {

/// A kernel, and how it is compiled.
struct SavedKernel {
    void takeBuildFlags(const Opened& opened);

    std::shared_ptr<const Source> source;
    Options options;
    /// The same with the flags that the source's build adds, which a reader of the file would lack.
    std::optional<Options> withBuildFlags;
    bool hasFile = false; ///< The source's path is the user's own file.
};

struct SavedFolding {
    std::vector<std::pair<std::string, std::string>> folds; ///< Entry and exit; a cycle has no exit.
    bool onlyChanged = false;
    std::vector<std::string> revealed;
    std::optional<int> overviewAbove;
    std::vector<std::pair<std::string, int>> openings;
};

struct SavedFinding {
    static SavedFinding of(const Finding& finding);

    std::string function;
    std::string key; ///< "KIND:PASS".
    std::string message;
};

/// All that decides what the window shows.
struct SavedView {
    enum class Check : std::uint8_t { None, Function, AllFunctions };

    SavedKernel kernel;
    std::optional<SavedKernel> baseline;
    std::string function;
    std::string step;
    Sides<std::string> pins;

    Side side = Side::After;
    std::string block;
    int instruction = none;
    bool showsEffects = false;

    QString detail;
    bool showsAllOperands = false;
    std::optional<QStringList> highlights;
    SavedFolding folding;
    std::optional<Sides<QRectF>> visible; ///< Of each graph.

    WaveInput input;
    bool runsWave = false;
    int lane = none;
    Side leader = Side::After;
    int visit = none;
    bool profiles = false;

    Check check = Check::None;
    std::vector<SavedFinding> findings;
};

struct SavedSlide {
    QString title;
    SavedView view;
    QJsonArray drawing; ///< Its page as it was on screen, which needs no compiler to be shown again.
};

struct SavedWorkspace {
    /// Of a copy that the window keeps for itself.
    struct Origin {
        QString path;              ///< Of the workspace file that was open.
        bool hasEdits = false;     ///< The kernel's text was not saved.
        bool hasNewSlides = false; ///< Nor were the slides.
        QString stamp;             ///< Of the kernel's own file, when the edits began.
    };

    SavedView view;
    std::vector<SavedSlide> slides;
    std::optional<Origin> origin;
};

} // namespace lanescope
