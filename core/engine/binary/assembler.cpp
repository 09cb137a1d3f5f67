// LLVM's own assembler, so that macros, expressions and directives mean what they do to llvm-mc.
#include "core/engine/binary/disassembler.h"
#include "core/engine/binary/readers.h"
#include "core/engine/input/input_error.h"
#include "core/engine/input/target.h"
#include "core/model/command_words.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/MC/MCAsmBackend.h>
#include <llvm/MC/MCCodeEmitter.h>
#include <llvm/MC/MCObjectFileInfo.h>
#include <llvm/MC/MCObjectWriter.h>
#include <llvm/MC/MCParser/MCAsmParser.h>
#include <llvm/MC/MCParser/MCTargetAsmParser.h>
#include <llvm/MC/MCStreamer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/SourceMgr.h>

namespace lanescope::binary {
namespace {

using llvm::StringRef;

/// A few directives can ask for any amount.
class BoundedOutput : public llvm::raw_pwrite_stream {
public:
    BoundedOutput() : raw_pwrite_stream(/*Unbuffered=*/true) {}
    std::string bytes;

private:
    void write_impl(const char* data, std::size_t size) override {
        if (bytes.size() + size > 256 << 20)
            llvm::report_fatal_error("the assembly makes more than the limit of 256 MiB", false);
        bytes.append(data, size);
    }
    void pwrite_impl(const char* data, std::size_t size, std::uint64_t offset) override {
        bytes.replace(offset, size, data, size);
    }
    std::uint64_t current_pos() const override { return bytes.size(); }
};

/// Blocks that a compiler names only in comments get labels. Debug information goes, for the assembler to
/// make a table of the assembly's own lines, and so does the target id, which older releases spell in other
/// ways.
std::string prepared(StringRef assembly) {
    const bool isCompiled = assembly.contains("-- Begin function");
    std::string text;
    for (const StringRef line : llvm::split(assembly, '\n')) {
        const StringRef directive = line.ltrim().take_until(llvm::isSpace);
        if (isCompiled && line.starts_with("; %bb.") && line.contains(':'))
            text += ".LBB_" + std::to_string(text.size()) + '_' +
                    line.substr(6).take_while(llvm::isDigit).str() + ':';
        else if (directive == ".section" && line.contains(".debug_"))
            text += (line.split(".debug_").first + ".former_" + line.split(".debug_").second).str();
        else if (!llvm::is_contained({".file", ".loc", ".amdgcn_target", ".amdhsa_reserve_xnack_mask"},
                                     directive) &&
                 !directive.starts_with(".cfi_"))
            text += line;
        text += '\n';
    }
    return text;
}

llvm::Expected<std::string> assembleFor(const McTarget& mc, const std::string& path, StringRef text) {
    llvm::SourceMgr sources;
    sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(text, path), {});
    sources.setIncludeDirs({llvm::sys::path::parent_path(path).str()});
    std::optional<llvm::SMDiagnostic> first;
    const auto keep = [](const llvm::SMDiagnostic& said, void* kept) {
        if (auto& earlier = *static_cast<std::optional<llvm::SMDiagnostic>*>(kept);
            !earlier && said.getKind() == llvm::SourceMgr::DK_Error)
            earlier = said;
    };
    sources.setDiagHandler(keep, &first);
    llvm::MCContext context(mc.triple, mc.syntax.get(), mc.registers.get(), mc.subtarget.get(), &sources,
                            &mc.options);
    context.setDiagnosticHandler([&](const llvm::SMDiagnostic& said, auto&&...) { keep(said, &first); });
    const std::unique_ptr<llvm::MCObjectFileInfo> sections(
        mc.target->createMCObjectFileInfo(context, /*PIC=*/true));
    context.setObjectFileInfo(sections.get());
    context.setGenDwarfForAssembly(true);
    context.setGenDwarfRootFile(path, text);

    BoundedOutput output;
    std::unique_ptr<llvm::MCAsmBackend> backEnd(
        mc.target->createMCAsmBackend(*mc.subtarget, *mc.registers, mc.options));
    auto writer = backEnd->createObjectWriter(output);
    const std::unique_ptr<llvm::MCStreamer> streamer(mc.target->createMCObjectStreamer(
        mc.triple, context, std::move(backEnd), std::move(writer),
        std::unique_ptr<llvm::MCCodeEmitter>(mc.target->createMCCodeEmitter(*mc.opcodes, context)),
        *mc.subtarget));
    const std::unique_ptr<llvm::MCAsmParser> parser(
        llvm::createMCAsmParser(sources, context, *streamer, *mc.syntax));
    const std::unique_ptr<llvm::MCTargetAsmParser> instructions(
        mc.target->createMCAsmParser(*mc.subtarget, *parser, *mc.opcodes, mc.options));
    parser->setTargetParser(*instructions);
    if (!parser->Run(/*NoInitialTextSection=*/false) && !first)
        return std::move(output.bytes);
    if (!first || first->getLineNo() <= 0)
        return refuse(path + ": " + (first ? first->getMessage() : "it does not assemble"));
    return refuse(first->getMessage(),
                  SourceLocation{first->getFilename().str(), first->getLineNo(), first->getColumnNo() + 1,
                                 first->getLineContents().str()});
}

} // namespace

llvm::Expected<std::string> assemble(const Source& source, const Options& options,
                                     std::vector<std::string>& notes) {
    const StringRef assembly = source.bytes;
    if (assembly.contains(".incbin"))
        return refuse(source.path +
                      " has .incbin, which is not followed\nAssemble it, and open the object file.");
    // "amdgcn-amd-amdhsa--gfx90a:xnack-"; version 3 has "gfx90a+xnack".
    const StringRef named = assembly.split(".amdgcn_target").second.split('"').second.split('"').first;
    Options own;
    setTargetId(named.substr(named.find("gfx")).take_until([&](char each) {
        return each == '+' && !named.contains(':');
    }),
                own);
    const std::string triple = named.contains("amdpal") || assembly.contains(".amdgpu_pal_metadata") ||
                                       assembly.contains(".amd_amdgpu_pal_metadata")
                                   ? "amdgcn-amd-amdpal"
                                   : "amdgcn-amd-amdhsa";
    std::vector<std::string> processors{own.processor.empty() ? options.processor : own.processor};
    const bool isGuess = processors.front().empty();
    if (isGuess)
        processors.assign(usualProcessors.begin(), usualProcessors.end());
    else if (llvm::Error error = checkProcessor(llvm::Triple(triple), processors.front()))
        return error;

    const std::string text = prepared(assembly);
    // The error of the try that came furthest is the one that the user has to mend.
    std::optional<Failure> furthest;
    const auto lineOf = [](const Failure& failure) {
        return failure.location ? failure.location->line : INT_MAX;
    };
    const bool looksWave64 = assembly.contains(".amdhsa_wavefront_size32 0") ||
                             assembly.contains("saveexec_b64") ||
                             options.features.contains("+wavefrontsize64");
    for (const std::string& processor : processors) {
        const std::string features = signedFeatures(
            own.features + ',' + options.features + ',' +
            waveFeature(processor, looksWave64 && !assembly.contains(".amdhsa_wavefront_size32 1")));
        auto object = assembleFor(McTarget(triple, processor, features), source.path, text);
        if (object && isGuess)
            notes.push_back("The assembly does not name its processor; it is read as for " + processor +
                            ". --mcpu names another.");
        if (object)
            return object;
        if (Failure failure = toFailure(object.takeError()); !furthest || lineOf(failure) > lineOf(*furthest))
            furthest = std::move(failure);
    }
    return refuse(furthest->message, furthest->location);
}

} // namespace lanescope::binary
