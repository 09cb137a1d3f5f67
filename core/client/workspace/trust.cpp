#include "core/client/workspace/trust.h"

#include "core/client/session/qt_text.h"
#include "core/model/command_words.h"
#include "core/model/harmless_options.h"

#include <QRegularExpression>

#include <span>

namespace lanescope {
namespace {

/// How many of the first flags make up one that only shapes the code; 0 if they do not.
std::size_t harmlessLength(std::span<const std::string> flags) {
    static const QRegularExpression shaping(QRegularExpression::anchoredPattern(
        QString(codeShapingFlags) + "|-[DUI].+|-g|-O[0-3sz]|-w|-W[a-z][a-z0-9+-]*"));
    if (flags.size() >= 4 && flags[0] == "-Xclang" && flags[1] == "-include" && flags[2] == "-Xclang")
        return 4;
    return shaping.match(toQt(flags.front())).hasMatch() ? 1 : 0;
}

/// Takes them out of `options`.
QStringList takeOptionsToConfirm(Options& options) {
    QStringList taken;
    const auto take = [&](const char* name, std::string& value) {
        if (!value.empty())
            taken << toQt(name + (' ' + shellWord(std::exchange(value, {}))));
    };
    take("--llvm", options.llvm);
    take("--llvm-source", options.llvmSource);
    take("--patch", options.patch);
    take("--clang", options.clang);
    options.isUnpatched = false;
    if (passReachesOutside(options.passes))
        take("--passes", options.passes);
    for (std::string& option : options.llvmOptions)
        if (!onlyTunesPasses(option))
            take("--mllvm", option);
    for (std::span rest(options.clangFlags); !rest.empty();) {
        const std::size_t length = harmlessLength(rest);
        if (length == 0)
            take("--clang-flag", rest.front());
        rest = rest.subspan(std::max<std::size_t>(length, 1));
    }
    std::erase(options.llvmOptions, "");
    std::erase(options.clangFlags, "");
    return taken;
}

} // namespace

QStringList optionsToConfirm(const SavedView& view, const Options& accepted) {
    Sides<Options> sides{view.baseline ? view.baseline->options : Options(), view.kernel.options};
    QStringList options = takeOptionsToConfirm(sides.after) + takeOptionsToConfirm(sides.before);
    Options own = accepted;
    for (const QString& each : takeOptionsToConfirm(own))
        options.removeAll(each);
    options.removeDuplicates();
    return options;
}

QStringList optionsToConfirm(const SavedWorkspace& workspace, const Options& accepted) {
    QStringList options = optionsToConfirm(workspace.view, accepted);
    for (const SavedSlide& slide : workspace.slides)
        options += optionsToConfirm(slide.view, accepted);
    options.removeDuplicates();
    return options;
}

SavedView withoutOptionsToConfirm(SavedView view) {
    takeOptionsToConfirm(view.kernel.options);
    if (view.baseline) {
        takeOptionsToConfirm(view.baseline->options);
        if (view.baseline->source == view.kernel.source && view.baseline->options == view.kernel.options)
            view.baseline.reset();
    }
    return view;
}

} // namespace lanescope
