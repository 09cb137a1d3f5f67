// What clang and the linker wrap code objects in.
#include "core/engine/binary/readers.h"
#include "core/engine/input/input_error.h"
#include "core/engine/input/parse_errors.h"
#include "core/engine/llvm/elf_files.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Object/Archive.h>
#include <llvm/Support/Compression.h>
#include <llvm/Support/DataExtractor.h>

namespace lanescope::binary {
namespace {

using llvm::StringRef;

constexpr llvm::StringLiteral bundleMagic = "__CLANG_OFFLOAD_BUNDLE__";
constexpr llvm::StringLiteral compressedMagic = "CCOB";
constexpr llvm::StringLiteral offloadMagic = "\x10\xFF\x10\xAD";
constexpr int maxDepth = 8;

class Unpacker {
public:
    explicit Unpacker(Binary& owner) : owner_(owner) {}

    llvm::Error take(StringRef bytes, int depth = 0) {
        seen_ += bytes.size();
        if (depth > maxDepth || seen_ > maxDepth * maxBytes)
            return refuse("its containers nest deeper than the limit of " + llvm::Twine(maxDepth));
        if (bytes.starts_with(llvm::ELF::ElfMagic))
            return takeElf(bytes, depth);
        if (bytes.starts_with(llvm::object::ArchiveMagic))
            return takeArchive(bytes, depth);
        hasBitcode |= isBitcode(bytes);
        // The linker joins those of all sources, with zeros between.
        while (bytes.starts_with(bundleMagic) || bytes.starts_with(compressedMagic) ||
               bytes.starts_with(offloadMagic)) {
            const llvm::DataExtractor data(bytes, /*IsLittleEndian=*/true, 8);
            const auto read =
                bytes.starts_with(bundleMagic) ? &Unpacker::takeBundle : &Unpacker::takeOffloadBinary;
            auto size =
                (this->*(bytes.starts_with(compressedMagic) ? &Unpacker::takeCompressed : read))(data, depth);
            if (!size)
                return size.takeError();
            bytes = bytes.substr(std::max<std::uint64_t>(*size, 1)).ltrim('\0');
        }
        return llvm::Error::success();
    }

    std::vector<StringRef> objects;
    bool hasBitcode = false;

private:
    using Cursor = llvm::DataExtractor::Cursor;

    static llvm::Error refuseCut() { return refuse("an offload bundle in it is truncated or damaged"); }

    llvm::Error takePart(const llvm::DataExtractor& data, std::uint64_t offset, std::uint64_t size,
                         int depth) {
        if (size > 0 && !data.isValidOffsetForDataOfSize(offset, size))
            return refuseCut();
        return take(data.getData().substr(offset, size), depth + 1);
    }

    // Each of these three gives its own size.
    llvm::Expected<std::uint64_t> takeBundle(llvm::DataExtractor data, int depth) {
        Cursor at(bundleMagic.size());
        std::uint64_t end = 0;
        for (std::uint64_t left = data.getU64(at); at && left > 0; --left) {
            const std::uint64_t offset = data.getU64(at);
            const std::uint64_t size = data.getU64(at);
            const StringRef target = data.getBytes(at, data.getU64(at));
            end = std::max({end, at.tell(), offset + size});
            if (at && target.contains("amdg"))
                if (llvm::Error error = takePart(data, offset, size, depth))
                    return error;
        }
        if (llvm::errorToBool(at.takeError()))
            return refuseCut();
        return end;
    }

    llvm::Expected<std::uint64_t> takeCompressed(llvm::DataExtractor data, int depth) {
        Cursor at(compressedMagic.size());
        const int version = data.getU16(at);
        const auto format =
            data.getU16(at) == 0 ? llvm::DebugCompressionType::Zlib : llvm::DebugCompressionType::Zstd;
        const int width = version < 3 ? 4 : 8;
        const std::uint64_t packed = version < 2 ? data.size() : data.getUnsigned(at, width);
        const std::uint64_t size = data.getUnsigned(at, width);
        data.skip(at, 8); // a hash
        if (llvm::errorToBool(at.takeError()) || packed > data.size() || packed < at.tell())
            return refuseCut();
        unpacked_ += std::min(size, maxBytes + 1);
        if (unpacked_ > maxBytes)
            return refuse("it unpacks to more than the limit of 2 GiB");
        if (const char* reason =
                llvm::compression::getReasonIfUnsupported(llvm::compression::formatFor(format)))
            return refuse(reason);
        std::string& bytes = owner_.storage.emplace_back(size, '\0');
        if (llvm::errorToBool(llvm::compression::decompress(
                format, llvm::arrayRefFromStringRef(data.getData().slice(at.tell(), packed)),
                reinterpret_cast<std::uint8_t*>(bytes.data()), size)))
            return refuseCut();
        if (llvm::Error error = take(bytes, depth + 1))
            return error;
        return packed;
    }

    /// Of clang's new driver, and of OpenMP.
    llvm::Expected<std::uint64_t> takeOffloadBinary(llvm::DataExtractor data, int depth) {
        constexpr int imageInEntry = 24;
        Cursor at(offloadMagic.size() + 4);
        const std::uint64_t whole = data.getU64(at);
        at.seek(data.getU64(at) + imageInEntry);
        const std::uint64_t offset = data.getU64(at);
        const std::uint64_t size = data.getU64(at);
        if (llvm::errorToBool(at.takeError()))
            return refuseCut();
        if (llvm::Error error = takePart(data, offset, size, depth))
            return error;
        return whole;
    }

    llvm::Error takeElf(StringRef bytes, int depth) {
        // LLVM reads the headers in place, and an archive aligns its members only to two bytes.
        if (!llvm::isAddrAligned(llvm::Align(8), bytes.data()))
            bytes = owner_.storage.emplace_back(bytes);
        auto file = llvm::object::ObjectFile::createELFObjectFile({bytes, ""});
        if (!file)
            return refuse("it is truncated or damaged: " + llvm::toString(file.takeError()));
        if (llvm::cast<llvm::object::ELFObjectFileBase>(**file).getEMachine() == llvm::ELF::EM_AMDGPU) {
            objects.push_back(bytes);
            return llvm::Error::success();
        }
        for (const llvm::object::SectionRef section : (*file)->sections()) {
            const StringRef name = llvm::expectedToOptional(section.getName()).value_or("");
            if (name == ".hip_fatbin" || name == ".llvm.offloading" || name.starts_with(bundleMagic))
                if (llvm::Error error =
                        take(llvm::expectedToOptional(section.getContents()).value_or(""), depth + 1))
                    return error;
        }
        return llvm::Error::success();
    }

    llvm::Error takeArchive(StringRef bytes, int depth) {
        auto archive = llvm::object::Archive::create({bytes, ""});
        if (!archive)
            return refuse("it is truncated or damaged: " + llvm::toString(archive.takeError()));
        llvm::Error damage = llvm::Error::success();
        for (const llvm::object::Archive::Child& member : (*archive)->children(damage))
            if (llvm::Error error =
                    take(llvm::expectedToOptional(member.getBuffer()).value_or(""), depth + 1))
                return llvm::consumeError(std::move(damage)), std::move(error);
        return damage ? refuse("it is truncated or damaged: " + llvm::toString(std::move(damage)))
                      : llvm::Error::success();
    }

    Binary& owner_;
    std::uint64_t seen_ = 0; ///< Entries may overlap, and so make a small file endless.
    std::uint64_t unpacked_ = 0;
};

} // namespace

llvm::Expected<std::vector<StringRef>> findCodeObjects(StringRef bytes, Binary& owner) {
    Unpacker unpacker(owner);
    if (llvm::Error error = unpacker.take(bytes))
        return error;
    if (unpacker.objects.empty() && unpacker.hasBitcode)
        return refuse("its device code is still bitcode, as -fgpu-rdc leaves it\nOpen the linked program, or "
                      "what clang-offload-bundler takes out of this file.");
    return std::move(unpacker.objects);
}

} // namespace lanescope::binary
