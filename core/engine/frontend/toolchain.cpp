#include "core/engine/frontend/toolchain.h"

#include "core/engine/input/child_process.h"
#include "core/engine/input/input_error.h"
#include "core/engine/input/target.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>

#include <set>

namespace lanescope {
namespace {

using llvm::StringRef;

/// The clang of the LLVM that will run the passes comes first, as a newer one writes IR that it cannot read.
llvm::Expected<std::string> findClang(const std::string& given, const std::string& build) {
    Words names = given.empty()
                      ? Words{LANESCOPE_LLVM_TOOLS "/clang", "clang-" + std::to_string(LLVM_VERSION_MAJOR),
                              "clang", "/opt/rocm/llvm/bin/clang"}
                      : Words{given, "clang-" + given};
    if (given.empty() && !build.empty())
        names.insert(names.begin(), {build + "/bin/clang", build + "/clang", "clang-" + build});
    for (const std::string& name : names)
        if (const auto path = llvm::sys::findProgramByName(name); path && llvm::sys::fs::can_execute(*path))
            return *path;
    return refuse(given.empty()
                      ? "source needs clang, and none was found\nInstall it, or name one with --clang."
                      : "there is no clang at '" + given + "'");
}

std::string firstWith(const Words& folders, const std::string& file) {
    const auto found =
        llvm::find_if(folders, [&](const std::string& each) { return llvm::sys::fs::exists(each + file); });
    return found == folders.end() ? "" : *found;
}

Words rocmFolders() {
    return {llvm::sys::Process::GetEnv("ROCM_PATH").value_or("/opt/rocm"), "/usr"};
}

std::string deviceLibraries() {
    Words folders{rocmFolders().front() + "/amdgcn/bitcode", rocmFolders().front() + "/lib/amdgcn/bitcode",
                  "/usr/lib64/amdgcn/bitcode"};
    std::error_code error;
    for (llvm::sys::fs::directory_iterator each("/usr/lib", error), end; !error && each != end;
         each.increment(error))
        folders.push_back(each->path() + "/amdgcn/bitcode");
    return firstWith(folders, "/ockl.bc");
}

std::string ownHeaders() {
    return llvm::sys::path::parent_path(llvm::sys::fs::getMainExecutable("", nullptr)).str() +
           "/../share/lanescope/include";
}

void addDeviceLibraries(bool isOpenCl, const std::string& processor, bool isWave64, Words& words,
                        Words& notes) {
    const std::string folder = deviceLibraries();
    const std::string version = StringRef(processor).substr(3).str();
    if (llvm::sys::fs::exists(folder + "/oclc_isa_version_" + version + ".bc"))
        return words.push_back("--rocm-device-lib-path=" + folder);
    words.emplace_back("-nogpulib");
    if (folder.empty()) {
        notes.emplace_back(
            "ROCm's device libraries were not found, so built-in functions such as get_global_id "
            "stay unknown calls. Install rocm-device-libs, or set ROCM_PATH.");
        return;
    }
    // The libraries are older than the processor, and know it only by a number, which they let us give.
    for (const char* library :
         {isOpenCl ? "opencl" : "hip", "ocml", "ockl", "oclc_daz_opt_off", "oclc_unsafe_math_off",
          "oclc_finite_only_off",
          isOpenCl ? "oclc_correctly_rounded_sqrt_off" : "oclc_correctly_rounded_sqrt_on",
          "oclc_abi_version_500", isWave64 ? "oclc_wavefrontsize64_on" : "oclc_wavefrontsize64_off",
          hasWave32(processor) ? "oclc_isa_version_1030" : "oclc_isa_version_908"})
        if (const std::string path = folder + '/' + library + ".bc"; llvm::sys::fs::exists(path))
            words.insert(words.end(), {"-Xclang", "-mlink-builtin-bitcode", "-Xclang", path});
}

/// Gives the target id, in which clang wants two of the features.
std::string addFeatures(std::string processor, StringRef features, Words& words) {
    for (const StringRef feature :
         std::set(llvm::split(features, ',').begin(), llvm::split(features, ',').end()))
        if (const StringRef name = feature.substr(1); name == "xnack" || name == "sramecc")
            processor += (":" + name + feature.take_front()).str();
        else if (name == "wavefrontsize64" || name == "cumode")
            words.push_back((llvm::Twine(feature.front() == '+' ? "-m" : "-mno-") + name).str());
        else if (!name.empty())
            words.insert(words.end(), {"-Xclang", "-target-feature", "-Xclang", feature.str()});
    return processor;
}

/// CUDA's runtime is HIP's with another prefix, so its names are read off the headers that are installed.
void addCudaNames(const std::string& rocm, Words& words) {
    std::set<StringRef> names;
    std::vector<std::unique_ptr<llvm::MemoryBuffer>> headers;
    for (const char* header : {"hip_runtime_api.h", "driver_types.h", "texture_types.h", "surface_types.h"})
        if (auto text = llvm::MemoryBuffer::getFile(rocm + "/include/hip/" + header))
            headers.push_back(std::move(*text));
    for (const auto& header : headers)
        for (const StringRef rest : llvm::drop_begin(llvm::split(header->getBuffer(), "hip")))
            if (!rest.empty() && llvm::isUpper(rest.front()))
                names.insert(rest.take_while([](char each) { return llvm::isAlnum(each) || each == '_'; }));
    for (StringRef name : names) {
        words.push_back(("-Dcuda" + name + "=hip" + name).str());
        if (name.consume_front("DeviceAttribute"))
            words.push_back(("-DcudaDevAttr" + name + "=hipDeviceAttribute" + name).str());
    }
}

llvm::Error addHipHeaders(Language language, bool isWave64, Toolchain& toolchain) {
    toolchain.rocm = firstWith(rocmFolders(), "/include/hip/hip_runtime.h");
    if (toolchain.rocm.empty())
        return refuse("HIP's headers were not found\nInstall libamdhip64-dev, or set ROCM_PATH.");
    const std::string own = ownHeaders();
    Words& words = toolchain.command;
    // Clang no longer tells the size of a wave, which the headers need up to ROCm 6.
    const std::string waveSize = isWave64 ? "64" : "32";
    words.insert(words.end(), {"--rocm-path=" + toolchain.rocm, "-D__HIP_PLATFORM_AMD__",
                               "-D__AMDGCN_WAVEFRONT_SIZE=" + waveSize,
                               "-D__AMDGCN_WAVEFRONT_SIZE__=" + waveSize, "-idirafter", own + "/fallback"});
    // Where it finds no version, clang would leave out its own headers, and abs of a float would be an int.
    words.emplace_back("--hip-version=5.2.0");
    // In front of the C++ library, /usr/include would hide the wrappers that its headers go through.
    if (toolchain.rocm != "/usr")
        words.insert(words.end(), {"-isystem", toolchain.rocm + "/include"});
    // Old headers do not say that a shuffle may be given an undefined value.
    if (const auto shuffles =
            llvm::MemoryBuffer::getFile(toolchain.rocm + "/include/hip/amd_detail/amd_warp_functions.h");
        shuffles && !(*shuffles)->getBuffer().contains("MAYBE_UNDEF"))
        words.insert(words.end(), {"-Xclang", "-no-enable-noundef-analysis"});
    toolchain.prelude = own + (language == Language::Cuda ? "/cuda/cuda_runtime.h" : "/hip_prelude.h");
    if (language == Language::Cuda) {
        words.insert(words.end(), {"-isystem", own + "/cuda"});
        addCudaNames(toolchain.rocm, words);
    }
    return llvm::Error::success();
}

} // namespace

Language languageOf(const Source& source) {
    const StringRef text = source.bytes;
    if (source.kind == Source::Kind::OpenCl)
        return Language::OpenCl;
    if (text.contains("__clang_hip_runtime_wrapper.h\""))
        return Language::Preprocessed;
    const bool namesCuda = StringRef(source.path).ends_with_insensitive(".cu") ||
                           StringRef(source.path).ends_with_insensitive(".cuh") || text.contains("<cuda");
    return namesCuda && (text.contains("<cuda") || !text.contains("hip/hip_runtime.h")) ? Language::Cuda
                                                                                        : Language::Hip;
}

llvm::Expected<Toolchain> Toolchain::find(Language language, const Options& options, Words& notes) {
    Toolchain toolchain;
    Words& words = toolchain.command;
    if (llvm::Error error = findClang(options.clang, options.llvm).moveInto(words.emplace_back()))
        return error;
    const std::string processor = options.processor.empty() ? defaultProcessor : options.processor;
    if (llvm::Error error = checkProcessor(llvm::Triple("amdgcn"), processor))
        return error;
    const bool isOpenCl = language == Language::OpenCl;
    const std::string targetId = addFeatures(processor, options.features, words);
    const bool isWave64 = !hasWave32(processor) || llvm::is_contained(words, "-mwavefrontsize64") ||
                          llvm::is_contained(options.clangFlags, "-mwavefrontsize64");
    if (isOpenCl)
        words.insert(words.end(), {"-x", "cl", "--target=amdgcn-amd-amdhsa", "-mcpu=" + targetId});
    else
        words.insert(words.end(), {"-x", "hip", "--cuda-device-only", "--no-gpu-bundle-output",
                                   "--offload-arch=" + targetId, "-cuid=0"});
    if (language == Language::Preprocessed)
        words.insert(words.end(), {"-nogpuinc", "-Xclang", "-no-enable-noundef-analysis"});
    else if (!isOpenCl)
        if (llvm::Error error = addHipHeaders(language, isWave64, toolchain))
            return error;

    words.insert(words.end(), {"-O" + std::to_string(options.optLevel), "-emit-llvm", "-S",
                               "-fno-discard-value-names", "-gline-tables-only", "-fno-crash-diagnostics",
                               "-fno-color-diagnostics", "-Wno-unused-command-line-argument"});
    // Packaged device libraries have opaque pointers and end at version 5. Clang knows both from 15.
    if (words.front().starts_with(LANESCOPE_LLVM_TOOLS) ||
        std::strtol(runChild({words.front(), "-dumpversion"}).output.c_str(), nullptr, 10) >= 15) {
        addDeviceLibraries(isOpenCl, processor, isWave64, words, notes);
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
    for (const std::string& flag : options.clangFlags)
        if (!flag.starts_with("-I") || flag.size() == 2)
            words.push_back(flag);
        else if (!llvm::sys::fs::exists(flag.substr(2) +
                                        "/cuda_runtime_api.h")) // NVIDIA's headers clash with HIP's
            toolchain.headerFolders.push_back(flag);
    return toolchain;
}

} // namespace lanescope
