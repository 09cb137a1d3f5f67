#include "core/engine/shrink/shrinker.h"

#include "core/engine/input/input_error.h"
#include "core/engine/input/program.h"
#include "core/engine/shrink/edits.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/ValueHandle.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/Threading.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <set>

namespace lanescope::shrink {
namespace {

struct Candidate {
    std::unique_ptr<llvm::Module> module; ///< Null for MIR.
    std::string text;
    int instructions = 0;

    auto size() const { return std::pair(instructions, text.size()); }
};

Candidate candidateOf(std::unique_ptr<llvm::Module> module) {
    Candidate candidate{.instructions = static_cast<int>(module->getInstructionCount())};
    llvm::raw_string_ostream(candidate.text) << *module;
    candidate.module = std::move(module);
    return candidate;
}

/// What the values that are stored, returned or branched on are computed by. Addresses and changes of width
/// are left out.
std::vector<std::string> operationsIn(const llvm::Module& module) {
    std::set<std::string> names;
    llvm::SetVector<const llvm::Instruction*> reached;
    for (const llvm::Function& function : module)
        for (const llvm::Instruction& each : llvm::instructions(function))
            if (each.use_empty())
                reached.insert(&each);
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const llvm::Instruction& each = *reached[next];
        const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&each);
        names.emplace(call ? llvm::Intrinsic::getBaseName(call->getIntrinsicID()).substr(5)
                           : llvm::StringRef(each.getOpcodeName()));
        for (const llvm::Value* operand : each.operands())
            if (const auto* definition = llvm::dyn_cast<llvm::Instruction>(operand);
                definition && !llvm::isa<llvm::GetElementPtrInst>(definition))
                reached.insert(definition);
    }
    for (const char* common :
         {"load", "store", "ret", "br", "amdgcn.workitem.id.x", "zext", "trunc", "bitcast", "freeze"})
        names.erase(common);
    return {names.begin(), names.end()};
}

/// MIR is cut by lines, as its instructions are indented by four spaces.
bool isInstructionLine(llvm::StringRef line) {
    return line.starts_with("    ") && !line.starts_with("     ") && !line.contains("successors:") &&
           !line.contains(": ");
}

Candidate mirWithout(llvm::StringRef text, int first, int end) {
    Candidate candidate;
    bool isInBody = false; // and not in the IR that the file may start with
    for (int index = 0; const llvm::StringRef line : llvm::split(text.rtrim('\n'), '\n')) {
        isInBody = line.starts_with("body:") || (isInBody && !line.starts_with("---"));
        const bool isInstruction = isInBody && isInstructionLine(line.split(" :: ").first);
        index += isInstruction;
        if (isInstruction && index > first && index <= end)
            continue;
        candidate.instructions += isInstruction;
        candidate.text += line.str() + '\n';
    }
    return candidate;
}

class Shrinker {
public:
    Shrinker(Request request, Serve serve, Channel& channel)
        : request_(std::move(request)), serve_(serve), channel_(channel) {
        request_.job = Job::Check;
        request_.capture = Capture::Nothing;
        request_.scope = Scope::Function;
        request_.source.kind = Source::Kind::Llvm;
    }

    /// False if it lacks the finding.
    bool startFrom(Candidate whole) {
        std::vector<Candidate> alone;
        alone.push_back(std::move(whole));
        if (!takeFirstOf(std::move(alone), true))
            return false;
        if (finding_->level == Level::Ir && finding_->kind != Finding::Kind::Crash &&
            finding_->function == request_.function)
            request_.options.through = finding_->step;
        return true;
    }

    void shrinkMir() {
        for (int before = INT32_MAX; std::exchange(before, best_.instructions) > best_.instructions;)
            cutInParts(
                INT32_MAX, false, [&] { return best_.instructions; },
                [&](int first, int end) { return mirWithout(best_.text, first, end); });
    }

    void shrinkIr() {
        // A finding may lie in what nothing uses.
        const Edit nothing{[](llvm::Value&, const llvm::Function&) { return false; }, {}};
        std::vector<Candidate> tidied;
        tidied.push_back(edited(nothing, 0, 0));
        removesUnused_ = tidied.front().size() == best_.size() || takeFirstOf(std::move(tidied), false);
        // A trial costs as much as the code is large, so the coarse cuts of all kinds come before the fine
        // ones of any.
        constexpr int smallEnough = 100;
        for (const int parts : {2, 8, 32, INT32_MAX})
            while ((parts == INT32_MAX || best_.instructions > smallEnough) && tryEdits(parts, false)) {
            }
        while (tryEdits(INT32_MAX, true) && tryEdits(INT32_MAX, false)) {
        }
    }

    void shrinkInput() {
        const auto tryInput = [&](const std::function<void(WaveInput&)>& change) {
            Request request = trialOf(best_.text, false);
            if (change(request.input); request.input != request_.input)
                if (const auto finding = runTrials({&request, 1}, serve_).front();
                    isSame(finding) && finding->input && finding->input->seed == request.input.seed)
                    report(*finding);
        };
        if (!finding_->input || finding_->lane == none)
            return;
        tryInput([](WaveInput& input) { input.groups = input.onlyGroup = std::nullopt; });
        for (const char* simple : {"1", "0"})
            for (std::size_t index = 0; index < request_.input.arguments.size(); ++index)
                tryInput([&](WaveInput& input) { input.arguments[index].value = simple; });
        // The first lanes are what a small workgroup has on a GPU.
        for (int count = 1; count < std::bit_width(request_.input.lanes); count *= 2)
            tryInput([&](WaveInput& input) { input.lanes &= firstLanes(count); });
        tryInput([&](WaveInput& input) { input.lanes &= firstLanes(finding_->lane + 1); });
        for (const Argument& argument : std::vector(request_.input.arguments))
            if (argument.name.ends_with(']'))
                tryInput([&](WaveInput& input) { std::erase(input.arguments, argument); });
    }

private:
    Request trialOf(const std::string& text, bool searches) const {
        Request request = request_;
        request.source.bytes = text;
        request.takesFewInputs = !searches;
        return request;
    }

    /// New poison is seldom the cause of a wrong value, and easier to come by.
    bool isSame(const std::optional<KeptFinding>& finding) const {
        return finding && (!finding_ || (finding->isOnlyPoison == finding_->isOnlyPoison &&
                                         finding->followsHarm <= finding_->followsHarm &&
                                         finding->symptom.index() == finding_->symptom.index()));
    }

    void report(const KeptFinding& finding) {
        finding_ = finding;
        request_.input = finding.input.value_or(request_.input);
        channel_.send(Shrunk{best_.text, best_.instructions,
                             best_.module ? operationsIn(*best_.module) : std::vector<std::string>(),
                             finding});
    }

    /// Gives the index of the one that is now the best.
    std::optional<int> takeFirstOf(std::vector<Candidate> candidates, bool searches) {
        const auto requests = llvm::map_to_vector<0>(
            candidates, [&](const Candidate& each) { return trialOf(each.text, searches); });
        const std::vector<std::optional<KeptFinding>> findings = runTrials(requests, serve_);
        channel_.setProgress({.runs = ++rounds_});
        for (int index = 0; index < std::ssize(findings); ++index) {
            if (isSame(findings[index])) {
                best_ = std::move(candidates[index]);
                report(*findings[index]);
                return index;
            }
            failed_.insert(llvm::hash_combine(searches, llvm::StringRef(candidates[index].text)));
        }
        return std::nullopt;
    }

    /// Tries to cut each half, then each quarter and so on, down to `mostParts`.
    void cutInParts(int mostParts, bool searches, llvm::function_ref<int()> count,
                    llvm::function_ref<Candidate(int, int)> cut) {
        const std::size_t atOnce = llvm::hardware_concurrency().compute_thread_count();
        for (int length = count(), shortest = std::max(1, length / mostParts); length >= shortest;
             length = length == 1 ? 0 : (length + 1) / 2)
            for (int first = 0, end = count(); first < end;) {
                std::vector<Candidate> candidates;
                std::vector<int> starts;
                for (; first < end && candidates.size() < atOnce; first += length)
                    if (Candidate made = cut(first, std::min(end, first + length));
                        !made.text.empty() && made.size() < best_.size() &&
                        !failed_.contains(llvm::hash_combine(searches, llvm::StringRef(made.text)))) {
                        candidates.push_back(std::move(made));
                        starts.push_back(first);
                    }
                if (const auto taken = takeFirstOf(std::move(candidates), searches)) {
                    first = starts[*taken];
                    end = count();
                }
            }
    }

    /// Empty if the result is not valid.
    Candidate edited(const Edit& edit, int first, int end) const {
        std::unique_ptr<llvm::Module> module = llvm::CloneModule(*best_.module);
        const std::vector<llvm::Value*> all = targetsOf(edit, *module->getFunction(request_.function));
        for (const llvm::WeakVH& target : std::vector<llvm::WeakVH>(all.begin() + first, all.begin() + end))
            if (target && edit.applies(*target, *module->getFunction(request_.function)))
                edit.apply(*target);
        tidy(*module, request_.function, removesUnused_);
        return llvm::verifyModule(*module) ? Candidate() : candidateOf(std::move(module));
    }

    bool tryEdits(int mostParts, bool addsInputs) {
        const auto before = best_.size();
        for (const Edit& edit : allEdits())
            if (edit.addsInput == addsInputs)
                cutInParts(
                    mostParts, addsInputs,
                    [&] {
                        return static_cast<int>(
                            targetsOf(edit, *best_.module->getFunction(request_.function)).size());
                    },
                    [&](int first, int end) { return edited(edit, first, end); });
        return best_.size() < before;
    }

    Request request_;
    Serve serve_;
    Channel& channel_;
    Candidate best_;
    std::optional<KeptFinding> finding_;
    llvm::DenseSet<llvm::hash_code> failed_;
    std::uint32_t rounds_ = 0;
    bool removesUnused_ = true;
};

} // namespace

llvm::Error reduce(const Request& request, Serve serve, Channel& channel) {
    auto program = Program::load(request.source, request.options);
    if (!program)
        return program.takeError();
    const bool isMir = (*program)->isMir();
    // Only a name can be followed through the edits.
    if (!isMir && !(*program)->module().getFunction(request.function))
        return refuse("a function without a name cannot be reduced");
    Shrinker shrinker(request, serve, channel);
    if (!shrinker.startFrom(isMir ? mirWithout(request.source.bytes, 0, 0)
                                  : candidateOf(llvm::CloneModule((*program)->module()))))
        return refuse("the finding is gone once LLVM has printed the code and read it again");
    isMir ? shrinker.shrinkMir() : shrinker.shrinkIr();
    shrinker.shrinkInput();
    channel.finish();
}

} // namespace lanescope::shrink
