// What differs between the public interfaces of LLVM 19, 20, 21 and 22.
#pragma once

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

namespace llvm {
struct AAMDNodes;
class MachineFunction;
class TargetTransformInfo;
namespace legacy {
class PassManagerBase;
}
} // namespace llvm

namespace lanescope::releases {

inline llvm::Triple tripleOf(const llvm::Module& module) {
    return llvm::Triple(module.getTargetTriple());
}

/// As modules and the registry of targets take it.
#if LLVM_VERSION_MAJOR >= 21
inline llvm::Triple asArgument(const llvm::Triple& triple) {
    return triple;
}
#else
inline std::string asArgument(const llvm::Triple& triple) {
    return triple.str();
}
#endif

/// As a target takes it to make the parts of its assembler.
#if LLVM_VERSION_MAJOR >= 22
inline llvm::Triple asMcArgument(const llvm::Triple& triple) {
    return triple;
}
#else
inline std::string asMcArgument(const llvm::Triple& triple) {
    return triple.str();
}
#endif

#if LLVM_VERSION_MAJOR >= 20
using CodeGenerator = llvm::TargetMachine;
#else
using CodeGenerator = llvm::LLVMTargetMachine;
#endif
inline CodeGenerator& codeGeneratorOf(llvm::TargetMachine& machine) {
    return static_cast<CodeGenerator&>(machine); // NOLINT(readability-redundant-casting)
}

// An atomic operation that a release lacks in IR still has an instruction, so it gets a number of its own.
using AtomicOperation = llvm::AtomicRMWInst::BinOp;
#if LLVM_VERSION_MAJOR >= 20
constexpr AtomicOperation atomicUSubCond = llvm::AtomicRMWInst::USubCond;
constexpr AtomicOperation atomicUSubSat = llvm::AtomicRMWInst::USubSat;
using ScaledIndices = llvm::SmallMapVector<llvm::Value*, llvm::APInt, 4>;
#else
constexpr auto atomicUSubCond = static_cast<AtomicOperation>(llvm::AtomicRMWInst::BAD_BINOP + 1);
constexpr auto atomicUSubSat = static_cast<AtomicOperation>(llvm::AtomicRMWInst::BAD_BINOP + 2);
using ScaledIndices = llvm::MapVector<llvm::Value*, llvm::APInt>;
#endif
#if LLVM_VERSION_MAJOR >= 21
constexpr AtomicOperation atomicFMaximum = llvm::AtomicRMWInst::FMaximum;
constexpr AtomicOperation atomicFMinimum = llvm::AtomicRMWInst::FMinimum;
#else
constexpr auto atomicFMaximum = static_cast<AtomicOperation>(llvm::AtomicRMWInst::BAD_BINOP + 3);
constexpr auto atomicFMinimum = static_cast<AtomicOperation>(llvm::AtomicRMWInst::BAD_BINOP + 4);
#endif

#if LLVM_VERSION_MAJOR >= 22
constexpr unsigned ptrToAddr = llvm::Instruction::PtrToAddr;
#else
constexpr unsigned ptrToAddr = llvm::Instruction::OtherOpsEnd;
#endif

std::string dataLayoutOf(const llvm::Triple& triple);
/// Sets what llc does after reading its flags.
void finishLikeLlc(llvm::TargetOptions& options);
/// Adds the analyses of library calls that llc starts with.
void addLibraryInfo(llvm::legacy::PassManagerBase& passes, const llvm::Module& module,
                    const llvm::TargetOptions& options);

/// Those of the releases since 19 that LLVM's own reader leaves as they were.
void upgradeIntrinsics(llvm::Module& module);

llvm::Intrinsic::ID intrinsicNamed(llvm::StringRef name);
bool isSourceOfDivergence(const llvm::TargetTransformInfo& target, const llvm::Value& value);
bool isDeadOnReturn(const llvm::Argument& argument);
bool hasNan(const llvm::fltSemantics& semantics);
/// Null in a release without such metadata.
const llvm::MDNode* noAliasAddressSpacesIn(const llvm::AAMDNodes& nodes);
/// It changes whenever the blocks are renumbered. Empty in a release that does not count this.
std::optional<unsigned> numberingEpochOf(const llvm::MachineFunction& function);

/// `DenseMap::lookup_or`.
template <typename Map>
Map::mapped_type lookupOr(const Map& map, const auto& key, typename Map::mapped_type otherwise) {
    const auto found = map.find(key);
    return found == map.end() ? otherwise : found->second;
}

} // namespace lanescope::releases
