#include "core/engine/pipeline/failure_handlers.h"

#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/Signals.h>

#include <array>
#include <csignal>

namespace lanescope {
namespace {

Channel* crashChannel = nullptr;
using Reserve = std::array<char, 4 << 20>;
std::unique_ptr<Reserve> reserve;

void onSignal(int signal) {
    crashChannel->reportCrash(signal);
    llvm::errs() << stackTraceHeading;
    llvm::sys::PrintStackTrace(llvm::errs());
    std::_Exit(EXIT_FAILURE);
}

void onFatalError(void*, const char* reason, bool) {
    crashChannel->endWith({.kind = Failure::Kind::Error, .message = llvm::StringRef(reason).trim().str()});
}

void onOutOfMemory(void*, const char*, bool) {
    // Saying so takes memory too.
    reserve.reset();
    crashChannel->endWith({.kind = Failure::Kind::Killed, .message = "The engine ran out of memory."});
}

class DiagnosticReporter : public llvm::DiagnosticHandler {
public:
    explicit DiagnosticReporter(Channel& channel) : channel_(channel) {}

    bool handleDiagnostics(const llvm::DiagnosticInfo& info) override {
        if (const auto* remark = llvm::dyn_cast<llvm::DiagnosticInfoOptimizationBase>(&info);
            remark && !remark->isEnabled())
            return true;
        std::string message;
        llvm::raw_string_ostream out(message);
        llvm::DiagnosticPrinterRawOStream printer(out);
        info.print(printer);
        message = llvm::StringRef(message).trim().str();
        llvm::errs() << llvm::LLVMContext::getDiagnosticMessagePrefix(info.getSeverity()) << ": " << message
                     << '\n';
        if (info.getSeverity() == llvm::DS_Error)
            channel_.fail({.kind = Failure::Kind::Error, .message = message});
        return true;
    }

private:
    Channel& channel_;
};

} // namespace

void reportCrashesTo(Channel& channel) {
    crashChannel = &channel;
    reserve = std::make_unique_for_overwrite<Reserve>();
    llvm::install_fatal_error_handler(onFatalError);
    llvm::install_bad_alloc_error_handler(onOutOfMemory);
    llvm::install_out_of_memory_new_handler();
    std::atexit([] {
        crashChannel->flush();
        std::_Exit(EXIT_FAILURE);
    });

    // The symbolizer takes seconds on libLLVM; its exported names say enough.
    setenv("LLVM_DISABLE_SYMBOLIZATION", "1", /*overwrite=*/0);
    // A stack overflow leaves no room for a handler on the stack itself.
    static std::array<char, 1 << 18> handlerStack;
    const stack_t stack{.ss_sp = handlerStack.data(), .ss_flags = 0, .ss_size = handlerStack.size()};
    sigaltstack(&stack, nullptr);
    struct sigaction action{};
    action.sa_handler = onSignal;
    action.sa_flags = SA_ONSTACK | SA_RESETHAND;
    for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP})
        sigaction(signal, &action, nullptr);
}

void reportDiagnosticsTo(Channel& channel, llvm::LLVMContext& context) {
    context.setDiagnosticHandler(std::make_unique<DiagnosticReporter>(channel));
}

} // namespace lanescope
