// What the engine is asked to do.
#pragma once

#include "core/model/wave.h"

namespace lanescope {

/// How to compile. An empty triple or processor is taken from the input.
struct Options {
    std::string triple;
    std::string processor;
    int optLevel = 2;
    bool globalIsel = false;
    bool skipUniformRegions = false;
    std::string passes; ///< In place of llc's pipeline: as for `opt`, or machine passes for a MIR file.
    std::vector<std::string> llvmOptions;

    bool operator==(const Options&) const = default;
};

struct Source {
    std::string path; ///< As the user gave it; only ever shown.
    std::string bytes;
};

/// Which functions to report.
enum class Scope : std::uint8_t {
    Module,
    Function, ///< The chosen one, compiled with the rest of its module.
    Preview,  ///< The chosen one, compiled with only what it refers to, for a quick first picture.
};

/// At which steps to take snapshots.
enum class Capture : std::uint8_t {
    Nothing,
    Selected, ///< Before and after `Request::steps`; the engine stops when it has them.
    Everything,
};

/// What to do besides recording.
enum class Job : std::uint8_t {
    Record,
    Run,   ///< A wave at each of `Request::steps`.
    Check, ///< Waves at every step of the IR, compared.
    Print, ///< Runs no pass; the output is the chosen function and what it refers to, as LLVM prints them.
};

struct Request {
    Source source;
    Options options;
    std::string function; ///< Empty chooses the first kernel, else the first function.
    Scope scope = Scope::Module;
    Capture capture = Capture::Everything;
    std::vector<std::string> steps;
    Job job = Job::Record;
    WaveInput input;
    /// If there are any, these stand for the module, compiled with only what they refer to.
    std::vector<std::string> group;
};

} // namespace lanescope
