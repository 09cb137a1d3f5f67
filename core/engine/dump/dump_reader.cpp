#include "core/engine/dump/dump_reader.h"

#include "core/model/code_text.h"

#include <llvm/ADT/StringExtras.h>

#include <cstring>

namespace lanescope {
namespace {

using llvm::StringRef;
using Kind = DumpHeader::Kind;

constexpr std::size_t longestHeader = 1 << 16;

/// "k", "(k)", "[module]", or one of the ways in which releases name a loop.
void readUnit(StringRef unit, DumpHeader& header) {
    header.isOnLoop =
        unit.starts_with("loop %") || unit.contains("Loop at depth") || unit == "<unnamed loop>";
    if (header.isOnLoop)
        header.function = unit.split(" in function ").second;
    else if (!unit.starts_with("[module]") && !unit.contains(", "))
        header.function = unit.starts_with("(") ? unit.drop_front().rtrim(')') : unit;
}

void readSubject(StringRef text, DumpHeader& header) {
    if (const auto [number, rest] = text.split('-'); isNumber(number))
        text = rest; // from -print-after-pass-number
    StringRef unit;
    // The legacy pass manager writes "Title (name)", and titles have spaces and brackets of their own.
    const std::size_t nameEnd =
        text.ends_with(")") && !text.contains(" on (") ? text.size() - 1 : text.find(") on ");
    const std::size_t nameStart = nameEnd == StringRef::npos ? nameEnd : text.take_front(nameEnd).rfind(" (");
    if (nameStart != StringRef::npos) {
        header.title = text.take_front(nameStart);
        header.pass = text.slice(nameStart + 2, nameEnd);
        unit = text.substr(nameEnd + std::strlen(") on "));
    } else {
        header.title = text.split(" on ").first;
        unit = text.split(" on ").second;
    }
    readUnit(unit, header);
}

} // namespace

std::optional<DumpHeader> parseDumpHeader(StringRef line) {
    const std::size_t end = line.find(" ***", 3);
    if (!line.starts_with("*** ") || end == StringRef::npos)
        return std::nullopt;
    DumpHeader header{.length = end + 4};
    StringRef text = line.slice(4, end);
    if (text == "Final LLVM Code input to ISel")
        return DumpHeader{Kind::After, "isel-input", "All passes up to instruction selection",
                          "",          false,        end + 4};
    if (text.starts_with("IR Dump At Start"))
        header.kind = Kind::Start;
    else if (text.consume_front("IR Dump Before "))
        header.kind = Kind::Before;
    else if (text.starts_with("IR Pass ") || text.starts_with("IR Deleted") ||
             text.ends_with("(invalidated)") || text.ends_with(" filtered out"))
        header.kind = Kind::Ignored;
    else if (!text.consume_front("IR Dump After "))
        return std::nullopt;
    if (text.consume_back(" omitted because no change"))
        header.kind = Kind::Unchanged;
    if (header.kind != Kind::Start && header.kind != Kind::Ignored)
        readSubject(text, header);

    StringRef rest = line.substr(header.length).rtrim();
    if (rest.consume_front(" (function: ") && rest.consume_back(")"))
        header.function = rest;
    header.isOnLoop |= rest.starts_with(" (loop: ");
    return header;
}

void DumpReader::feed(StringRef bytes) {
    if (bodyStart_ > 0) {
        buffer_.erase(0, bodyStart_);
        searched_ -= std::exchange(bodyStart_, 0);
    }
    if (bytes.contains('\r'))
        llvm::copy_if(bytes, std::back_inserter(buffer_), [](char c) { return c != '\r'; });
    else
        buffer_.append(bytes);

    const StringRef text = buffer_;
    while (const void* found = memmem(text.data() + searched_, text.size() - searched_, "*** ", 4)) {
        const std::size_t at = static_cast<const char*>(found) - text.data();
        const StringRef ahead = text.substr(at, longestHeader);
        if (!ahead.contains('\n') && ahead.size() < longestHeader) {
            searched_ = at;
            return;
        }
        searched_ = at + 1;
        StringRef body = text.slice(bodyStart_, at);
        if (!body.consume_back("; "))
            body.consume_back("# ");
        auto header =
            body.empty() || body.ends_with("\n") ? parseDumpHeader(ahead.split('\n').first) : std::nullopt;
        if (!header)
            continue;
        if (header_)
            handler_(*header_, body);
        searched_ = bodyStart_ = at + header->length;
        header_ = std::move(header);
    }
    searched_ = std::max(searched_, text.size() - std::min<std::size_t>(text.size(), 3));
}

void DumpReader::flush() {
    const auto header = std::exchange(header_, std::nullopt);
    if (header)
        handler_(*header, tail());
}

void DumpReader::finish() {
    feed("\n");
    flush();
}

} // namespace lanescope
