#include "app/commands/explain_output.h"

#include "app/commands/profile_output.h"
#include "core/client/session/qt_text.h"
#include "core/model/wording.h"

#include <iostream>

namespace lanescope {
namespace {

void print(const std::vector<ChainNote>& links, const Snapshot& snapshot) {
    for (const ChainNote& link : links)
        std::cout << "  " << (link.line == 0 ? "" : sourcePlace(snapshot.sourceFile, link.line) + ", ")
                  << (link.block.empty() ? "" : link.block + ": ") << link.code << "\n      "
                  << (link.variable.empty() ? "" : "This is " + link.variable + ". ") << link.why << '\n';
}

void print(const Answer& answer, const Snapshot& snapshot) {
    const std::string place = answer.line == 0 ? "" : " at " + sourcePlace(snapshot.sourceFile, answer.line);
    if (!answer.isOfRegisters)
        std::cout << "LLVM calls " << answer.name << place
                  << (answer.chain.empty() ? " uniform.\n" : " divergent:\n");
    else if (answer.chain.empty())
        std::cout << "'" << answer.name << "'" << place
                  << " reads nothing that stems from the lane, so lanes differ only if they run it at "
                     "different times.\n";
    else
        std::cout << "'" << answer.name << "'" << place << " can differ from lane to lane:\n";
    print(answer.chain, snapshot);
    if (const auto& effects = answer.effects) {
        std::cout << "\nIt makes " << counted(std::ssize(*effects), "instruction") << " divergent"
                  << (effects->empty() ? ".\n" : ":\n");
        print(*effects, snapshot);
    }
    for (const Reason& reason : answer.reasons) {
        std::cout << '\n' << titleOf(reason.topic) << ": " << reason.plainText(snapshot) << '\n';
        for (const std::string& line : reason.code)
            std::cout << "  " << line << '\n';
    }
}

QJsonObject toJson(const Answer& answer, const Snapshot& snapshot) {
    QJsonArray reasons;
    for (const Reason& reason : answer.reasons)
        reasons.append(
            QJsonObject{{"title", toQt(titleOf(reason.topic))},
                        {"text", toQt(joined({reason.plainText(snapshot), joined(reason.code, "\n")},
                                             reason.code.empty() ? "" : "\n"))}});
    QJsonObject object{{"name", toQt(answer.name)},
                       {"divergent", !answer.chain.empty()},
                       {"chain", toJson(answer.chain, snapshot.sourceFile)},
                       {"highlights", reasons}};
    if (answer.line != 0)
        object["line"] = answer.line;
    if (answer.effects)
        object["effects"] = toJson(*answer.effects, snapshot.sourceFile);
    return object;
}

} // namespace

void printAnswers(const std::vector<Answer>& answers, std::size_t omitted, const Snapshot& snapshot) {
    for (const char* separator = ""; const Answer& answer : answers) {
        std::cout << std::exchange(separator, "\n");
        print(answer, snapshot);
    }
    if (omitted > 0)
        std::cout << "\n… and " << omitted << " more. --value and --line together narrow them down.\n";
}

QJsonObject toJson(const std::vector<Answer>& answers, std::size_t omitted, const Snapshot& snapshot) {
    QJsonArray all;
    for (const Answer& answer : answers)
        all.append(toJson(answer, snapshot));
    QJsonObject object = all.first().toObject();
    object["answers"] = all;
    object["answers_omitted"] = static_cast<qint64>(omitted);
    return object;
}

} // namespace lanescope
