// The symbols, relocations and lines of an AMDGPU ELF file, linked or not.
#include "core/engine/binary/kernels.h"
#include "core/engine/binary/readers.h"
#include "core/engine/input/input_error.h"
#include "core/engine/llvm/elf_files.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/DebugInfo/DWARF/DWARFContext.h>

namespace lanescope::binary {
namespace {

using llvm::StringRef;
namespace elf = llvm::ELF;
namespace object = llvm::object;

template <typename Value>
Value orDefault(llvm::Expected<Value> value) {
    return llvm::expectedToOptional(std::move(value)).value_or(Value());
}

llvm::Expected<object::ELF64LEObjectFile> open(StringRef bytes) {
    auto file = object::ELF64LEObjectFile::create({bytes, ""});
    if (!file)
        return refuse("a code object is truncated or damaged: " + llvm::toString(file.takeError()));
    // LLVM's iterators would run past the end of a table that lacks even its null symbol.
    for (const object::ELFSectionRef section : file->sections())
        if ((section.getType() == elf::SHT_SYMTAB || section.getType() == elf::SHT_DYNSYM) &&
            orDefault(section.getContents()).size() < sizeof(elf::Elf64_Sym))
            return refuse("a code object is truncated or damaged: a table of symbols is cut short");
    // And these would end the process.
    const auto& contents = file->getELFFile();
    for (const auto& header : llvm::cantFail(contents.sections()))
        if ((header.sh_type == elf::SHT_RELA || header.sh_type == elf::SHT_REL) &&
            (llvm::errorToBool(contents.getSection(header.sh_link).takeError()) ||
             llvm::errorToBool(header.sh_type == elf::SHT_RELA ? contents.relas(header).takeError()
                                                               : contents.rels(header).takeError())))
            return refuse("a code object is truncated or damaged: its relocations cannot be read");
    return file;
}

class Reader {
public:
    Reader(const object::ELF64LEObjectFile& file, Address base, Binary& binary)
        : file_(file), base_(base), binary_(binary) {}

    void run() {
        for (const auto& table : {file_.symbols(), file_.getDynamicSymbolIterators()})
            for (const object::ELFSymbolRef symbol : table)
                addSymbol(symbol);
        for (const object::ELFSectionRef section : file_.sections())
            if (holdsCodeOrData(section))
                complete(section);
            else if (section.getType() == elf::SHT_RELA || section.getType() == elf::SHT_REL)
                addRelocations(section);
        addKernels();
        addLines();
    }

private:
    static bool holdsCodeOrData(const object::ELFSectionRef& section) {
        return (section.getFlags() & elf::SHF_ALLOC) != 0 && orDefault(section.getName()) != ".got" &&
               (section.getType() == elf::SHT_PROGBITS || section.getType() == elf::SHT_NOBITS);
    }

    /// Of a value that a symbol or a relocation has in this section.
    Address addressIn(std::uint64_t section, std::uint64_t value) const {
        return base_ + (file_.isRelocatableObject() ? (section & 0xffff) << 32 : 0) + (value & 0xffffffff);
    }

    std::optional<Address> addressOf(const object::SymbolRef& symbol) const {
        const auto section = llvm::expectedToOptional(symbol.getSection());
        if (!section || *section == file_.section_end())
            return std::nullopt;
        return addressIn((*section)->getIndex(), orDefault(symbol.getValue()));
    }

    void addSymbol(const object::ELFSymbolRef& symbol) {
        const auto address = addressOf(symbol);
        const StringRef name = orDefault(symbol.getName());
        if (!address || name.empty() || symbol.getELFType() == elf::STT_SECTION)
            return;
        const object::ELFSectionRef section = *llvm::cantFail(symbol.getSection());
        const bool isVisible = symbol.getBinding() != elf::STB_LOCAL;
        if (section.isText() && symbol.getELFType() == elf::STT_NOTYPE &&
            (!isVisible || name.starts_with(".L"))) {
            if (!name.starts_with(".L") || name.starts_with(".LBB"))
                binary_.labels.try_emplace(*address, name);
        } else if (holdsCodeOrData(section) && (section.isText() || symbol.getSize() > 0)) {
            binary_.symbols.try_emplace(*address,
                                        Symbol{.name = name.substr(name.starts_with(".L") ? 2 : 0).str(),
                                               .size = symbol.getSize(),
                                               .isFunction = section.isText(),
                                               .isVisible = isVisible});
        }
    }

    /// Gives the symbols their bytes. What lies between them, as in a stripped file, gets symbols of its own.
    void complete(const object::ELFSectionRef& section) {
        const StringRef bytes = orDefault(section.getContents());
        const Address start = addressIn(section.getIndex(), section.getAddress());
        const Address end =
            start + std::min<std::uint64_t>(section.isBSS() ? section.getSize() : bytes.size(), maxBytes);
        for (Address at = start; at < end;) {
            const auto [found, isGap] = binary_.symbols.try_emplace(at);
            Symbol& symbol = found->second;
            const auto next = std::next(found);
            const std::uint64_t room =
                (next == binary_.symbols.end() ? end : std::min(end, next->first)) - at;
            if (isGap) {
                const auto label = binary_.labels.find(at);
                symbol.name =
                    label != binary_.labels.end() && !label->second.starts_with(".L")
                        ? label->second
                        : orDefault(section.getName()).str() + '.' + llvm::utohexstr(at - start, true);
                symbol.isFunction = section.isText();
                // A piece of assembly may be nothing but instructions.
                symbol.isNameless = room != end - start;
            }
            symbol.hasExactSize = symbol.size > 0;
            symbol.size = symbol.hasExactSize ? std::min(symbol.size, room) : room;
            symbol.bytes = bytes.substr(at - start, symbol.size);
            symbol.isConstant = (section.getFlags() & elf::SHF_WRITE) == 0;
            at += symbol.size;
        }
    }

    void addRelocations(const object::ELFSectionRef& table) {
        const auto section = llvm::expectedToOptional(table.getRelocatedSection());
        const bool isOfSection = file_.isRelocatableObject() && section && *section != file_.section_end();
        if (file_.isRelocatableObject() && (!isOfSection || !holdsCodeOrData(**section)))
            return;
        // LLVM's iterators end the process over a table that is damaged.
        const auto& image = file_.getELFFile();
        const auto* header = file_.getSection(table.getRawDataRefImpl());
        const auto* symbols = orDefault(image.getSection(header->sh_link));
        for (const auto& entry : orDefault(image.relas(*header))) {
            Relocation relocation{.addend = entry.r_addend};
            switch (entry.getType(false)) {
            case elf::R_AMDGPU_ABS32_HI:
            case elf::R_AMDGPU_ABS32_LO:
            case elf::R_AMDGPU_ABS64: break;
            case elf::R_AMDGPU_RELATIVE64: relocation.symbol = base_; break;
            case elf::R_AMDGPU_REL32_HI:
            case elf::R_AMDGPU_REL32_LO: relocation.kind = Relocation::Kind::Relative; break;
            case elf::R_AMDGPU_GOTPCREL32_HI:
            case elf::R_AMDGPU_GOTPCREL32_LO: relocation.kind = Relocation::Kind::ThroughGot; break;
            default: continue;
            }
            relocation.isHighHalf = entry.getType(false) == elf::R_AMDGPU_ABS32_HI;
            if (symbols && !relocation.symbol &&
                entry.getSymbol(false) < orDefault(image.symbols(symbols)).size()) {
                const object::ELFSymbolRef symbol = file_.toSymbolRef(symbols, entry.getSymbol(false));
                relocation.symbol = addressOf(symbol);
                relocation.isNamed = symbol.getELFType() != elf::STT_SECTION;
                relocation.undefined = relocation.symbol ? "" : orDefault(symbol.getName());
            }
            binary_.relocations[addressIn(isOfSection ? (*section)->getIndex() : 0, entry.r_offset)] =
                relocation;
        }
    }

    void addKernels() {
        const auto own = llvm::make_second_range(
            llvm::make_range(binary_.symbols.lower_bound(base_), binary_.symbols.end()));
        llvm::StringMap<StringRef> descriptors;
        for (const Symbol& symbol : own)
            if (StringRef name = symbol.name;
                name.consume_back(".kd") && symbol.bytes.size() == descriptorBytes)
                descriptors[name] = symbol.bytes;
        llvm::StringMap<Kernel*> kernels;
        for (Symbol& symbol : own)
            if (symbol.isFunction && descriptors.contains(symbol.name))
                kernels[symbol.name] =
                    &symbol.kernel.emplace(readDescriptor(symbol.name, descriptors[symbol.name]));
        const auto& image = file_.getELFFile();
        for (const auto& header : orDefault(image.sections())) {
            if (header.sh_type != elf::SHT_NOTE)
                continue;
            llvm::Error damage = llvm::Error::success();
            for (const auto& note : image.notes(header, damage))
                if (note.getType() == elf::NT_AMDGPU_METADATA)
                    readMetadata(note.getDescAsStringRef(4), kernels);
            llvm::consumeError(std::move(damage));
        }
        if (image.getHeader().e_ident[elf::EI_ABIVERSION] < elf::ELFABIVERSION_AMDGPU_HSA_V5)
            binary_.codeObjectVersion = 4;
    }

    void addLines() {
        const auto ignore = [](llvm::Error error) { llvm::consumeError(std::move(error)); };
        const auto dwarf = llvm::DWARFContext::create(
            file_, llvm::DWARFContext::ProcessDebugRelocations::Process, nullptr, "", ignore, ignore);
        for (const auto& unit : dwarf->compile_units()) {
            const auto* table = orDefault(dwarf->getLineTableForUnit(unit.get(), ignore));
            // Only the file that was compiled, and not its headers.
            const unsigned ownFile = table && table->Prologue.getVersion() < 5;
            for (const llvm::DWARFDebugLine::Row& row :
                 table ? llvm::ArrayRef(table->Rows) : llvm::ArrayRef<llvm::DWARFDebugLine::Row>())
                binary_.lines[addressIn(row.Address.SectionIndex, row.Address.Address)] =
                    row.File == ownFile && !row.EndSequence ? row.Line : 0;
        }
    }

    const object::ELF64LEObjectFile& file_;
    Address base_;
    Binary& binary_;
};

} // namespace

llvm::Expected<std::string> processorOf(StringRef codeObject) {
    auto file = open(codeObject);
    if (!file)
        return file.takeError();
    // LLVM's own table of these numbers has undefined behaviour for one that it lacks.
    static constexpr std::array names{
        "600",        "601",          "700",          "701",        "702",  "703",  "704",
        "",           "801",          "802",          "803",        "810",  "900",  "902",
        "904",        "906",          "908",          "909",        "90c",  "1010", "1011",
        "1012",       "1030",         "1031",         "1032",       "1033", "602",  "705",
        "805",        "1035",         "1034",         "90a",        "940",  "1100", "1013",
        "1150",       "1103",         "1036",         "1101",       "1102", "1200", "1250",
        "1151",       "941",          "942",          "",           "1201", "950",  "",
        "9-generic",  "10-1-generic", "10-3-generic", "11-generic", "1152", "",     "",
        "1153",       "12-generic",   "1251",         "",           "",     "",     "",
        "9-4-generic"};
    const unsigned number = file->getPlatformFlags() & elf::EF_AMDGPU_MACH;
    if (number == elf::EF_AMDGPU_MACH_NONE)
        return "";
    const unsigned index = number - elf::EF_AMDGPU_MACH_AMDGCN_FIRST;
    const StringRef name = index < names.size() ? names[index] : "";
    return name.empty() ? "0x" + llvm::utohexstr(number, true) : "gfx" + name.str();
}

llvm::Error addCodeObject(StringRef codeObject, Address base, Binary& binary) {
    auto file = open(codeObject);
    if (!file)
        return file.takeError();
    // The reader would pass them over, and LLVM's decoder trusts their counts.
    for (const object::ELFSectionRef section : file->sections())
        if (section.getType() == elf::SHT_CREL)
            return refuse("the code object has compact relocations, which are not read\nLink it, or assemble "
                          "it without --crel.");
    Reader(*file, base, binary).run();
    return llvm::Error::success();
}

} // namespace lanescope::binary
