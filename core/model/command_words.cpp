#include "core/model/command_words.h"

#include "core/model/wording.h"

#include <algorithm>
#include <ranges>

namespace lanescope {

std::string shellWord(std::string_view text) {
    const auto isPlain = [](unsigned char c) {
        return c < 128 &&
               (std::isalnum(c) != 0 || std::string_view("_@%+=:,./-").find(c) != std::string_view::npos);
    };
    if (!text.empty() && std::ranges::all_of(text, isPlain))
        return std::string(text);
    std::string quoted = "'";
    for (const char c : text)
        quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return quoted + '\'';
}

std::string shellCommand(std::vector<std::string> words) {
    std::ranges::transform(words, words.begin(), shellWord);
    return joined(words, " ");
}

void setTargetId(std::string_view id, Options& options) {
    options.processor = id.substr(0, id.find(':'));
    std::string features;
    for (const auto part : std::views::split(id, ':') | std::views::drop(1))
        if (const std::string_view feature(part); !feature.empty())
            features.append(",").append(1, feature.back()).append(feature.substr(0, feature.size() - 1));
    // What was given as a feature comes last, and so wins.
    options.features = signedFeatures(features + ',' + options.features);
}

std::string signedFeatures(std::string_view features) {
    std::vector<std::string> all;
    for (const auto part : std::views::split(features, ','))
        if (const std::string_view feature(part); !feature.empty())
            all.push_back((feature.starts_with('+') || feature.starts_with('-') ? "" : "+") +
                          std::string(feature));
    return joined(all, ",");
}

std::vector<std::string> optionWords(const Options& options) {
    std::vector<std::string> words;
    const auto add = [&](const char* name, const std::string& value) {
        if (!value.empty())
            words.insert(words.end(), {name, value});
    };
    add("--llvm", options.llvm);
    add("--llvm-source", options.llvmSource);
    add("--patch", options.patch);
    add("--run", options.runLine == 0 ? "" : std::to_string(options.runLine));
    add("--mtriple", options.triple);
    add("--mcpu", options.processor);
    if (!options.features.empty()) // which may start with a hyphen
        words.push_back("--mattr=" + options.features);
    if (options.hasOptLevel || options.optLevel != Options().optLevel)
        words.push_back("-O" + std::to_string(options.optLevel));
    for (const auto& [isSet, name] : {std::pair(options.globalIsel, "--global-isel"),
                                      {options.skipUniformRegions, "--skip-uniform-regions"},
                                      {options.middleEnd, "--middle-end"},
                                      {options.drawsInvalid, "--draw-invalid"},
                                      {options.everyStep, "--every-step"},
                                      {options.showsInternals, "--internals"},
                                      {options.isUnpatched, "--unpatched"}})
        if (isSet)
            words.emplace_back(name);
    add("--passes", options.passes);
    add("--through", options.through);
    add("--clang", options.clang);
    add("--compile-commands", options.compileCommands);
    add("--compile-command", options.compileCommand);
    for (const auto& [name, values] : {std::pair("--mllvm", &options.llvmOptions),
                                       {"--clang-flag", &options.clangFlags},
                                       {"--order-inside-loop", &options.orderInside}})
        for (const std::string& value : *values)
            add(name, value);
    return words;
}

} // namespace lanescope
