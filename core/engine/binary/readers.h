// Reads each kind of finished code.
#pragma once

#include "core/engine/binary/binary.h"
#include "core/model/request.h"

#include <llvm/Support/Error.h>

namespace lanescope::binary {

/// Assembly, a disassembler's listing, a code object, or a file that holds some. It refers to the source's
/// bytes.
llvm::Expected<Binary> read(const Source& source, const Options& options);

/// The AMDGPU code objects in a bundle, an archive, a host program or a library; or the file itself.
llvm::Expected<std::vector<llvm::StringRef>> findCodeObjects(llvm::StringRef bytes, Binary& owner);
/// Empty if it names none.
llvm::Expected<std::string> processorOf(llvm::StringRef codeObject);
llvm::Error addCodeObject(llvm::StringRef codeObject, Address base, Binary& binary);

/// Gives a code object, whose line table has the lines of the assembly.
llvm::Expected<std::string> assemble(const Source& source, const Options& options,
                                     std::vector<std::string>& notes);

/// Of `llvm-objdump`.
bool isListing(llvm::StringRef text);
llvm::Error addListing(llvm::StringRef text, const Options& options, Binary& binary);

} // namespace lanescope::binary
