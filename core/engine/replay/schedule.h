// The passes of another build's llc, in their order. They tell which to print after, and which is running.
#pragma once

#include "core/engine/replay/replay.h"

namespace lanescope {

using Words = std::vector<std::string>;

class Schedule {
public:
    Schedule() = default;
    /// From what -debug-pass=Arguments says.
    explicit Schedule(llvm::StringRef said);

    /// Empty if the schedule does not have it.
    std::string selection() const;
    /// For passes over regions and loops LLVM prints much of the function again and again. Instead, the pass
    /// ahead of them shows their input, and `follow` announces them.
    void omitPiecewisePasses(bool withLoops);
    /// The options that print each step of the IR, and of the machine code.
    Words printingIr() const;
    std::string printingMachineCode(bool isOnlySsa) const;

    /// Is given each dump after `replay`. A machine pass is named only once it has ended.
    void follow(const DumpHeader& header, llvm::StringRef body, Replay& replay);

private:
    bool isOmitted(const std::string& pass) const { return llvm::is_contained(omitted_, pass); }

    Words passes_; ///< Without the analyses, which print nothing and are rarely what hangs.
    std::ptrdiff_t selection_ = 0;
    Words omitted_;
    llvm::StringMap<std::ptrdiff_t> positions_; ///< By function, as passes come more than once.
};

} // namespace lanescope
