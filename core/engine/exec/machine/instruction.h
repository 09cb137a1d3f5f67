// An instruction in the one form that MIR and assembly are both read into: it has MIR's name, without the
// encoding, and the assembly's order of operands.
#pragma once

#include "core/engine/analysis/machine_text.h"
#include "core/engine/exec/scalar.h"

#include <memory>
#include <stdexcept>

namespace lanescope::exec::machine {

/// Thrown while reading or lowering, with the name of what the interpreter does not have.
struct Unsupported : std::runtime_error {
    explicit Unsupported(const llvm::Twine& what) : runtime_error(what.str()) {}
};

/// The place of one dword of a register, in all lanes.
using Slot = int;
namespace slots {
constexpr Slot firstSgpr = 0;
constexpr Slot returnAddress = 30;
constexpr Slot stackPointer = 32;
constexpr Slot vcc = 106;
constexpr Slot firstTtmp = 108;
constexpr Slot m0 = 124;
constexpr Slot exec = 126;
constexpr Slot flatScratch = 128;
constexpr Slot scc = 132;
constexpr Slot mode = 133;
constexpr Slot sharedBase = 134;
constexpr Slot privateBase = 136;
constexpr Slot pendingStackPointer = 138; ///< It stands for the real one until selection is finalized.
constexpr Slot unused = 140;              ///< Four that nothing depends on.
constexpr Slot zero = 144;                ///< Two.
constexpr Slot firstVgpr = 160;
constexpr Slot firstAgpr = firstVgpr + 256;
/// From here on, each call of a function has its own: virtual registers, constants and temporaries.
constexpr Slot firstOwn = firstAgpr + 256;
} // namespace slots

struct Operand {
    enum class Kind : std::uint8_t { Register, Null, Integer, Real, Symbol, Block, FrameIndex, Keyword };
    /// `Mask` is a boolean in each lane, held as one bit of a scalar. Only virtual registers are of it.
    enum class Bank : std::uint8_t { Scalar, Vector, Mask };
    enum class Half : std::uint8_t { Both, Low, High };

    static Operand integer(std::int64_t number) { return {.kind = Kind::Integer, .value = number}; }
    bool isRegister() const { return kind == Kind::Register; }
    bool isVector() const { return isRegister() && bank == Bank::Vector; }
    bool overlaps(const Operand& other) const {
        return isRegister() && other.isRegister() && slot < other.slot + other.dwords &&
               other.slot < slot + dwords;
    }
    /// Some of its dwords.
    Operand part(int first, int count = 1) const;

    Kind kind = Kind::Null;
    Bank bank = Bank::Scalar;
    Half half = Half::Both; ///< Of a register's dword, or of a symbol's address.
    bool negates = false;
    bool takesMagnitude = false;
    bool signExtends = false;
    bool isInGot = false;
    Slot slot = 0;
    int dwords = 1;
    /// A `Real` is the bits of a double, a `Symbol` has its offset here, and a `Block` its index.
    std::int64_t value = 0;
    llvm::StringRef text;

    // GlobalISel's type of a register.
    std::uint16_t elementBits = 0;
    std::uint16_t elements = 1;
    std::uint8_t space = 0;
};

/// Takes the names of both MIR and assembly: "vgpr0_vgpr1", "v[0:1]", "exec_lo".
std::optional<Operand> physicalRegister(llvm::StringRef name);

struct Instruction {
    /// A modifier such as "offset". Whoever does not ask for one that matters cannot run the instruction.
    struct Field {
        llvm::StringRef name;
        std::int64_t value;
        mutable bool isRead = false;
    };
    std::optional<std::int64_t> find(llvm::StringRef fieldName) const;
    std::int64_t field(llvm::StringRef fieldName) const { return find(fieldName).value_or(0); }
    bool bit(llvm::StringRef fieldName, std::size_t index) const {
        return (field(fieldName) >> index & 1) != 0;
    }
    void set(llvm::StringRef fieldName, std::int64_t value) { fields.push_back({fieldName, value}); }
    const Operand& operator[](std::size_t index) const;

    llvm::StringRef opcode; ///< As it was written.
    std::string name;       ///< Empty for a line that does nothing.
    llvm::SmallVector<Operand, 4> operands;
    llvm::SmallVector<Field, 2> fields;
    std::vector<Instruction> pair; ///< The two that a `v_dual` issues together.
    std::string unreadable;        ///< Why it could not be read, if so.

    // Only in MIR.
    int results = none;
    std::optional<Operand> tied; ///< What the result holds where the instruction does not write it.
    llvm::SmallVector<Operand, 0> implicitUses;
    llvm::StringRef memory; ///< The text of its memory operands.
};

struct FrameObject {
    std::int64_t size = 0;
    std::int64_t alignment = 1;
    std::int64_t offset = 0; ///< Of a fixed one, from the stack pointer at the call.
    bool isFixed = false;
};

/// A function that has been read. Its names lie in its text.
struct Code {
    bool isMir() const { return text->level == Level::Mir; }

    std::shared_ptr<const MachineText> text;
    std::vector<std::vector<Instruction>> blocks;
    std::vector<FrameObject> frame; ///< The fixed ones first.
    Slot endOfRegisters = slots::firstOwn;
    bool isFromGlobalIsel = false;
};

} // namespace lanescope::exec::machine
