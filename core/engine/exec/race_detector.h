// Finds the bytes that two work-items touch in no fixed order, at least one of them writing.
#pragma once

#include "core/engine/exec/wave.h"

namespace lanescope::exec {

struct DataRace {
    struct Side {
        WorkItem item;
        Location location;
        bool writes;
    };
    Side later;
    Side earlier;
    std::string place;
};

class RaceDetector : public Observer {
public:
    RaceDetector() : Observer({Accesses}) {}

    void accessed(const Wave& wave, const Access& access) override;
    void synchronized(const Wave& wave, const Synchronization& synchronization) override;
    void passedBarrier(llvm::ArrayRef<std::unique_ptr<Wave>> waves) override;

    /// All that the order could change, with atomics too.
    Races takeRaces();
    /// The first for each pair of instructions. Atomics, and what they order, are no data races.
    const std::vector<DataRace>& dataRaces() const { return dataRaces_; }

private:
    struct Stamp {
        WorkItem item;
        std::uint32_t time = 0; ///< 0 for none.
        std::uint32_t access = 0;
    };
    /// Two work-items are enough: any third is in no order with one of them.
    using Stamps = std::array<Stamp, 2>;
    /// Of one page: for each dword, until an access has less than that.
    using Shadow = std::vector<Stamps>;
    struct AccessInfo {
        Location location;
        Access::Kind kind;
        AtomicOperation operation;
        bool isAtomic;
        bool isAssumed;
    };
    struct ItemClock {
        std::uint32_t barrier = 0;
        std::uint32_t waveBarrier = 0;
        int group = 0;
    };
    /// When a workgroup last did each half of a handover by atomics, within itself and beyond.
    struct GroupClock {
        std::array<std::uint32_t, 2> released{};
        std::array<std::uint32_t, 2> published{};
        bool hasReadAtomic = false;
        std::uint32_t acquired = 0;
    };
    struct FloatSum {
        Scalar type;
        double magnitude = 0;
        int lowestBit = INT32_MAX;
        int terms = 0;
        bool isContended = false;
    };

    bool readsDwordInOrder(int page, int offset, const Stamp& now);
    void accessOne(const Wave& wave, const Access& access, int lane, std::uint32_t info);
    llvm::MutableArrayRef<Stamps> stampsAt(std::vector<Shadow>& shadows, int page, int offset, int bytes);
    bool isOrdered(const Stamp& earlier, WorkItem item) const;
    bool isHandedOver(const Stamp& earlier, WorkItem item) const;
    void conflict(const Stamp& earlier, const Stamp& later, Place place, int bytes, bool changesValue);
    void addTerm(const Wave& wave, const Access& access, int lane);
    std::uint32_t infoFor(const Access& access);
    void grow(const Wave& wave);

    std::uint32_t time_ = 1;
    std::vector<Shadow> reads_; ///< By `Page::id`, like the next two.
    std::vector<Shadow> writes_;
    std::vector<Shadow> peeks_;
    std::vector<AccessInfo> infos_;
    llvm::DenseMap<std::pair<Word, int>, std::uint32_t> infoOf_;
    std::vector<ItemClock> items_;
    std::vector<GroupClock> groups_;
    llvm::DenseMap<Word, FloatSum> sums_;
    Races races_;
    std::vector<DataRace> dataRaces_;
    llvm::DenseSet<std::pair<std::uint32_t, std::uint32_t>> reported_;
};

} // namespace lanescope::exec
