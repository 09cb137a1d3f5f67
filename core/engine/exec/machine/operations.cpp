#include "core/engine/exec/machine/operations.h"

#include <llvm/ADT/StringExtras.h>

namespace lanescope::exec::machine {

const OperationTable& OperationTable::instance() {
    static const OperationTable table = [] {
        OperationTable all;
        for (const auto add :
             {addScalarOperations, addIntegerOperations, addRealOperations, addConversions, addComparisons})
            add(all);
        return all;
    }();
    return table;
}

const Operation* OperationTable::find(llvm::StringRef name) const {
    const auto found = operations_.find(name);
    return found == operations_.end() ? nullptr : &found->second;
}

void OperationTable::add(const llvm::Twine& names, const llvm::Twine& types, Formula formula, Formula flag,
                         std::optional<Word> constant) {
    const std::string list = names.str();
    const std::string letters = types.str();
    const auto [results, sources] = llvm::StringRef(letters).split(':');
    if (results.size() > 1 && !flag)
        flag = laneByLane([](In x) { return x.d != 0; });
    for (const llvm::StringRef name : llvm::split(list, ' '))
        operations_[name] = {results.str(), sources.str(), formula, flag, constant};
}

} // namespace lanescope::exec::machine
