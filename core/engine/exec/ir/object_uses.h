// Follows the arguments of a function to the objects behind them, and learns from the accesses what each
// object has to hold: numbers of which type, pointers to further objects, or descriptors.
#pragma once

#include "core/engine/exec/signature.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Instructions.h>

#include <deque>
#include <set>

namespace lanescope::exec::ir {

class ObjectUses {
public:
    explicit ObjectUses(const llvm::DataLayout& layout) : layout_(layout) {}

    /// Gives the scalars of the argument their targets.
    void follow(const llvm::Argument& argument, Parameter& parameter);
    std::vector<ArgumentObject> finish() &&;

private:
    /// `offset` plus any multiple of `stride`.
    struct Offset {
        std::int64_t offset = 0;
        std::int64_t stride = 0;
    };
    struct Uses {
        ArgumentObject result;
        std::vector<Field> loads;
        std::vector<Field> stores;
        std::set<const llvm::MDNode*> typeTags;
        bool mayAlias = false;
        const Parameter* structure = nullptr; ///< It stands for this argument, which is passed by reference.
    };

    /// Gives its number, or that of the heap once there are too many.
    int addObject(const std::string& name, Handle handle, unsigned space);
    Uses* usesOf(int object);
    void followValue(const llvm::Value& value, const Parameter& parameter, std::size_t firstScalar);
    void walk(const llvm::Value& pointer, int object, Offset offset);
    void visit(const llvm::Use& use, int object, Offset offset);
    void visitCall(const llvm::CallBase& call, const llvm::Use& use, int object, Offset offset);
    void visitLoad(const llvm::LoadInst& load, int object, Offset offset);
    void visitStoredPointer(const llvm::StoreInst& store, int object, Offset offset);
    void addAccess(const llvm::Instruction& access, llvm::Type& type, int object, Offset offset, bool reads);
    void escape(int object);

    struct Step {
        const llvm::Value* pointer;
        int object;
    };
    const llvm::DataLayout& layout_;
    std::deque<Uses> objects_;
    std::deque<Uses> structures_; ///< Numbered from -1 down.
    llvm::DenseMap<std::pair<const llvm::Value*, int>, Offset> reached_;
    llvm::DenseMap<const llvm::Value*, int> targetOfLoad_;
    std::vector<Step> pending_;
};

} // namespace lanescope::exec::ir
