// Finds the faults of the kernel itself: data races, accesses out of bounds, uses of uninitialized values
// and barriers under divergence.
#pragma once

#include "core/engine/exec/race_detector.h"

namespace lanescope::exec {

class FaultFinder : public Observer {
public:
    FaultFinder() : Observer({Accesses, Faults}) {}

    void synchronized(const Wave& wave, const Synchronization& synchronization) override;
    void passedBarrier(llvm::ArrayRef<std::unique_ptr<Wave>> waves) override;
    void leftBounds(const Wave& wave, const Access& access, int lane, Place place) override;
    void usedUninitialized(const Wave& wave, Location location, LaneMask lanes, const char* use) override;
    void readUninitialized(const Wave& wave, const Access& access, LaneMask lanes) override;

    /// One for each kind and source line, with those of a detector that watched the same run.
    std::vector<Warning> warnings(const Program& program, const Launch& launch, const RaceDetector& races) &&;

private:
    bool isNew(Warning::Kind kind, Location location);
    void add(Warning::Kind kind, const Wave& wave, Location location, int lane, FaultDetail detail);

    std::vector<Warning> warnings_;
    llvm::DenseSet<std::pair<int, Word>> reported_;
    /// Each work-item's latest read of uninitialized memory. Only using the value is a fault.
    struct Read {
        Location location;
        SharedObject object;
        std::int64_t offset;
    };
    llvm::DenseMap<std::uint32_t, Read> reads_;
};

} // namespace lanescope::exec
