// The counting that IR and machine code share. Each level tells it what its instructions are.
#pragma once

#include "core/engine/exec/wave.h"
#include "core/engine/profile/idle_lanes.h"
#include "core/engine/profile/memory_costs.h"

namespace lanescope::profile {

class Counter : public exec::Observer {
public:
    Counter(const exec::Launch& launch, int cacheLineBytes);
    /// Runs the launch under these rules.
    Profile count(const exec::Program& program, exec::Rules rules) &&;

    void accessed(const exec::Wave&, const exec::Access& access) override { memory.add(access); }

protected:
    /// These make an entry the first time. `describe` then fills it in.
    int blockAt(int symbol, int block,
                llvm::function_ref<std::pair<ProfiledFunction, std::string>()> describe);
    template <typename Describe>
    int instructionAt(exec::Location location, const Describe& describe) {
        int& index = slotOf(instructions_, location.function, location.instruction);
        if (index == none) {
            profile.instructions.push_back(describe());
            index = static_cast<int>(profile.instructions.size()) - 1;
        }
        return index;
    }

    void issue(const exec::Wave& wave, int instruction, LaneMask exec);
    IdleLanes& idleLanesOf(const exec::Wave& wave);

    Profile profile;
    MemoryCosts memory;

private:
    using Indices = std::vector<std::vector<int>>; ///< By a function's symbol, and the number in it.
    static int& slotOf(Indices& indices, int symbol, int number) {
        if (symbol >= std::ssize(indices))
            indices.resize(symbol + 1);
        if (number >= std::ssize(indices[symbol]))
            indices[symbol].resize(number + 1, none);
        return indices[symbol][number];
    }
    /// Vector instructions of one block, in a row, with the same lanes.
    struct Stretch {
        LaneMask lanes = 0;
        std::uint64_t length = 0;
    };
    void endStretch(int block);

    const exec::Launch& launch_;
    Indices instructions_;
    Indices blocks_;
    llvm::DenseMap<int, int> functions_;
    std::vector<Stretch> stretches_;               ///< For each block.
    std::vector<std::pair<int, IdleLanes>> waves_; ///< Those of the workgroup that runs, with their numbers.
};

} // namespace lanescope::profile
