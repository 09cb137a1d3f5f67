#include "core/client/workspace/view_json.h"

#include "core/client/session/compile_options.h"
#include "core/client/session/launch_options.h"
#include "core/client/session/qt_text.h"
#include "core/model/command_words.h"
#include "core/model/wave_wording.h"

namespace lanescope {
namespace {

const QStringList checkWords{"none", "function", "all"};

QString wordFor(Side side) {
    return side == Side::Before ? "before" : "after";
}

Side sideFrom(const QJsonValue& word) {
    return word == "before" ? Side::Before : Side::After;
}

std::string textFrom(const QJsonValue& value) {
    return value.toString().toStdString();
}

QStringList wordsFrom(const QJsonValue& list) {
    return list.toVariant().toStringList();
}

QJsonArray listOf(const std::vector<std::string>& words) {
    return QJsonArray::fromStringList(toQt(words));
}

template <typename Value>
Value parsed(const QJsonValue& words, void (*declare)(QCommandLineParser&),
             std::variant<Value, QString> (*read)(const QCommandLineParser&, Value)) {
    QCommandLineParser parser;
    declare(parser);
    if (!parser.parse(QStringList("lanescope") + wordsFrom(words)))
        throw WorkspaceError(parser.errorText());
    if (!parser.positionalArguments().isEmpty())
        throw WorkspaceError("'" + parser.positionalArguments().front() + "' is not an option");
    auto value = read(parser, {});
    if (const auto* problem = std::get_if<QString>(&value))
        throw WorkspaceError(*problem);
    return std::get<Value>(std::move(value));
}

QJsonObject kernelToJson(const SavedKernel& kernel, Packer& packer, bool keepsPaths) {
    const auto [name, options] = packer.pack(kernel);
    std::vector<std::string> words = optionWords(options);
    if (options.countsLiveRegisters)
        words.emplace_back("--live-registers");
    QJsonObject json{{"file", name}, {"options", listOf(words)}};
    if (keepsPaths) {
        json["own_path"] = toQt(kernel.source->path);
        json["has_file"] = kernel.hasFile;
    }
    return json;
}

SavedKernel kernelFrom(const QJsonValue& json, const std::string& function, Unpacker& unpacker,
                       bool keepsPaths) {
    Options options =
        unpacker.unpack(parsed<Options>(json["options"], declareCompileOptions, readCompileOptions));
    options.orderFunction = options.orderInside.empty() ? "" : function;
    return {.source = unpacker.kernel(json["file"].toString(), keepsPaths ? json["own_path"].toString() : ""),
            .options = std::move(options),
            .hasFile = keepsPaths && json["has_file"].toBool()};
}

QJsonObject foldingToJson(const SavedFolding& folding) {
    QJsonArray folds;
    for (const auto& [entry, exit] : folding.folds)
        folds.append(QJsonArray{toQt(entry), toQt(exit)});
    QJsonArray openings;
    for (const auto& [block, weight] : folding.openings)
        openings.append(QJsonArray{toQt(block), weight});
    return {{"folds", folds},
            {"only_changed", folding.onlyChanged},
            {"revealed", listOf(folding.revealed)},
            {"overview_above", folding.overviewAbove ? *folding.overviewAbove : QJsonValue()},
            {"openings", openings}};
}

SavedFolding foldingFrom(const QJsonValue& json) {
    SavedFolding folding{.onlyChanged = json["only_changed"].toBool(),
                         .revealed = fromQt(wordsFrom(json["revealed"]))};
    for (const QJsonValue fold : json["folds"].toArray())
        folding.folds.emplace_back(textFrom(fold[0]), textFrom(fold[1]));
    for (const QJsonValue opening : json["openings"].toArray())
        folding.openings.emplace_back(textFrom(opening[0]), opening[1].toInt());
    if (json["overview_above"].isDouble())
        folding.overviewAbove = std::max(json["overview_above"].toInt(), 0);
    return folding;
}

QJsonArray rectToJson(const QRectF& rect) {
    return {std::round(rect.x()), std::round(rect.y()), std::round(rect.width()), std::round(rect.height())};
}

QRectF rectFrom(const QJsonValue& json) {
    return {1.0 * json[0].toInt(), 1.0 * json[1].toInt(), 1.0 * json[2].toInt(), 1.0 * json[3].toInt()};
}

} // namespace

QJsonObject toJson(const SavedView& view, Packer& packer, bool keepsPaths) {
    QJsonArray findings;
    for (const auto& [function, key, message] : view.findings)
        findings.append(
            QJsonObject{{"function", toQt(function)}, {"key", toQt(key)}, {"message", toQt(message)}});
    QJsonObject json{
        {"kernel", kernelToJson(view.kernel, packer, keepsPaths)},
        {"function", toQt(view.function)},
        {"step", toQt(view.step)},
        {"pins", QJsonObject{{"before", toQt(view.pins.before)}, {"after", toQt(view.pins.after)}}},
        {"selection", QJsonObject{{"side", wordFor(view.side)},
                                  {"block", toQt(view.block)},
                                  {"instruction", view.instruction},
                                  {"effects", view.showsEffects}}},
        {"detail", view.detail},
        {"all_operands", view.showsAllOperands},
        {"folding", foldingToJson(view.folding)},
        {"launch",
         view.input == WaveInput() ? QJsonArray() : listOf(optionWordsFor(packer.pack(view.input)))},
        {"wave", QJsonObject{{"on", view.runsWave},
                             {"lane", view.lane},
                             {"side", wordFor(view.leader)},
                             {"visit", view.visit}}},
        {"profile", view.profiles},
        {"check", checkWords[static_cast<int>(view.check)]},
        {"findings", findings}};
    if (view.baseline)
        json["baseline"] = kernelToJson(*view.baseline, packer, keepsPaths);
    if (view.highlights)
        json["highlights"] = QJsonArray::fromStringList(*view.highlights);
    if (view.visible)
        json["visible"] = QJsonArray{rectToJson(view.visible->before), rectToJson(view.visible->after)};
    return json;
}

SavedView viewFrom(const QJsonObject& json, Unpacker& unpacker, bool keepsPaths) {
    const std::string function = textFrom(json["function"]);
    const QJsonValue selection = json["selection"];
    const QJsonValue wave = json["wave"];
    SavedView view{
        .kernel = kernelFrom(json["kernel"], function, unpacker, keepsPaths),
        .function = function,
        .step = textFrom(json["step"]),
        .pins = {textFrom(json["pins"]["before"]), textFrom(json["pins"]["after"])},
        .side = sideFrom(selection["side"]),
        .block = textFrom(selection["block"]),
        .instruction = std::max(selection["instruction"].toInt(none), none),
        .showsEffects = selection["effects"].toBool(),
        .detail = json["detail"].toString(),
        .showsAllOperands = json["all_operands"].toBool(),
        .folding = foldingFrom(json["folding"]),
        .input = unpacker.unpack(parsed<WaveInput>(json["launch"], declareLaunchOptions, readLaunchOptions)),
        .runsWave = wave["on"].toBool(),
        .lane = std::clamp(wave["lane"].toInt(none), none, maxLanes - 1),
        .leader = sideFrom(wave["side"]),
        .visit = wave["visit"].toInt(none),
        .profiles = json["profile"].toBool(),
        .check = static_cast<SavedView::Check>(
            std::max<qsizetype>(checkWords.indexOf(json["check"].toString()), 0))};
    if (json["baseline"].isObject())
        view.baseline = kernelFrom(json["baseline"], function, unpacker, keepsPaths);
    if (json["highlights"].isArray())
        view.highlights = wordsFrom(json["highlights"]);
    if (json["visible"].isArray())
        view.visible = {rectFrom(json["visible"][0]), rectFrom(json["visible"][1])};
    for (const QJsonValue finding : json["findings"].toArray())
        view.findings.push_back(
            {textFrom(finding["function"]), textFrom(finding["key"]), textFrom(finding["message"])});
    return view;
}

} // namespace lanescope
