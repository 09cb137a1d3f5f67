#include "core/client/session/comparison_spec.h"

#include "core/client/session/files.h"
#include "core/client/session/installed_builds.h"
#include "core/model/code_text.h"
#include "core/model/command_words.h"
#include "core/model/wave_wording.h"
#include "core/model/wording.h"

#include <QDir>

namespace lanescope {
namespace {

std::string nameOfBuild(const std::string& build) {
    if (build.empty())
        return "linked LLVM " + std::to_string(linkedRelease);
    return isNumber(build) ? "LLVM " + build : build;
}

std::string nameOfPatch(const Options& options) {
    return options.patch.empty() ? "the uncommitted changes"
                                 : QFileInfo(QString::fromStdString(options.patch)).fileName().toStdString();
}

Options withoutPatch(Options options) {
    options.llvmSource = options.patch = "";
    options.isUnpatched = false;
    return options;
}

/// The baseline's file for one of the patched side.
QString baselineOf(const QString& file, const Sides<QString>& paths) {
    if (paths.before == paths.after)
        return file;
    if (file == paths.after)
        return paths.before;
    return QDir(paths.before)
        .filePath(QDir(paths.after).relativeFilePath(QFileInfo(file).absoluteFilePath()));
}

} // namespace

Sides<std::string> ComparisonSpec::labels() const {
    Sides<std::string> labels;
    for (const Side side : bothSides) {
        Options own = options[side];
        const Options& other = options[opposite(side)];
        std::vector<std::string> parts;
        if (keptText)
            parts.emplace_back(side == Side::Before ? "the kept text" : "the edited text");
        else if (paths.before != paths.after)
            parts.push_back((QFileInfo(paths.before).fileName() == QFileInfo(paths.after).fileName()
                                 ? paths[side]
                                 : QFileInfo(paths[side]).fileName())
                                .toStdString());
        const std::string build = std::exchange(own.llvm, other.llvm);
        if (build != other.llvm || (hasOneText() && options.before == options.after))
            parts.push_back(nameOfBuild(build));
        if (!own.llvmSource.empty() && (own.llvmSource != other.llvmSource || own.patch != other.patch ||
                                        own.isUnpatched != other.isUnpatched))
            parts.push_back((own.isUnpatched ? "without " : "with ") + nameOfPatch(own));
        if (withoutPatch(own) != withoutPatch(other)) {
            own = withoutPatch(own);
            own.llvm.clear();
            parts.push_back(optionWords(own).empty() ? "default options" : joined(optionWords(own), " "));
        }
        labels[side] = joined(parts);
    }
    return labels;
}

std::vector<ComparisonSpec> ComparisonSpec::perFile() const {
    std::vector<ComparisonSpec> specs;
    QStringList files = filesUnder(paths.after);
    for (const QString& file : QFileInfo(paths.before).isDir() && paths.before != paths.after
                                   ? filesUnder(paths.before)
                                   : QStringList())
        if (const QString twin =
                QDir(paths.after)
                    .filePath(QDir(paths.before).relativeFilePath(QFileInfo(file).absoluteFilePath()));
            !QFileInfo::exists(twin))
            files << twin;
    for (const QString& file : files)
        specs.push_back({{baselineOf(file, paths), file}, options});
    return specs;
}

bool ComparisonSpec::isOfPatch() const {
    Options unpatched = options.after;
    unpatched.isUnpatched = true;
    return hasOneText() && !options.after.isUnpatched && options.before == unpatched;
}

std::string ComparisonSpec::title() const {
    const std::string sides = isOfPatch() ? "with and without " + nameOfPatch(options.after)
                                          : labels().before + " against " + labels().after;
    return paths.before != paths.after || paths.after.isEmpty()
               ? sides
               : QFileInfo(QDir::cleanPath(paths.after)).fileName().toStdString() + ": " + sides;
}

std::string ComparisonSpec::command(const WaveInput& input) const {
    if (keptText)
        return {};
    std::vector<std::string> words{"lanescope", "compare", paths.before.toStdString()};
    if (paths.before != paths.after)
        words.push_back(paths.after.toStdString());
    if (isOfPatch() || (paths.before != paths.after && options.before == options.after))
        std::ranges::copy(optionWords(options.after), std::back_inserter(words));
    else
        for (const Side side : bothSides) {
            const std::string name = side == Side::Before ? "--baseline" : "--patched";
            Options own = options[side];
            const std::string build = std::exchange(own.llvm, {});
            if (!build.empty())
                words.insert(words.end(), {name, build});
            if (!optionWords(own).empty())
                words.push_back(name + "-options=" + shellCommand(optionWords(own)));
        }
    return shellCommand(words) + (input == WaveInput() ? "" : ' ' + optionsFor(input));
}

} // namespace lanescope
