// Where in the source a function's code comes from, by its debug information.
#pragma once

#include "core/model/snapshot.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/DebugLoc.h>
#include <llvm/IR/Function.h>

namespace lanescope {

/// The file that defines it, without its folder; empty if it has no debug information.
std::string sourceFileOf(const llvm::Function& function);
/// The line in that file. For code that was inlined from another, it is that of the call.
std::uint32_t sourceLineOf(const llvm::DebugLoc& location);

/// Gives the instructions of one snapshot their lines and their inlined calls.
class SourcePlaces {
public:
    explicit SourcePlaces(Snapshot& snapshot) : snapshot_(snapshot) {}
    void add(const llvm::DebugLoc& location, Instruction& instruction);

private:
    int callOf(const llvm::DILocation& location);

    Snapshot& snapshot_;
    llvm::DenseMap<const llvm::DILocation*, int> calls_; ///< By the place of the call.
};

/// The values that debug records give to variables of the source, each with the variable's name.
std::vector<std::pair<llvm::StringRef, const llvm::Value*>> variablesOf(const llvm::Function& function);

} // namespace lanescope
