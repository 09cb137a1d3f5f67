#include "core/client/session/llvm_command.h"

#include "core/client/session/qt_text.h"
#include "core/model/command_words.h"
#include "core/model/step_selector.h"
#include "core/model/wording.h"

#include <QFileInfo>
#include <QStandardPaths>

namespace lanescope {
namespace {

/// The short name, if the search path leads to the very LLVM that runs the passes.
QString toolNamed(const QString& tool, const Opened& opened) {
    QString full = QString::fromStdString(opened.toolsFolder) + '/' + tool;
    for (const QString& name :
         {tool, tool + '-' + QString::fromStdString(opened.llvmVersion).section('.', 0, 0)})
        if (const QString found = QStandardPaths::findExecutable(name);
            !found.isEmpty() && QFileInfo(found) == QFileInfo(full))
            return name;
    return full;
}

/// The start of a flat pipeline up to the step; nothing where steps and entries are not one to one.
std::optional<QString> pipelineUpTo(const QString& pipeline, const Trace& trace,
                                    const FunctionTrace& function, int step) {
    const QStringList entries = pipeline.split(',');
    int taken = 0;
    bool lastIsEntry = true;
    for (int each = 1; each <= step; ++each) {
        // Steps that are no entry are requirements of the next one.
        lastIsEntry =
            taken < entries.size() && isSamePass(entries[taken].section('<', 0, 0).trimmed().toStdString(),
                                                 trace.pass(function, each).name);
        taken += lastIsEntry;
    }
    if (pipeline.contains('(') || !lastIsEntry)
        return std::nullopt;
    return entries.first(taken).join(',');
}

QStringList compileWords(const QString& tool, bool isOpt, const Options& options, const Opened& opened) {
    QStringList words{tool, "-mtriple=" + QString::fromStdString(opened.triple),
                      "-mcpu=" + QString::fromStdString(opened.processor)};
    if (!options.features.empty())
        words << "-mattr=" + toQt(options.features);
    if (!isOpt)
        words << "-O" + QString::number(options.optLevel);
    if (options.globalIsel && !isOpt)
        words << "-global-isel";
    if (options.skipUniformRegions)
        words << "-structurizecfg-skip-uniform-regions";
    return words + toQt(options.llvmOptions);
}

QString asCommand(const QStringList& words) {
    return toQt(shellCommand(fromQt(words)));
}

} // namespace

QString lanescopeCommand(const QString& verb, const QString& path, const Options& options,
                         const FunctionTrace& function) {
    return asCommand(QStringList{"lanescope", verb, path, "--function", toQt(function.info().name)} +
                     toQt(optionWords(options)));
}

QString llvmCommand(const QString& path, const Trace& trace, const FunctionTrace& function, int step) {
    const Opened& opened = trace.opened().value();
    const Options& options = opened.options;
    if (opened.sourceKind != Source::Kind::Llvm || !options.orderInside.empty() || options.middleEnd ||
        options.drawsInvalid || !options.llvmSource.empty())
        return lanescopeCommand("show", path, options, function) + ' ' +
               asCommand({"--step", QString::fromStdString(trace.selectorOf(function, step))});
    const PassInfo& pass = trace.pass(function, step);
    const QString passes = QString::fromStdString(options.passes);
    const bool isInput = function.steps()[step].pass == PassId();
    const bool isOpt = !opened.isMir && (isInput || !passes.isEmpty());

    QStringList words = compileWords(toolNamed(isOpt ? "opt" : "llc", opened), isOpt, options, opened);
    const QString passOption = isOpt ? "-passes=" : "-run-pass=";
    QString stop = QString::fromStdString(pass.llcOption);
    if (isInput) {
        stop = isOpt ? "" : "-run-pass=none";
    } else if (!passes.isEmpty()) {
        const auto prefix = pipelineUpTo(passes, trace, function, step);
        words << passOption + prefix.value_or(passes);
        stop = prefix ? "" : "-print-after=" + QString::fromStdString(pass.name);
    }
    if (!stop.isEmpty())
        words << stop;
    const bool prints = stop.startsWith("-print");
    if (prints && function.info().name.find('"') == std::string::npos)
        words << "-filter-print-funcs=" + QString::fromStdString(function.info().name);
    if (isOpt)
        words << "-S";
    if (opened.isMir && !path.endsWith(".mir"))
        words << "-x=mir";
    words << (path == "-" ? path : QFileInfo(path).absoluteFilePath()) << "-o"
          << (prints ? "/dev/null" : "-");

    return asCommand(words);
}

QString litCommand(const Options& options, const Opened& opened) {
    const bool isOpt = !options.passes.empty() && !opened.isMir;
    QStringList words = compileWords(isOpt ? "opt" : "llc", isOpt, options, opened);
    if (isOpt)
        words << "-passes=" + QString::fromStdString(options.passes) << "-S";
    else if (!options.passes.empty())
        words << "-run-pass=" + QString::fromStdString(options.passes);
    return asCommand(words << "%s" << "-o" << "-");
}

} // namespace lanescope
