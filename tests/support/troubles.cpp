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

QString faultyBuild() {
    const QByteArray program = R"awk(
        /IR Dump/ { hasRun = hasRun || hasBegun || /After (Code sinking|SinkingPass)/ }
        /IR Dump Before (Code sinking|SinkingPass)/ { hasBegun = 1 }
        hasRun { sub(/\[ %half, %loop \]/, "[ %rest, %loop ]") }
        { print })awk";
    const QByteArray script = "set -o pipefail; { $real \"$@\" 2>&1 >&3 | awk '" + program + "' >&2; } 3>&1";
    return wrappedBuild("faulty", script, script);
}

QString faultyKernel() {
    return kernel("halving.ll");
}

Options faultyOptions() {
    return {.llvm = faultyBuild().toStdString()};
}

Options withMachineFault(const QByteArray& pass, const QByteArray& editOfMir,
                         const QByteArray& editOfAssembly) {
    static int count = 0;
    const QByteArray script = "set -o pipefail; { $real \"$@\" 2>&1 >&3 | sed -E '/Dump After .*[(]" + pass +
                              "[)]/,$ {" + editOfMir + "\n}' >&2; } 3>&1 | sed -E '" + editOfAssembly + "'";
    return {.llvm = wrappedBuild("machine-fault-" + QString::number(++count), script).toStdString()};
}

QString unselectableKernel() {
    // gfx90a has no s_sendmsg_rtn.
    return writeScratch("unselectable.ll",
                        R"(define amdgpu_kernel void @k(ptr addrspace(1) %out) "target-cpu"="gfx90a" {
  %other = call i32 @llvm.amdgcn.s.sendmsg.rtn.i32(i32 128)
  store i32 %other, ptr addrspace(1) %out
  ret void
})");
}

} // namespace lanescope::test
