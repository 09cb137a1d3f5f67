// Waves learn from IR what a function takes and which variables it has. For finished code, this makes IR that
// tells those things and computes nothing.
#pragma once

#include "core/engine/binary/function_code.h"

#include <llvm/IR/Module.h>

namespace lanescope::binary {

class Stubs {
public:
    Stubs(const Binary& binary, FunctionReader& reader, llvm::Module& module);

    struct Stub {
        llvm::Function* function;
        std::vector<Address> callees; ///< All that it may reach.
    };
    llvm::Expected<Stub> of(Address function);

private:
    llvm::GlobalValue& globalFor(Address address);
    llvm::Function& createFunction(const Symbol& symbol);
    void fill(Address variable);
    llvm::Constant* contentOf(Address address, const Symbol& symbol);

    const Binary& binary_;
    FunctionReader& reader_;
    llvm::Module& module_;
    std::map<Address, llvm::GlobalValue*> globals_;
    std::map<Address, Stub> stubs_;
};

} // namespace lanescope::binary
