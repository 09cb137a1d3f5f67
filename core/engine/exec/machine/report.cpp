#include "core/engine/exec/machine/report.h"

#include "core/engine/exec/fault_finder.h"
#include "core/engine/exec/machine/wave.h"
#include "core/engine/exec/outcome_report.h"

namespace lanescope::exec::machine {
namespace {

std::string nameOfPiece(const Use& whole, std::size_t index) {
    return whole.operand.text.str() + (whole.operand.dwords <= 2 ? "" : '.' + std::to_string(index));
}

/// Follows one wave through the function that was launched.
class Reporter : public Observer {
public:
    explicit Reporter(WaveRun& run) : Observer({Edges, Instructions}), run_(run) {}

    void enteredBlock(const exec::Wave& wave, int block) override {
        if (!isWatched(wave))
            return;
        const auto edge = llvm::find_if(
            run_.edges, [&](const EdgeUse& each) { return each.from == run_.lastBlock && each.to == block; });
        emptyEdge_ = edge != run_.edges.end() && wave.exec == 0 ? &*edge : nullptr;
        if (edge != run_.edges.end())
            edge->lanes |= wave.exec;
        run_.lastBlock = block;
        entersBlock_ = true;
        isWholeWave_ = false;
    }

    bool follows(const exec::Wave& wave) const override {
        return wave.index == run_.input.wave && !run_.visitsAreCut;
    }

    void executing(const exec::Wave& base, int index) override {
        const Wave& wave = Wave::from(base);
        const InstructionInfo& info = wave.function().instructions[index];
        if (info.source->name.empty())
            return;
        run_.visitsAreCut = run_.visits.size() == maxVisits;
        if (!isWatched(wave) || run_.visitsAreCut)
            return;
        run_.visits.push_back(
            {info.block, wave.exec, info.index, std::exchange(entersBlock_, false), isWholeWave_});
        if (llvm::any_of(info.writes, [](const Use& use) { return use.operand.slot == slots::exec; }))
            isWholeWave_ = llvm::any_of(info.source->operands, [](const Operand& each) {
                return each.kind == Operand::Kind::Integer && each.value == -1;
            });
        if (words_ >= maxValueWords)
            return;
        current_ = &info;
        MachineState& state = run_.states.emplace_back();
        for (const bool isWritten : {false, true})
            for (const Use& use : isWritten ? llvm::ArrayRef(info.writes) : llvm::ArrayRef(info.reads))
                for (const auto [part, piece] : llvm::enumerate(piecesOf(use)))
                    state.registers.push_back({nameOfPiece(use, part), isWritten, 0, valuesOf(wave, piece)});
    }

    void executed(const exec::Wave& base, int) override {
        if (emptyEdge_ && isWatched(base) && base.exec != 0)
            std::exchange(emptyEdge_, nullptr)->lanes |= base.exec;
        const InstructionInfo* info = std::exchange(current_, nullptr);
        if (!info)
            return;
        const Wave& wave = Wave::from(base);
        MachineState& state = run_.states.back();
        state.exec = wave.exec;
        state.vcc = wave.maskIn(slots::vcc);
        state.scc = wave.read({slots::scc}) != 0;
        auto seen = std::ranges::find(state.registers, true, &SeenRegister::isWritten);
        for (const Use& use : info->writes)
            for (const Use& piece : piecesOf(use)) {
                const LaneValues old = std::exchange(seen->values, valuesOf(wave, piece));
                const std::vector<Word>& words = seen->values.words;
                seen->changed = lanesWhere(wave.allOfWave(), [&](int lane) {
                    if (old.kind == LaneValues::Kind::Mask)
                        return hasLane(old.words.front() ^ words.front(), lane);
                    return old.words[lane % old.words.size()] != words[lane % words.size()];
                });
                ++seen;
            }
    }

private:
    bool isWatched(const exec::Wave& wave) const { return wave.index == run_.input.wave && wave.isInEntry(); }

    LaneValues valuesOf(const Wave& wave, const Use& use) {
        const Scalar type = typeOf(use);
        const bool isMask = isLaneMask(use);
        LaneValues values{isMask ? LaneValues::Kind::Mask : kindOf(type), type.bits};
        const bool isOne = isMask || (!use.operand.isVector() && wave.isUniform({use.operand.slot}));
        for (int lane = 0; lane < (isOne ? 1 : wave.launch().waveSize); ++lane)
            values.words.push_back(shownWord(valueIn(wave, use, isOne ? firstLane(wave.exec) : lane), type));
        words_ += values.words.size() + 16;
        return values;
    }

    WaveRun& run_;
    const InstructionInfo* current_ = nullptr;
    /// A loop is left with all lanes off, so that edge counts for the lanes that its target switches on.
    EdgeUse* emptyEdge_ = nullptr;
    bool entersBlock_ = false;
    bool isWholeWave_ = false;
    std::size_t words_ = 0;
};

} // namespace

llvm::SmallVector<Use, 2> piecesOf(const Use& use) {
    if (use.operand.dwords <= 2)
        return {use};
    llvm::SmallVector<Use, 2> pieces;
    for (int dword = 0; dword < use.operand.dwords; ++dword)
        pieces.push_back({use.operand.part(dword)});
    return pieces;
}

bool isLaneMask(const Use& use) {
    return use.isMask || use.operand.bank == Operand::Bank::Mask || use.operand.slot == slots::exec;
}

Scalar typeOf(const Use& use) {
    const int whole = use.operand.dwords == 1 ? 32 : 64;
    const auto bits = static_cast<std::uint8_t>(use.operand.half == Operand::Half::Both ? whole : 16);
    return {use.realBits == bits ? Scalar::Kind::Ieee : Scalar::Kind::Integer, bits};
}

Word valueIn(const Wave& wave, const Use& use, int lane) {
    const Operand& operand = use.operand;
    const Word word =
        wave.read({operand.slot, operand.dwords == 1 ? Ref::Shape::Single : Ref::Shape::Pair}, lane);
    return word >> (operand.half == Operand::Half::High ? 16 : 0) & maskOfWidth(typeOf(use).bits);
}

WaveRun runAndReport(const Executable& executable, const Launch& launch) {
    const Function& entry = executable.entry();
    WaveRun report{.input = launch.input,
                   .size = launch.waveSize,
                   .workgroup = launch.groupSize,
                   .waves = launch.waveCount(),
                   .usesExecMask = true,
                   .level = entry.code.text ? entry.code.text->level : Level::Mir};
    for (const auto [from, block] : llvm::enumerate(entry.blocks))
        for (const int to : block.successors)
            report.edges.push_back({static_cast<int>(from), to});
    Reporter reporter(report);
    FaultFinder faults;
    Outcome outcome =
        run(executable, launch, {.budget = 4 * watchedBudget(launch), .observers = {&reporter, &faults}});
    addOutcome(executable, launch, outcome, report);
    // Fences leave no trace in machine code, so a race cannot be told from a proper exchange.
    report.warnings = std::move(faults).warnings(executable, launch, RaceDetector());
    return report;
}

} // namespace lanescope::exec::machine
