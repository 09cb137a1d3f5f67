#include "core/engine/check/callee_changes.h"

namespace lanescope::check {

bool CalleeChanges::add(const FunctionCheck& check, exec::ir::SharedFunction callee, const Blame& blame) {
    const exec::ir::Executable& latest = check.latest();
    if (!latest.find(callee->symbol))
        return true;
    if (changes_.empty())
        wholeSize_ = latest.size();
    // So each run of the caller is paid for by changes of a fixed share of its size.
    const exec::Word size = callee->ops.size() + callee->blocks.size();
    if (size_ + size > wholeSize_ / 2 ||
        !llvm::all_of(callee->callees, [&](int each) { return latest.find(each); }))
        return false;
    size_ += size;
    changes_.push_back({std::move(callee), blame});
    return true;
}

void CalleeChanges::judge(FunctionCheck& check) {
    size_ = 0;
    judge(check, std::exchange(changes_, {}));
}

void CalleeChanges::judge(FunctionCheck& check, llvm::ArrayRef<Change> changes) {
    if (changes.empty() || !check.isRunning())
        return;
    exec::ir::Executable next = check.latest();
    for (const Change& change : changes)
        next.put(change.callee);
    if (changes.size() == 1)
        return check.judge(std::move(next), changes.front().blame);
    if (check.acceptIfRight(next, changes.back().blame))
        return;
    judge(check, changes.take_front(changes.size() / 2));
    judge(check, changes.drop_front(changes.size() / 2));
}

} // namespace lanescope::check
