#include "tests/bench/planted_faults.h"

#include <QRegularExpression>

namespace lanescope::bench {
namespace {

struct Kind {
    QString name;
    QRegularExpression pattern;
    QString replacement;
};

const std::vector<Kind>& kinds() {
    const auto kind = [](const char* name, const char* pattern, const char* replacement) {
        return Kind{name, QRegularExpression(pattern), replacement};
    };
    static const std::vector<Kind> all{
        kind("A swapped branch", R"((br i1 %\S+), (label [^,]+), (label [^,]+))", R"(\1, \3, \2)"),
        kind("A wrong phi value", R"((= phi (?:i32|float) .*\[ )%[^,]+(, [^\]]+\])$)",
             R"(\1zeroinitializer\2)"),
        kind("`fadd` to `fsub`", R"(= fadd )", "= fsub "),
        kind("`fmul` to `fadd`", R"(= fmul )", "= fadd "),
        kind("`add` to `sub`", R"(= add (?:nuw |nsw )*)", "= sub "),
        kind("A swapped `select`", R"((= select i1 [^,]+), ((?:i32|float) [^,]+), ([^,]+)$)",
             R"(\1, \3, \2)"),
        kind("A lost store", R"(^  (store .*addrspace\([13]\) |.*call void @llvm.amdgcn.image.store).*)",
             "")};
    return all;
}

} // namespace

QStringList faultKinds() {
    QStringList names;
    for (const Kind& kind : kinds())
        names << kind.name;
    return names;
}

std::optional<PlantedFault> plant(const QString& kind, const QString& module, const QString& kernel,
                                  QRandomGenerator& random) {
    const Kind& chosen = *std::ranges::find(kinds(), kind, &Kind::name);
    QStringList lines = module.split('\n');
    std::vector<qsizetype> candidates;
    bool isInside = false;
    for (qsizetype index = 0; index < lines.size(); ++index) {
        const QString& line = lines[index];
        // Clang puts a kernel's body into a twin, and does not always inline it.
        isInside = line.startsWith("define")
                       ? line.contains('@' + kernel + '(') || line.contains("_imp_" + kernel + '(')
                       : isInside && line != "}";
        if (isInside && line.contains(chosen.pattern))
            candidates.push_back(index);
    }
    if (candidates.empty())
        return std::nullopt;
    QString& line = lines[candidates[random.bounded(static_cast<int>(candidates.size()))]];
    const QString original = line.trimmed();
    line.replace(chosen.pattern, chosen.replacement);
    return PlantedFault{lines.join('\n'), original};
}

} // namespace lanescope::bench
