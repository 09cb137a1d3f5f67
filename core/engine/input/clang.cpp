#include "core/engine/input/clang.h"

#include "core/engine/input/child_process.h"
#include "core/engine/input/input_error.h"
#include "core/engine/input/target.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/Regex.h>
#include <llvm/TargetParser/TargetParser.h>

namespace lanescope {
namespace {

using llvm::StringRef;
using Words = std::vector<std::string>;
namespace fs = llvm::sys::fs;

/// The clang of the LLVM that will run the passes comes first, as a newer one writes IR that it cannot read.
llvm::Expected<std::string> findClang(const std::string& given, const std::string& build) {
    Words names = given.empty()
                      ? Words{LANESCOPE_LLVM_TOOLS "/clang", "clang-" + std::to_string(LLVM_VERSION_MAJOR),
                              "clang", "/opt/rocm/llvm/bin/clang"}
                      : Words{given, "clang-" + given};
    if (given.empty() && !build.empty())
        names.insert(names.begin(), {build + "/bin/clang", build + "/clang", "clang-" + build});
    for (const std::string& name : names)
        if (const auto path = llvm::sys::findProgramByName(name); path && fs::can_execute(*path))
            return *path;
    return refuse(given.empty()
                      ? "source needs clang, and none was found\nInstall it, or name one with --clang."
                      : "there is no clang at '" + given + "'");
}

std::string firstWith(const Words& folders, const std::string& file) {
    const auto found =
        llvm::find_if(folders, [&](const std::string& each) { return fs::exists(each + file); });
    return found == folders.end() ? "" : *found;
}

Words rocmFolders() {
    return {llvm::sys::Process::GetEnv("ROCM_PATH").value_or("/opt/rocm"), "/usr"};
}

std::string deviceLibraries() {
    Words folders{rocmFolders().front() + "/amdgcn/bitcode", "/usr/lib64/amdgcn/bitcode"};
    std::error_code error;
    for (fs::directory_iterator each("/usr/lib", error), end; !error && each != end; each.increment(error))
        folders.push_back(each->path() + "/amdgcn/bitcode");
    return firstWith(folders, "/ockl.bc");
}

std::string ownHeaders() {
    return llvm::sys::path::parent_path(fs::getMainExecutable("", nullptr)).str() +
           "/../share/lanescope/include";
}

void addDeviceLibraries(bool isOpenCl, const std::string& processor, const Words& flags, Words& words,
                        Words& notes) {
    const std::string folder = deviceLibraries();
    const std::string version = StringRef(processor).substr(3).str();
    if (fs::exists(folder + "/oclc_isa_version_" + version + ".bc"))
        return words.push_back("--rocm-device-lib-path=" + folder);
    words.emplace_back("-nogpulib");
    if (folder.empty() && isOpenCl)
        notes.emplace_back(
            "ROCm's device libraries were not found, so built-in functions such as get_global_id "
            "stay unknown calls. Install rocm-device-libs, or set ROCM_PATH.");
    if (folder.empty())
        return;
    // The libraries are older than the processor, and know it only by a number, which they let us give.
    const bool hasWave32 = (llvm::AMDGPU::getArchAttrAMDGCN(llvm::AMDGPU::parseArchAMDGCN(processor)) &
                            llvm::AMDGPU::FEATURE_WAVE32) != 0;
    const bool isWave64 = !hasWave32 || llvm::is_contained(flags, "-mwavefrontsize64");
    for (const char* library :
         {isOpenCl ? "opencl" : "hip", "ocml", "ockl", "oclc_daz_opt_off", "oclc_unsafe_math_off",
          "oclc_finite_only_off", "oclc_correctly_rounded_sqrt_off", "oclc_abi_version_500",
          isWave64 ? "oclc_wavefrontsize64_on" : "oclc_wavefrontsize64_off",
          hasWave32 ? "oclc_isa_version_1030" : "oclc_isa_version_908"})
        if (const std::string path = folder + '/' + library + ".bc"; fs::exists(path))
            words.insert(words.end(), {"-Xclang", "-mlink-builtin-bitcode", "-Xclang", path});
}

Words languageWords(bool isOpenCl, const std::string& processor) {
    if (isOpenCl)
        return {"-x", "cl", "--target=amdgcn-amd-amdhsa", "-mcpu=" + processor};
    Words words{
        "-x",     "hip", "--cuda-device-only", "--no-gpu-bundle-output", "--offload-arch=" + processor,
        "-cuid=0"};
    if (const std::string rocm = firstWith(rocmFolders(), "/include/hip/hip_runtime.h"); !rocm.empty())
        words.insert(words.end(), {"--rocm-path=" + rocm, "-isystem", rocm + "/include"});
    else
        words.insert(words.end(), {"-nogpuinc", "-isystem", ownHeaders()});
    words.insert(words.end(), {"-include", "hip/hip_runtime.h"});
    return words;
}

llvm::Error refuseWithDiagnostics(const std::string& path, StringRef diagnostics, bool lacksRocm) {
    llvm::SmallVector<StringRef> parts;
    if (!llvm::Regex("^([^\n]*):([0-9]+):([0-9]+): (fatal )?error: ([^\n]*)", llvm::Regex::Newline)
             .match(diagnostics, &parts))
        return refuse("clang could not compile " + path);
    const bool mayNeedRocm =
        lacksRocm && (parts[5].contains("undeclared") || parts[5].contains("unknown type") ||
                      parts[5].contains("not found") || parts[5].contains("no matching"));
    return refuse(parts[5] + (mayNeedRocm ? "\nROCm was not found, so only the common parts of HIP are "
                                            "declared. ROCM_PATH names an installation."
                                          : ""),
                  SourceLocation{parts[1].str(), std::stoi(parts[2].str()), std::stoi(parts[3].str())});
}

} // namespace

llvm::Expected<std::string> compileSource(const Source& source, const Options& options, Words& notes) {
    auto clang = findClang(options.clang, options.llvm);
    if (!clang)
        return clang.takeError();
    const bool isOpenCl = source.kind == Source::Kind::OpenCl;
    const std::string processor = options.processor.empty() ? defaultProcessor : options.processor;
    if (llvm::Error error = checkProcessor(llvm::Triple("amdgcn"), processor))
        return error;
    const StringRef folder = llvm::sys::path::parent_path(source.path);

    Words words{*clang};
    llvm::append_range(words, languageWords(isOpenCl, processor));

    words.insert(words.end(),
                 {"-O" + std::to_string(options.optLevel), "-emit-llvm", "-S", "-fno-discard-value-names",
                  "-gline-tables-only", "-fno-crash-diagnostics", "-fno-color-diagnostics",
                  "-Wno-unused-command-line-argument", "-I", folder.empty() ? "." : folder.str()});
    // Packaged device libraries have opaque pointers and end at version 5. Clang knows both from 15.
    if (clang->starts_with(LANESCOPE_LLVM_TOOLS) ||
        std::strtol(runChild({*clang, "-dumpversion"}).output.c_str(), nullptr, 10) >= 15) {
        addDeviceLibraries(isOpenCl, processor, options.clangFlags, words, notes);
        // Generic processors came with version 6, whose arguments lie as those of 5 do.
        words.emplace_back(processor.ends_with("-generic") ? "-mcode-object-version=6"
                                                           : "-mcode-object-version=5");
    } else {
        if (!isOpenCl)
            words.emplace_back("-std=c++17");
        words.emplace_back("-nogpulib");
        notes.emplace_back(
            "This clang is too old for ROCm's device libraries, so their functions stay unknown calls.");
    }
    if (options.middleEnd || StringRef(options.passes).contains("default<"))
        words.insert(words.end(), {"-Xclang", "-disable-llvm-passes"});
    llvm::append_range(words, options.clangFlags);
    // The text may be newer than the file, so it goes through standard input.
    words.insert(words.end(), {"-", "-o", "-"});

    ChildResult result = runChild(words, source.bytes);
    llvm::SmallVector<StringRef> pieces;
    StringRef(result.errors).split(pieces, "<stdin>");
    const std::string diagnostics = llvm::join(pieces, source.path);
    llvm::errs() << diagnostics;
    if (!result.succeeded())
        return refuseWithDiagnostics(source.path, diagnostics, llvm::is_contained(words, ownHeaders()));
    return std::move(result.output);
}

} // namespace lanescope
