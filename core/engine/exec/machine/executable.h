// A machine function with its callees, ready to be launched.
#pragma once

#include "core/engine/exec/dispatch.h"
#include "core/engine/exec/machine/external_call.h"
#include "core/engine/exec/machine/function.h"

#include <llvm/ADT/StringMap.h>

namespace lanescope::exec::machine {

using SharedFunction = std::shared_ptr<const Function>;

/// What a register holds before anything has written it.
constexpr Word someJunk = 0xdeadbeef;

class Executable : public Program {
public:
    /// `ir` has the global variables.
    Executable(std::vector<SharedFunction> entryAndCallees, Abi convention,
               std::shared_ptr<const Program> ir);

    const Function& entry() const { return *functions_.front(); }
    const std::vector<SharedFunction>& functions() const { return functions_; }
    const Function& functionOf(Location location) const { return *bySymbol_.lookup(location.function); }
    /// Null for one that has no machine code here.
    const Function* functionAt(Word address) const { return byAddress_.lookup(address); }
    /// In instructions.
    Word size() const;

    void defineObjects(Memory& memory, const Launch& launch) const override;
    std::unique_ptr<exec::Wave> createWave(Dispatch& dispatch, int index) const override;
    CodeLocation describe(Location location) const override;
    bool isInEntry(Location location) const override { return location.function == entry().symbol; }
    bool exposesAddresses() const override { return ir_->exposesAddresses(); }

    Abi abi;
    llvm::StringMap<External> externals;
    /// Code that was compiled elsewhere has its own constants, and variables that the IR lacks.
    std::vector<SharedObject> constants;
    std::shared_ptr<const Program> data;
    Word junk = someJunk;
    /// The addresses that the IR gave functions, which its tables hold.
    void addAddress(Word address, int symbol) { byAddress_[address] = bySymbol_.lookup(symbol); }

private:
    std::vector<SharedFunction> functions_;
    llvm::DenseMap<int, const Function*> bySymbol_;
    llvm::DenseMap<Word, const Function*> byAddress_;
    std::shared_ptr<const Program> ir_;
};

} // namespace lanescope::exec::machine
