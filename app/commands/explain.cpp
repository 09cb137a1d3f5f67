#include "app/commands/commands.h"
#include "app/commands/explain_output.h"
#include "app/commands/json_output.h"
#include "app/commands/recorded_run.h"
#include "core/client/session/source_file.h"
#include "core/model/step_selector.h"
#include "core/model/wording.h"

#include <QFileInfo>

#include <ranges>

namespace lanescope {
namespace {

/// A line may have been inlined or unrolled many times, and a register is written all over a function.
constexpr std::size_t maxAnswers = 8;

std::string whyNoUniformity(const Snapshot& snapshot) {
    if (!snapshot.invalid.empty())
        return "The IR is invalid.";
    if (!snapshot.caveat.empty())
        return snapshot.caveat;
    return "The code is not in SSA form. --value also takes a register, such as v3.";
}

/// An argument that is uniform is in the text and nowhere else.
bool isArgument(const Snapshot& snapshot, std::string_view name) {
    return snapshot.level == Level::Ir && !snapshot.header.empty() &&
           std::ranges::count(localNamesIn(snapshot.lines[snapshot.header.back()], false).used,
                              name.substr(name.starts_with('%'))) > 0;
}

std::vector<InstructionRef> instructionsOnLine(const Snapshot& snapshot, int line) {
    std::vector<InstructionRef> found;
    for (int block = 0; block < std::ssize(snapshot.blocks); ++block)
        for (int index = 0; index < std::ssize(snapshot.blocks[block].instructions); ++index)
            if (std::cmp_equal(snapshot.at({block, index}).sourceLine, line))
                found.push_back({block, index});
    return found;
}

class Explainer {
public:
    Explainer(const Invocation& invocation, const Trace& trace, const FunctionTrace& function,
              const Snapshot& snapshot)
        : invocation_(invocation), others_{&trace, &function}, snapshot_(snapshot), values_(snapshot),
          divergence_(values_) {}

    /// A value or a block by LLVM's name, or else a variable by the source's.
    std::vector<Answer> ofName(const std::string& name) const {
        if (const auto subject = divergence_.find(name))
            return {answerFor(*subject)};
        if (isArgument(snapshot_, name))
            return {{name}};
        std::vector<Answer> answers;
        for (const SourceVariable& variable : snapshot_.variables)
            if (variable.name == name) {
                const auto subject = divergence_.find('%' + variable.value);
                Answer& answer =
                    answers.emplace_back(subject ? answerFor(*subject) : Answer{'%' + variable.value});
                answer.name = name + " (" + answer.name + ')';
            }
        std::ranges::stable_partition(answers, [](const Answer& each) { return !each.chain.empty(); });
        return answers;
    }

    /// Its branches, and the values that nothing else on the line uses.
    std::vector<Answer> ofLine(int line) const {
        const std::vector<InstructionRef> own = instructionsOnLine(snapshot_, line);
        std::vector<Subject> subjects;
        for (const InstructionRef at : own) {
            const auto defined = values_.namesIn(at).defined;
            const auto isOnLine = [&](InstructionRef user) {
                return std::cmp_equal(snapshot_.at(user).sourceLine, line) &&
                       !snapshot_.at(user).is(Instruction::Phi);
            };
            const bool isEnd = defined.empty()
                                   ? snapshot_.at(at).is(Instruction::Divergent)
                                   : std::ranges::none_of(values_.usersOf(defined.front()), isOnLine);
            if (snapshot_.at(at).is(Instruction::Terminator)
                    ? snapshot_.blocks[at.block].successors.size() > 1
                    : isEnd)
                subjects.push_back(at);
        }
        std::ranges::stable_sort(subjects, std::greater(), [&](Subject each) {
            return std::pair(snapshot_.at(each).is(Instruction::Divergent), snapshot_.at(each).isBranch());
        });
        std::vector<Answer> answers;
        for (const Subject subject : subjects.empty() ? own : subjects)
            answers.push_back(answers.size() < maxAnswers ? answerFor(subject) : Answer());
        return answers;
    }

private:
    Answer answerFor(Subject subject) const {
        Answer answer{divergence_.nameOf(subject), notesOn(divergence_.chainOf(subject), divergence_)};
        if (invocation_.listsEffects)
            answer.effects = notesOn(divergence_.effectsOf(subject), divergence_);
        if (subject.block != none && snapshot_.at(subject).is(Instruction::Terminator))
            answer.reasons = reasonsFor(values_, divergence_, subject.block, others_);
        answer.line = snapshot_.lineNear(subject);
        return answer;
    }

    const Invocation& invocation_;
    OtherSteps others_;
    const Snapshot& snapshot_;
    Values values_;
    Divergence divergence_;
};

ExitCode give(std::vector<Answer> answers, const Invocation& invocation, const Snapshot& snapshot,
              const Recording& recording) {
    const std::size_t omitted = answers.size() - std::min(answers.size(), maxAnswers);
    answers.resize(answers.size() - omitted);
    if (invocation.json)
        printJson(toJson(answers, omitted, snapshot), recording.trace());
    else
        printAnswers(answers, omitted, snapshot);
    return conclude(recording);
}

/// Only the engine knows what each instruction reads and writes, and it tells that with a profile.
ExitCode explainRegisters(const Invocation& invocation, const Source& source, const std::string& step) {
    const auto run = profile(invocation, source, step);
    const CostReport* report = run->report(Side::After).get();
    if (!report || report->profile->registerUses.empty())
        return reportError("the registers at " + step + " cannot be followed: " +
                               (report ? report->profile->reason : run->errorText()),
                           ExitCode::Undecided);
    const Snapshot& snapshot = report->snapshot;
    const RegisterFlow flow(snapshot, *report->profile, report->function.isKernel);
    std::vector<InstructionRef> writers = instructionsOnLine(snapshot, invocation.line);
    if (const auto reg = registerNamed(invocation.value)) {
        writers = flow.writersOf(*reg);
        std::erase_if(writers, [&](InstructionRef at) {
            return invocation.line != 0 && snapshot.lineNear(at) != invocation.line;
        });
    }
    std::erase_if(writers, [&](InstructionRef at) { return snapshot.at(at).is(Instruction::Meta); });
    if (writers.empty())
        return reportError("no instruction of " + report->function.name + " at " + step +
                           (invocation.line == 0 ? "" : " on line " + std::to_string(invocation.line)) +
                           (invocation.value.empty() ? " was found" : " writes " + invocation.value));
    std::vector<Answer> answers(writers.size());
    for (const auto& [answer, at] : std::views::zip(answers, writers) | std::views::take(maxAnswers))
        answer = {.name = std::string(snapshot.textAt(at)),
                  .chain = notesOn(flow.chainOf(at), flow, snapshot),
                  .line = snapshot.lineNear(at),
                  .isOfRegisters = true};
    return give(std::move(answers), invocation, snapshot, run->recording());
}

/// In IR that has no debug information, a line is one of the file itself.
std::string nameOnLineOf(const Source& source, int line) {
    const QList<QByteArray> lines = QByteArray::fromStdString(source.bytes).split('\n');
    const std::string text = lines.value(line - 1).trimmed().toStdString();
    if (const auto defined = localNamesIn(text, false).defined; !defined.empty())
        return std::string(defined.front());
    for (int earlier = line - 1; (text.starts_with("br ") || text.starts_with("switch ")) && earlier >= 0;
         --earlier)
        if (const std::string label = lines[earlier].toStdString();
            label.substr(leadingName(label).size()).starts_with(':'))
            return std::string(leadingName(label));
    return {};
}

} // namespace

ExitCode runExplain(const Invocation& invocation) {
    if (invocation.value.empty() && invocation.line == 0)
        return reportError("explain needs a value, a block or a line: --value NAME or --line N");
    const std::string wanted = invocation.step.empty() ? std::string(inputStepName) : invocation.step;
    auto read = readSource(invocation.path);
    // At a later step, what a block was made for and what it becomes are in other steps.
    const auto recording =
        record(invocation, read, wanted == inputStepName ? Capture::Selected : Capture::Everything, {wanted},
               /*oneFunction=*/true);
    const Trace& trace = recording->trace();
    const FunctionTrace* function = trace.opened() ? &trace.function(trace.opened()->chosen) : nullptr;
    const int step = function ? trace.findStep(*function, wanted) : none;
    if (step == none || !function->snapshotAfter(step)) {
        if (invocation.json)
            printJson({}, trace);
        return conclude(*recording);
    }
    const Source& source = std::get<Source>(read);
    const Snapshot snapshot = function->snapshotAfter(step).unpack();
    const std::string file = snapshot.sourceFile.empty() ? QFileInfo(invocation.path).fileName().toStdString()
                                                         : snapshot.sourceFile;
    if (!invocation.lineFile.empty() && invocation.lineFile != file)
        return reportError(function->info().name + " has the lines of " + file + ", not of " +
                           invocation.lineFile + ". Choose another with --function.");
    if (!snapshot.hasUniformity && snapshot.level != Level::Ir &&
        (invocation.value.empty() || registerNamed(invocation.value)))
        return explainRegisters(invocation, source, wanted);
    if (!snapshot.hasUniformity)
        return reportError("there is no uniformity at " + wanted + " to explain. " +
                               whyNoUniformity(snapshot),
                           ExitCode::Undecided);

    const Explainer explainer(invocation, trace, *function, snapshot);
    std::vector<Answer> answers;
    if (!invocation.value.empty())
        answers = explainer.ofName(invocation.value);
    else if (snapshot.sourceFile.empty() && step == 0)
        answers = explainer.ofName(nameOnLineOf(source, invocation.line));
    else
        answers = explainer.ofLine(invocation.line);
    if (!invocation.value.empty() && invocation.line != 0)
        std::erase_if(answers, [&](const Answer& each) { return each.line != invocation.line; });
    if (!answers.empty())
        return give(std::move(answers), invocation, snapshot, *recording);
    // Variables take full debug information, which is too slow to ask for each time.
    if (Invocation full = invocation; source.needsClang() && !full.value.empty() && invocation.path != "-" &&
                                      !std::ranges::contains(full.options.clangFlags, "-g")) {
        full.options.clangFlags.emplace_back("-g");
        return runExplain(full);
    }
    const std::string onLine = invocation.line == 0 ? "" : " on line " + std::to_string(invocation.line);
    return reportError(function->info().name + " has no " +
                       (invocation.value.empty() ? "code" : "value or block '" + invocation.value + "'") +
                       onLine + " at " + wanted);
}

} // namespace lanescope
