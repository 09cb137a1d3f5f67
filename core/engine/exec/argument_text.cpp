#include "core/engine/exec/argument_text.h"

#include "core/model/wording.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Regex.h>

namespace lanescope::exec {
namespace {

using Bytes = std::vector<std::uint8_t>;
constexpr std::uint64_t maxFileBytes = 256 << 20;

/// The array of a NumPy file, which has to be in the form that a GPU would be given.
llvm::Expected<llvm::StringRef> arrayIn(llvm::StringRef file, llvm::StringRef path) {
    const std::size_t lengthBytes = file.size() > 6 && file[6] == 1 ? 2 : 4;
    std::uint32_t length = 0;
    const llvm::StringRef lengthField = file.substr(8, lengthBytes);
    std::memcpy(&length, lengthField.data(), lengthField.size());
    const llvm::StringRef header = file.substr(8 + lengthBytes, length);
    llvm::SmallVector<llvm::StringRef> type;
    if (header.size() != length || !llvm::Regex("'descr': *('([^']*)'|\\[)").match(header, &type))
        return llvm::createStringError(path + " is cut short, or is no NumPy file");
    if (type[2].starts_with('>') || type[2].contains('O') || header.contains("'fortran_order': True"))
        return llvm::createStringError(path + " has to hold little-endian numbers in C order; "
                                              "numpy.ascontiguousarray and astype make it so");
    return file.substr(8 + lengthBytes + length);
}

llvm::Expected<std::shared_ptr<const Bytes>> contentOf(llvm::StringRef path) {
    // A check makes many launches.
    static llvm::StringMap<std::shared_ptr<const Bytes>> known;
    if (const auto found = known.lookup(path))
        return found;
    llvm::sys::fs::file_status status;
    if (const std::error_code error = llvm::sys::fs::status(path, status))
        return llvm::createStringError("cannot read " + path + ": " + error.message());
    if (!llvm::sys::fs::is_regular_file(status) || status.getSize() > maxFileBytes)
        return llvm::createStringError(path + " has to be a file of at most 256 MiB");
    const auto file = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
    if (!file)
        return llvm::createStringError("cannot read " + path + ": " + file.getError().message());
    llvm::StringRef bytes = (*file)->getBuffer();
    if (bytes.starts_with("\x93NUMPY") || path.ends_with(".npy"))
        if (llvm::Error error = arrayIn(bytes, path).moveInto(bytes))
            return error;
    return known[path] = std::make_shared<const Bytes>(bytes.begin(), bytes.end());
}

std::optional<Word> parseInteger(llvm::StringRef text, int bits) {
    if (text == "true" || text == "false")
        return text == "true";
    const bool negative = text.consume_front("-");
    const unsigned radix = text.consume_front("0x") ? 16 : 10;
    Word size = 0;
    if (text.getAsInteger(radix, size) || size > (negative ? signBit(bits) : maskOfWidth(bits)))
        return std::nullopt;
    return (negative ? -size : size) & maskOfWidth(bits);
}

/// Lists are of 32-bit words, unless the function works on doubles.
Scalar typeOfListed(const Object& object, llvm::StringRef text) {
    if (object.element.isLike(doubleType) || object.element.isLike(floatType))
        return object.element;
    return !text.starts_with("0x") && text.contains('.') ? floatType : int32Type;
}

} // namespace

void putBits(Bytes& bytes, Word firstBit, Word word, int count) {
    bytes.resize(std::max<std::size_t>(bytes.size(), (firstBit + count + 7) / 8));
    if (firstBit % 8 == 0 && count % 8 == 0) {
        std::memcpy(&bytes[firstBit / 8], &word, count / 8);
        return;
    }
    for (Word bit = firstBit; bit < firstBit + count; ++bit, word >>= 1)
        bytes[bit / 8] = (bytes[bit / 8] & ~(1U << bit % 8)) | (word & 1) << bit % 8;
}

llvm::Expected<Word> parseScalar(llvm::StringRef text, Scalar type, const llvm::Twine& name) {
    if (double real = 0; type.isReal() && llvm::to_float(text, real))
        return fromDouble(real, type);
    if (const auto word = type.isReal() ? std::nullopt : parseInteger(text, type.bits))
        return *word;
    return llvm::createStringError("'" + text + "' does not fit " + name + ", which is " +
                                   (type.isReal() ? "a real number" : "an integer") + " of " +
                                   counted(type.bits, "bit"));
}

llvm::Error setContent(Object& object, llvm::StringRef text) {
    object.fill = Object::Fill::Zeros;
    if (text.consume_front("@")) {
        if (llvm::Error error = contentOf(text).moveInto(object.start))
            return error;
        if (object.kind == Object::Kind::Global) {
            object.lowest = 0;
            object.size = std::ssize(*object.start);
        }
        return llvm::Error::success();
    }
    llvm::SmallVector<llvm::StringRef> words;
    llvm::SplitString(text, words, ", ");
    Bytes bytes;
    for (const llvm::StringRef each : words) {
        const Scalar type = typeOfListed(object, each);
        const auto word = llvm::expectedToOptional(parseScalar(each, type, ""));
        if (!word)
            return llvm::createStringError("'" + each + "' is not a word for the buffer " + object.name);
        putBits(bytes, 8 * bytes.size(), *word, type.bits);
    }
    object.start = std::make_shared<const Bytes>(std::move(bytes));
    return llvm::Error::success();
}

llvm::Error setElement(Object& object, llvm::StringRef index, llvm::StringRef text) {
    std::int64_t number = 0;
    const int bytes = object.element.bytes();
    if (index.getAsInteger(10, number) || number < object.lowest / bytes || number >= object.size / bytes)
        return llvm::createStringError("'" + index + "' is no index of an element of " + object.name);
    const Scalar type = object.fieldAt(number * bytes).type;
    auto word = parseScalar(text, type, "an element of " + object.name);
    if (!word)
        return word.takeError();
    object.pokes.push_back({number * bytes, type, *word});
    return llvm::Error::success();
}

Argument argumentForElement(const Object& object, std::int64_t offset, Word word) {
    return {object.name + '[' + std::to_string(offset / object.element.bytes()) + ']',
            format(word, object.fieldAt(offset).type)};
}

} // namespace lanescope::exec
