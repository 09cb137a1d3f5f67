// LLVM's reader of ELF files. In LLVM 19 its header deletes an incomplete type, which C++23 rejects.
#pragma once

#include <llvm/Config/llvm-config.h>

#include <memory>

#if LLVM_VERSION_MAJOR < 20
namespace llvm {
struct DelimitedScope;
}
template <>
struct std::default_delete<llvm::DelimitedScope> {
    void operator()(llvm::DelimitedScope*) const;
};
#endif

#include <llvm/Object/ELFObjectFile.h>
