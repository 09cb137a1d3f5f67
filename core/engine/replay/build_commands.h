// The command lines by which another build compiles, and prints as much as a request needs.
#pragma once

#include "core/engine/replay/other_build.h"
#include "core/engine/replay/schedule.h"

namespace lanescope {

/// All is printed where that is cheap, or where the pipeline has no checkpoints.
Dumps dumpsFor(const Request& request, bool isMir);

class BuildCommands {
public:
    BuildCommands(const Request& request, const OtherBuild& build, const Opened& opened)
        : request_(request), options_(request.options), build_(build), opened_(opened) {}

    bool usesOpt() const { return !options_.passes.empty() && !opened_.isMir; }
    /// Has llc list its passes, if the dumps are chosen among them.
    void askForSchedule();

    Words printingUniformity() const;
    /// Gives the input as llc has read it, with the alignments that its data layout gives.
    Words reprinting() const;
    Words compiling() const;
    struct Printing {
        /// Printing takes longest, so for much code one run prints the IR, and another the machine code.
        std::vector<Words> runs;
        Schedule schedule;
    };
    Printing printing(llvm::StringRef input) const;

private:
    Words tool(const std::string& program) const;
    std::string printingCheckpoints() const;
    Words printingWithoutSchedule() const;

    const Request& request_;
    const Options& options_;
    const OtherBuild& build_;
    const Opened& opened_;
    Schedule schedule_;
};

} // namespace lanescope
