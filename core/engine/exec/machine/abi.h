// Where a function finds its inputs when it starts, and where it leaves its results.
#pragma once

#include "core/engine/exec/machine/instruction.h"
#include "core/engine/exec/machine/subtarget.h"

namespace lanescope::exec::machine {

/// What the hardware, or a caller, provides besides the arguments.
struct SystemInput {
    enum class Kind : std::uint8_t {
        DispatchPointer,
        QueuePointer,
        KernargPointer,
        ImplicitArgumentPointer,
        PreloadedKernarg, ///< `index` counts dwords.
        WorkgroupId,      ///< `index` is the dimension, as for the next.
        WorkItemId,
        WaveId,
        Constant, ///< `index` is its value.
    };
    Kind kind;
    Slot slot;
    int index = 0;
    int shift = 0; ///< Inputs of one register are joined.
};

/// Some bits of one scalar of an argument, or of the returned value.
struct Piece {
    enum class Extension : std::uint8_t { Any, Zeros, Sign };

    Word takeFrom(Word dword) const { return (dword >> shift & maskOfWidth(bits)) << firstBit; }
    Word putInto(Word dword, Word whole) const;

    int parameter = 0;
    int scalar = 0;
    int firstBit = 0;
    int bits = 0;
    std::optional<Slot> slot; ///< Otherwise it lies on the stack.
    int stackOffset = 0;
    int shift = 0;
    Extension extension = Extension::Any;
};

struct Abi {
    /// What the IR tells. A kernel's system inputs are left to `readKernelInputs`.
    static Abi of(const llvm::Function& function, const Subtarget& subtarget);
    /// From a kernel descriptor, or from `argumentInfo`. Gives false if the text has neither.
    bool readKernelInputs(llvm::StringRef text, const Subtarget& subtarget);

    enum class Kind : std::uint8_t { Kernel, Shader, Callable };
    Kind kind = Kind::Callable;
    std::vector<SystemInput> inputs;
    std::vector<Piece> arguments;
    std::vector<Piece> results;
    std::vector<Scalars> parameterTypes;
    Scalars returnTypes;
    std::int64_t implicitArgumentOffset = 0; ///< From the kernel's arguments.
    Word mode = 0;                           ///< The hardware's register of that name.
    /// The IR is a mere placeholder, as in tests of machine passes. The seed then fills the first registers.
    bool isSeeded = false;
    /// In such tests, the implicit operands of the last instruction stand for the results.
    bool returnsImplicitOperands = false;
    std::string unsupported;
};

/// A descriptor for a kernel whose dump has only its live-ins, or nothing if those leave it in doubt.
std::string inferKernelDescriptor(const llvm::Function& kernel, llvm::StringRef header,
                                  const Subtarget& subtarget);

// The fields of the mode register.
constexpr Word roundingModes = 0xf;
constexpr int floatDenormalShift = 4;
constexpr int otherDenormalShift = 6;
constexpr Word keepsDenormalInputs = 1;
constexpr Word keepsDenormalResults = 2;
constexpr Word keepsAllDenormals = 0xf0;

} // namespace lanescope::exec::machine
