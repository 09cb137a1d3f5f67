// Assembly or a binary, opened: its functions, their code and their stubs.
#pragma once

#include "core/engine/binary/stubs.h"
#include "core/engine/input/program.h"

namespace lanescope::binary {

class FinishedCode {
public:
    /// It refers to the source's bytes.
    static llvm::Expected<std::unique_ptr<FinishedCode>> open(const Source& source, const Options& options);

    const Binary& binary() const { return binary_; }
    /// Its module holds the stubs.
    Program& program() { return *program_; }
    /// Those that have names, in the file's order.
    const std::vector<Address>& functions() const { return functions_; }
    std::optional<Address> find(llvm::StringRef name) const;
    FunctionInfo describe(Address function) const;
    llvm::Expected<const FunctionCode&> codeAt(Address function) { return reader_.codeAt(function); }
    llvm::Expected<Stubs::Stub> stubOf(Address function) { return stubs_.of(function); }

private:
    FinishedCode(Binary binary, std::unique_ptr<Program> program);

    Binary binary_;
    std::unique_ptr<Program> program_;
    FunctionReader reader_{binary_};
    Stubs stubs_{binary_, reader_, program_->module()};
    std::vector<Address> functions_;
    llvm::StringMap<Address> byName_;
};

} // namespace lanescope::binary
