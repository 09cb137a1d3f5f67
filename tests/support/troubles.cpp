#include "tests/support/troubles.h"

#include "tests/support/inputs.h"

#include <sys/stat.h>

namespace lanescope::test {

Options crashingOptions() {
    return {.passes = "sink,trigger-crash-function"};
}

Options hangingOptions() {
    const std::string pipe = scratchPath("silent-pipe").toStdString();
    mkfifo(pipe.c_str(), S_IRUSR | S_IWUSR);
    return {.passes = "function(sink),pgo-instr-use", .llvmOptions = {"-pgo-test-profile-file=" + pipe}};
}

QString unselectableKernel() {
    // gfx90a has no permlane64.
    return writeScratch("unselectable.ll", R"(define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %other = call i32 @llvm.amdgcn.permlane64.i32(i32 %lane)
  store i32 %other, ptr addrspace(1) %out
  ret void
})");
}

} // namespace lanescope::test
