// Switches assertions and -debug-only on for the rest of a patched file, whose headers have been read
// without.
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Debug.h>
#include <llvm/Support/ErrorHandling.h>

namespace lanescope {
inline llvm::cl::list<std::string> debugTypes("debug-only", llvm::cl::CommaSeparated);
}

#undef NDEBUG
#include <cassert>

#undef llvm_unreachable
#define llvm_unreachable(message) ::llvm::llvm_unreachable_internal(message, __FILE__, __LINE__)

#undef DEBUG_WITH_TYPE
#define DEBUG_WITH_TYPE(type, ...)                                                                           \
    do {                                                                                                     \
        if (::llvm::is_contained(::lanescope::debugTypes, type)) {                                           \
            __VA_ARGS__;                                                                                     \
        }                                                                                                    \
    } while (false)
