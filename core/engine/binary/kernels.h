// What a code object says of its kernels, in their descriptors and in its metadata.
#pragma once

#include "core/engine/binary/binary.h"

#include <llvm/ADT/StringMap.h>

namespace lanescope::binary {

constexpr std::size_t descriptorBytes = 64;

Kernel readDescriptor(llvm::StringRef name, llvm::StringRef bytes);
/// Adds to those kernels, by their names, what the note says. One that is damaged says nothing.
void readMetadata(llvm::StringRef note, const llvm::StringMap<Kernel*>& kernels);

} // namespace lanescope::binary
