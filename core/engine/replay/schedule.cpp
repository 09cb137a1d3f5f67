#include "core/engine/replay/schedule.h"

#include "core/engine/dump/text_search.h"
#include "core/engine/input/pass_names.h"

#include <llvm/ADT/StringExtras.h>

namespace lanescope {
namespace {

const std::map<std::string, std::string> piecewiseTitles{
    {"structurizecfg", "Structurize control flow"},
    {"licm", "Loop Invariant Code Motion"},
    {"canon-freeze", "Canonicalize Freeze Instructions in Loops"},
    {"loop-reduce", "Loop Strength Reduction"},
    {"loop-term-fold", "Loop Terminator Folding"}};

} // namespace

Schedule::Schedule(llvm::StringRef said) {
    for (const llvm::StringRef pass :
         llvm::split(said.split("Pass Arguments:  -").second.split('\n').first, " -"))
        // Of the analyses that a build prints after, only the last edits the code.
        if (pass != "DummyCGSCCPass" && (!isAnalysisByName(pass.str()) || pass == "liveintervals"))
            passes_.push_back(pass.str());
    const auto selects = [](const std::string& pass) {
        return pass == "amdgpu-isel" || pass == "irtranslator";
    };
    selection_ = llvm::find_if(passes_, selects) - passes_.begin();
}

std::string Schedule::selection() const {
    return selection_ < std::ssize(passes_) ? passes_[selection_] : "";
}

void Schedule::omitPiecewisePasses(bool withLoops) {
    for (const auto& [pass, title] : piecewiseTitles)
        if (withLoops || pass == "structurizecfg")
            omitted_.push_back(pass);
}

Words Schedule::printingIr() const {
    Words before;
    Words after;
    for (std::ptrdiff_t index = 0; index < selection_; ++index) {
        if (isOmitted(passes_[index]))
            continue;
        before.push_back(passes_[index]);
        if (isOmitted(passes_[index + 1]))
            after.push_back(passes_[index]);
    }
    return {"-print-module-scope", "-print-before=" + llvm::join(before, ","),
            "-print-after=" + llvm::join(after, ",")};
}

std::string Schedule::printingMachineCode(bool isOnlySsa) const {
    const auto first = passes_.begin() + selection_;
    const auto last = isOnlySsa ? std::find(first, passes_.end() - 1, lastSsaPass) : passes_.end() - 1;
    return "-print-after=" + llvm::join(first, last + 1, ",");
}

void Schedule::follow(const DumpHeader& header, llvm::StringRef body, Replay& replay) {
    if (header.kind == DumpHeader::Kind::Before)
        return;
    std::ptrdiff_t& position = positions_[header.function];
    auto next = std::find(passes_.begin() + position, passes_.end(), header.pass);
    if (next == passes_.end())
        next = llvm::find(passes_, header.pass);
    if (passes_.end() - next <= 1)
        return;
    position = ++next - passes_.begin();
    if (!isOmitted(*next))
        return replay.expect(*next);
    for (; next != passes_.end() && isOmitted(*next); ++next) {
        const bool isIdle = *next == "canon-freeze" && !has(body, "= freeze ");
        replay.take({isIdle ? DumpHeader::Kind::Unchanged : DumpHeader::Kind::Before, *next,
                     piecewiseTitles.at(*next), header.function},
                    {});
    }
}

} // namespace lanescope
