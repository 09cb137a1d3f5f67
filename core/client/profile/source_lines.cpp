#include "core/client/profile/source_lines.h"

#include <filesystem>
#include <fstream>
#include <sstream>

namespace lanescope {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t maxBytes = 16 << 20;

std::vector<std::string> linesIn(std::istream&& text) {
    std::vector<std::string> lines;
    for (std::string line; std::getline(text, line);) {
        line.erase(0, line.find_first_not_of(" \t"));
        lines.push_back(line.substr(0, line.find_last_not_of(" \t\r") + 1));
    }
    return lines;
}

} // namespace

SourceLines::SourceLines(const Source& opened) : folder_(fs::path(opened.path).parent_path()) {
    if (opened.needsClang() || (opened.kind == Source::Kind::Assembly && opened.bytes.size() < maxBytes))
        files_[fs::path(opened.path).filename()] = linesIn(std::istringstream(opened.bytes));
}

std::string_view SourceLines::at(const std::string& file, int line) const {
    const auto [known, isNew] = files_.try_emplace(file);
    const fs::path path = fs::path(folder_) / fs::path(file).filename();
    if (std::error_code error;
        isNew && fs::is_regular_file(path, error) && fs::file_size(path, error) < maxBytes)
        known->second = linesIn(std::ifstream(path));
    return line > 0 && line <= std::ssize(known->second) ? known->second[line - 1] : std::string_view();
}

} // namespace lanescope
