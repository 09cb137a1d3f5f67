#include "core/engine/analysis/source_places.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DebugProgramInstruction.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/Path.h>

namespace lanescope {

std::string sourceFileOf(const llvm::Function& function) {
    const llvm::DISubprogram* subprogram = function.getSubprogram();
    return subprogram ? llvm::sys::path::filename(subprogram->getFilename()).str() : "";
}

std::uint32_t sourceLineOf(const llvm::DebugLoc& location) {
    const llvm::DILocation* outermost = location.get();
    if (!outermost)
        return 0;
    while (outermost->getInlinedAt())
        outermost = outermost->getInlinedAt();
    const llvm::StringRef own = outermost->getScope()->getSubprogram()->getFilename();
    for (const llvm::DILocation* at = location.get(); at; at = at->getInlinedAt())
        if (at->getLine() != 0 && at->getFilename() == own)
            return at->getLine();
    return 0;
}

int SourcePlaces::callOf(const llvm::DILocation& location) {
    const llvm::DILocation* call = location.getInlinedAt();
    if (!call)
        return none;
    if (const auto known = calls_.find(call); known != calls_.end())
        return known->second;
    // An OpenCL kernel only calls a twin of itself, which clang has made.
    const llvm::DISubprogram* callee = location.getScope()->getSubprogram();
    if (const llvm::DISubprogram* caller = call->getScope()->getSubprogram();
        !call->getInlinedAt() && caller != callee && caller->getName() == callee->getName() &&
        caller->getLine() == callee->getLine())
        return none;
    const int parent = callOf(*call);
    snapshot_.inlinedCalls.push_back({parent, callee->getName().str(), sourceLineOf(call)});
    return calls_[call] = static_cast<int>(snapshot_.inlinedCalls.size()) - 1;
}

void SourcePlaces::add(const llvm::DebugLoc& location, Instruction& instruction) {
    instruction.sourceLine = sourceLineOf(location);
    instruction.inlinedCall = location ? callOf(*location) : none;
}

std::vector<std::pair<llvm::StringRef, const llvm::Value*>> variablesOf(const llvm::Function& function) {
    llvm::SetVector<std::pair<llvm::StringRef, const llvm::Value*>> variables;
    const llvm::DISubprogram* own = function.getSubprogram();
    if (!own)
        return {};
    for (const llvm::Instruction& instruction : llvm::instructions(function))
        for (llvm::DbgVariableRecord& record : llvm::filterDbgVars(instruction.getDbgRecordRange()))
            // The variables of a header's functions would drown the user's own.
            if (record.getVariable()->getFilename() == own->getFilename() && !record.isDbgDeclare())
                for (const llvm::Value* value : record.location_ops())
                    if (llvm::isa_and_present<llvm::Instruction, llvm::Argument>(value))
                        variables.insert({record.getVariable()->getName(), value});
    return {variables.begin(), variables.end()};
}

} // namespace lanescope
