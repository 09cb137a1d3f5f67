#include "core/engine/frontend/skipped_code.h"

#include "core/engine/input/functions.h"
#include "core/model/wording.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

namespace lanescope {
namespace {

using llvm::StringRef;

constexpr std::size_t maxListed = 3;

bool matches(const char* pattern, StringRef text) {
    return llvm::Regex(pattern).match(text);
}

std::size_t offsetOf(const SourceLocation& place, StringRef text) {
    std::size_t start = 0;
    for (int line = 1; line < place.line && start < text.size(); ++line)
        start = std::min(text.find('\n', start), text.size()) + 1;
    return std::min(start + place.column - 1, text.size());
}

/// Without such an overload or constructor, a kernel might take another. A macro may stand for `__device__`.
bool mayBeForDevice(StringRef declaration) {
    return matches("__(global|device|constant)__", declaration) ||
           (declaration.contains('(') &&
            matches("constexpr|(^|[^A-Za-z0-9_])[A-Z][A-Z0-9_]+[[:space:]]+[A-Za-z_~]",
                    declaration.split('(').first));
}

/// The value of "T x = value;", so that the launches which use `x` still make their kernels.
std::optional<Span> initializerIn(StringRef code, Span statement, std::size_t offset) {
    const StringRef head = statement.of(code).split('=').first;
    const Span value{statement.begin + head.size() + 1, statement.end - 1};
    const bool isPlain = head.find_first_of("({[") == StringRef::npos && !matches("auto|constexpr", head);
    return isPlain && value.begin <= offset && offset < value.end ? std::optional(value) : std::nullopt;
}

} // namespace

SkippedCode::SkippedCode(const Source& source) : path_(source.path) {
    files_[mainFile] = {source.bytes, source.bytes, bareCode(source.bytes)};
}

SkippedCode::File* SkippedCode::fileAt(const std::string& path) {
    if (!files_.contains(path) && !isSystemHeader(path))
        if (const auto read = llvm::MemoryBuffer::getFile(path))
            files_[path] = {(*read)->getBuffer().str(), (*read)->getBuffer().str(),
                            bareCode((*read)->getBuffer())};
    return files_.contains(path) ? &files_[path] : nullptr;
}

std::string SkippedCode::nameOf(const SourceLocation& place) const {
    return llvm::sys::path::filename(place.path == mainFile ? path_ : place.path).str() + ':' +
           std::to_string(place.line);
}

void SkippedCode::cut(File& file, Span span, StringRef replacement, const ClangError& cause) {
    file.cuts.push_back({span, cause});
    launches_ += matches("<<<|hipLaunchKernelGGL", span.of(file.text));
    // Line ends stay, and so do the directives that may matter to what follows.
    for (std::size_t at = span.begin; at < span.end; ++at) {
        const StringRef rest = StringRef(file.original).substr(at);
        if (at > 0 && file.original[at - 1] == '\n' && rest.ltrim(" \t").starts_with("#") &&
            !rest.ltrim(" \t#").starts_with("pragma"))
            while (at + 1 < span.end && (file.original[at + 1] != '\n' || file.original[at] == '\\'))
                ++at;
        else if (file.text[at] != '\n')
            file.text[at] =
                replacement.empty() ? ' ' : std::exchange(replacement, replacement.drop_front()).front();
    }
}

std::optional<ClangError> SkippedCode::skipDeviceCode(const ClangError& cause, File& file, Span declaration) {
    // Otherwise it is a slip, which its author wants to hear of.
    if (headers_.empty() && deviceErrors_.empty() &&
        !matches("in asm$|in namespace '(hipcub|thrust)'", cause.message))
        return cause;
    deviceErrors_.push_back(nameOf(cause.places.front()) + ": " + cause.message);
    cut(file, declaration, "", cause);
    return std::nullopt;
}

std::optional<ClangError> SkippedCode::skipOne(const ClangError& error, File& file, std::size_t offset) {
    const auto holdsIt = [&](const Cut& each) { return each.span.begin <= offset && offset < each.span.end; };
    const auto latest = std::find_if(file.cuts.rbegin(), file.cuts.rend(), holdsIt);
    const bool isCut = latest != file.cuts.rend();
    if (isCut && file.cuts.rend() - latest > oldCuts_[&file])
        return std::nullopt;

    const std::size_t start = StringRef(file.text).rfind('\n', offset) + 1;
    if (const StringRef line = StringRef(file.text).substr(start).split('\n').first;
        line.ltrim().starts_with("#")) {
        const StringRef header = line.split("include").second.ltrim(" \t<\"").take_until(
            [](char each) { return each == '>' || each == '"'; });
        if (header.empty())
            return error;
        headers_.push_back(header.str());
        file.cuts.push_back({{start, start + line.size()}, error});
        std::fill_n(&file.text[start], line.size(), ' ');
        return std::nullopt;
    }

    const Surroundings around = surroundingsOf(file.code, offset);
    ClangError cause = isCut ? latest->cause : error;
    const Span declaration = around.member && !around.body ? *around.member : around.declaration;
    if (declaration.begin == declaration.end || (isCut && latest->span == around.declaration))
        return cause;
    if (error.message.contains("__lanescope_skipped") ||
        (!around.body && mayBeForDevice(declaration.of(file.code))))
        return skipDeviceCode(cause, file, around.declaration);
    if (!isCut)
        hostErrors_.push_back(nameOf(error.places.front()) + ": " + error.message);

    // Each cut that still leaves an error is followed by a wider one.
    const auto isWider = [&](const std::optional<Span>& span) {
        return span && (!isCut || span->end - span->begin > latest->span.end - latest->span.begin);
    };
    const auto value = around.statement ? initializerIn(file.code, *around.statement, offset) : std::nullopt;
    // A class without some of its data would have another layout.
    const bool isLooseMember =
        around.member && !around.body && !matches("virtual|\\( *\\*", around.member->of(file.code)) &&
        matches("^(static|typedef|using|friend|template)|^[^=[{]*\\(", around.member->of(file.code));
    if (isWider(value))
        cut(file, *value, "$", cause);
    else if (isWider(around.statement))
        cut(file, *around.statement, "$;", cause);
    else if (isWider(around.body))
        cut(file, *around.body, "$;", cause);
    else if (isLooseMember && isWider(around.member))
        cut(file, *around.member, "", cause);
    else if (matches("^template[^{(]*(struct|class)[^{(:]*> *[:{]|^template *< *>",
                     around.declaration.of(file.code))) // the primary template would take its place
        return cause;
    else
        cut(file, around.declaration, "", cause);
    return std::nullopt;
}

std::optional<ClangError> SkippedCode::skip(const std::vector<ClangError>& errors) {
    for (auto& [path, file] : files_)
        oldCuts_[&file] = file.cuts.size();
    for (const ClangError& error : errors) {
        const auto place = llvm::find_if(error.places, [&](const auto& each) { return fileAt(each.path); });
        if (place == error.places.end())
            return error;
        File& file = *fileAt(place->path);
        if (auto obstacle = skipOne(error, file, offsetOf(*place, file.text)))
            return obstacle;
    }
    return std::nullopt;
}

std::map<std::string, StringRef> SkippedCode::texts() const {
    std::map<std::string, StringRef> texts;
    for (const auto& [path, file] : files_)
        texts[path] = file.text;
    return texts;
}

void SkippedCode::describe(Words& notes) const {
    if (!headers_.empty())
        notes.push_back("Skipped, as missing or not for a GPU: " + joined(headers_) +
                        ". The kernels are compiled without their macros; -I names a folder of headers.");
    Words hostErrors = hostErrors_;
    std::erase_if(hostErrors,
                  [&](const std::string& each) { return llvm::is_contained(deviceErrors_, each); });
    if (!hostErrors.empty())
        notes.push_back(
            "Host code was skipped at " + counted(std::ssize(hostErrors), "error") + ": " +
            someOf(hostErrors, maxListed, "; ") + '.' +
            (launches_ == 0 ? "" : " A template kernel is missing if only that code launches it."));
    if (!deviceErrors_.empty())
        notes.push_back("Device code is missing, as " + counted(std::ssize(deviceErrors_), "definition") +
                        " did not compile: " + someOf(deviceErrors_, maxListed, "; ") + '.');
}

} // namespace lanescope
