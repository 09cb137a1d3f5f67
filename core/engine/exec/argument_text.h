// The values of `--arg`, as users write them.
#pragma once

#include "core/engine/exec/object.h"

#include <llvm/Support/Error.h>

namespace lanescope::exec {

/// Refuses a text that does not fit the type, and calls the value `name`.
llvm::Expected<Word> parseScalar(llvm::StringRef text, Scalar type, const llvm::Twine& name);

/// Gives the object its content from a list of words, or from "@FILE".
llvm::Error setContent(Object& object, llvm::StringRef text);

/// Sets one element, by the text between its brackets.
llvm::Error setElement(Object& object, llvm::StringRef index, llvm::StringRef text);

/// The argument that `setElement` takes for this word.
Argument argumentForElement(const Object& object, std::int64_t offset, Word word);

/// Writes over bits of `bytes`, which grows as needed.
void putBits(std::vector<std::uint8_t>& bytes, Word firstBit, Word word, int count);

} // namespace lanescope::exec
