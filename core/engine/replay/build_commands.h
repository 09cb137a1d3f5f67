// The command lines by which another build compiles, and prints as much as a request needs.
#pragma once

#include "core/engine/replay/other_build.h"
#include "core/model/events.h"

#include <llvm/ADT/StringRef.h>

namespace lanescope {

using Words = std::vector<std::string>;

/// All is printed where that is cheap, or where the pipeline has no checkpoints.
Dumps dumpsFor(const Request& request, bool isMir);

class BuildCommands {
public:
    BuildCommands(const Request& request, const OtherBuild& build, const Opened& opened)
        : request_(request), options_(request.options), build_(build), opened_(opened) {}

    bool usesOpt() const { return !options_.passes.empty() && !opened_.isMir; }
    /// Has llc list its passes, if the dumps are chosen among them.
    void askForSchedule();
    const Words& schedule() const { return schedule_; }
    /// Where instruction selection starts in the schedule.
    Words::const_iterator selection() const;
    /// The pass whose dump shows the structurizer's input. Empty if the structurizer prints its own.
    std::string passBeforeStructurizer() const;

    Words printingUniformity() const;
    /// Gives the input as llc has read it, with the alignments that its data layout gives.
    Words reprinting() const;
    Words compiling() const;
    /// Printing takes longest, so for much code one run prints the IR, and another the machine code.
    std::vector<Words> printing(llvm::StringRef input) const;

private:
    Words tool(const std::string& program) const;
    std::string lastOfSelection() const { return options_.globalIsel ? "instruction-select" : "amdgpu-isel"; }
    std::vector<Words> printingSchedule(bool isMuch) const;

    const Request& request_;
    const Options& options_;
    const OtherBuild& build_;
    const Opened& opened_;
    Words schedule_;
};

} // namespace lanescope
