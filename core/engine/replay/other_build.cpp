#include "core/engine/replay/other_build.h"

#include "core/engine/input/child_process.h"
#include "core/engine/input/input_error.h"
#include "core/engine/input/pass_names.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>

#include <fcntl.h>

namespace lanescope {
namespace {

namespace fs = llvm::sys::fs;

bool isProgram(const std::string& path) {
    return fs::is_regular_file(path) && fs::can_execute(path);
}

/// llc-19 goes with opt-19, and a link with what stands beside its target.
std::string optBeside(const std::string& llc) {
    llvm::SmallString<256> real;
    if (fs::real_path(llc, real))
        real = llc;
    for (const llvm::StringRef path : {llvm::StringRef(llc), real.str()}) {
        const llvm::StringRef file = llvm::sys::path::filename(path);
        const auto [before, after] = file.split("llc");
        if (std::string opt = (path.drop_back(file.size()) + before + "opt" + after).str(); isProgram(opt))
            return opt;
    }
    return {};
}

void prependToVariable(const char* name, const std::string& entry) {
    const char* rest = std::getenv(name);
    setenv(name, (entry + ':' + (rest ? rest : "")).c_str(), /*replace=*/1);
}

/// For every program that is started from here on. By its descriptor, as LD_PRELOAD splits a path at spaces.
void preloadLineBuffer() {
    const std::string library = llvm::sys::path::parent_path(fs::getMainExecutable("", nullptr)).str() +
                                "/../lib/lanescope/line-buffer.so";
    if (const int descriptor = ::open(library.c_str(), O_RDONLY); descriptor >= 0) {
        prependToVariable("LD_PRELOAD", "/proc/self/fd/" + std::to_string(descriptor));
        prependToVariable("ASAN_OPTIONS", "verify_asan_link_order=0"); // or a sanitized build will not start
    }
}

} // namespace

llvm::Expected<std::string> OtherBuild::findLlc(const std::string& name) {
    for (const std::string& path : {name + "/bin/llc", name + "/llc", name + "/build/bin/llc", name,
                                    "/usr/lib/llvm-" + name + "/bin/llc"})
        if (isProgram(path))
            return path;
    for (const std::string& program : {"llc-" + name, name})
        if (const auto path = llvm::sys::findProgramByName(program); path && isProgram(*path))
            return *path;
    return refuse(fs::is_directory(name)
                      ? "there is no llc in " + name + " or in its bin folder"
                      : "there is no LLVM '" + name +
                            "': give a build folder, an llc, or the number of an installed version");
}

llvm::Expected<OtherBuild> OtherBuild::open(const std::string& name) {
    OtherBuild build;
    if (llvm::Error error = findLlc(name).moveInto(build.llc))
        return error;
    const ChildResult asked = runChild({build.llc, "--version"});
    build.version = llvm::StringRef(asked.output).split("LLVM version ").second.split('\n').first.trim();
    if (!asked.succeeded() || build.version.empty())
        return refuse(build.llc + " is not a working llc: it does not tell its version\n" + asked.errors);
    if (!llvm::StringRef(asked.output).contains("amdg"))
        return refuse(build.llc + " has no AMDGPU target\nBuild it with -DLLVM_TARGETS_TO_BUILD=AMDGPU.");
    build.opt = optBeside(build.llc);
    preloadLineBuffer();
    return build;
}

void OtherBuild::askForPasses() {
    const std::string listing = opt.empty() ? "" : runChild({opt, "--print-passes"}).output;
    passNames = passNamesIn(listing);
    for (const char* printer : {"print<divergence>", "print<uniformity>"})
        if (llvm::StringRef(listing).contains(printer))
            uniformityPrinter = printer;
}

bool isLinkedBuild(const std::string& name) {
    const auto llc = llvm::expectedToOptional(OtherBuild::findLlc(name));
    return llc && fs::equivalent(*llc, LANESCOPE_LLVM_TOOLS "/llc");
}

} // namespace lanescope
