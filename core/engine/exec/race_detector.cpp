#include "core/engine/exec/race_detector.h"

namespace lanescope::exec {
namespace {

using llvm::AtomicRMWInst;

bool addsFloats(AtomicOperation operation) {
    return operation == AtomicRMWInst::FAdd || operation == AtomicRMWInst::FSub;
}

/// The exponent of the lowest bit that is set.
int lowestBitOf(double real) {
    constexpr int digits = std::numeric_limits<double>::digits;
    int exponent = 0;
    const auto fraction = static_cast<Word>(std::ldexp(std::frexp(std::abs(real), &exponent), digits));
    return exponent - digits + std::countr_zero(fraction);
}

} // namespace

void RaceDetector::grow(const Wave& wave) {
    while (groups_.size() <= wave.group()) {
        items_.resize(items_.size() + wave.launch().wavesPerGroup() * maxLanes,
                      {.group = static_cast<int>(groups_.size())});
        groups_.emplace_back();
    }
}

std::uint32_t RaceDetector::infoFor(const Access& access) {
    const auto [known, isNew] =
        infoOf_.try_emplace({access.location.key(), static_cast<int>(access.kind)}, infos_.size());
    if (isNew)
        infos_.push_back({access.location, access.kind, access.operation, access.isAtomic, access.isAssumed});
    return known->second;
}

inline bool RaceDetector::isOrdered(const Stamp& earlier, WorkItem item) const {
    if (earlier.time == 0 || earlier.item == item)
        return true;
    const ItemClock& one = items_[earlier.item.id];
    const ItemClock& other = items_[item.id];
    if (std::min(one.barrier, other.barrier) > earlier.time)
        return one.group == other.group;
    return earlier.item.wave() == item.wave() && std::min(one.waveBarrier, other.waveBarrier) > earlier.time;
}

/// Told by workgroups and not by the atomic's place, so it errs toward saying yes.
bool RaceDetector::isHandedOver(const Stamp& earlier, WorkItem item) const {
    const int from = items_[earlier.item.id].group;
    const int to = items_[item.id].group;
    return std::min(groups_[from].published[from != to], groups_[to].acquired) > earlier.time;
}

llvm::MutableArrayRef<RaceDetector::Stamps> RaceDetector::stampsAt(std::vector<Shadow>& shadows, int page,
                                                                   int offset, int bytes) {
    if (page >= shadows.size())
        shadows.resize(2 * page + 1);
    Shadow& shadow = shadows[page];
    if (shadow.empty())
        shadow.resize(pageBytes / 4);
    if (shadow.size() < pageBytes && (offset | bytes) % 4 == 0)
        return {&shadow[offset / 4], static_cast<std::size_t>(bytes / 4)};
    if (shadow.size() < pageBytes) {
        shadow.resize(pageBytes);
        for (int byte = pageBytes - 1; byte > 0; --byte)
            shadow[byte] = shadow[byte / 4];
    }
    return {&shadow[offset], static_cast<std::size_t>(bytes)};
}

void RaceDetector::conflict(const Stamp& earlier, const Stamp& later, Place place, int bytes,
                            bool changesValue) {
    const AccessInfo& one = infos_[earlier.access];
    const AccessInfo& other = infos_[later.access];
    const auto either = [&](Access::Kind kind) { return one.kind == kind || other.kind == kind; };
    unsigned effects = ChangesContent | ChangesReads | ChangesAtomicResults | ChangesPeeks;
    if (either(Access::Kind::Peek))
        effects = ChangesPeeks;
    else if (either(Access::Kind::Load))
        effects = ChangesReads;
    else if (!either(Access::Kind::Update) && !changesValue)
        return;
    else if (!either(Access::Kind::Store) && commute(one.operation, other.operation))
        effects = ChangesAtomicResults;
    if (effects == ChangesAtomicResults && addsFloats(one.operation)) {
        sums_[place.key()].isContended = true;
        effects |= ChangesReads | ChangesPeeks;
    }
    auto& page = races_.pages.try_emplace(place.key() - place.inPage(), Races::PageEffects()).first->second;
    for (int byte = 0; byte < bytes; ++byte)
        page[place.inPage() + byte] |= effects;

    if (one.isAssumed || other.isAssumed || (one.isAtomic && other.isAtomic) ||
        isHandedOver(earlier, later.item) ||
        !reported_.insert(std::minmax(earlier.access, later.access)).second)
        return;
    dataRaces_.push_back({{later.item, other.location, other.kind != Access::Kind::Load},
                          {earlier.item, one.location, one.kind != Access::Kind::Load},
                          place.object().nameOfElement(place.offset)});
}

/// The commonest access by far. Gives false, having done nothing, if there is more to it.
inline bool RaceDetector::readsDwordInOrder(int page, int offset, const Stamp& now) {
    constexpr int dwords = pageBytes / 4;
    if (offset % 4 != 0 || page >= reads_.size() || reads_[page].size() != dwords)
        return false;
    if (page < writes_.size() && !writes_[page].empty()) {
        const Stamps& written = writes_[page][offset / 4];
        if (writes_[page].size() != dwords || !isOrdered(written[0], now.item) ||
            !isOrdered(written[1], now.item))
            return false;
    }
    Stamps& stamps = reads_[page][offset / 4];
    stamps[isOrdered(stamps[0], now.item) ? 0 : 1] = now;
    return true;
}

void RaceDetector::accessOne(const Wave& wave, const Access& access, int lane, std::uint32_t info) {
    const Place place = access.places[lane];
    const int page = wave.memory().pageAt(place).id;
    const int offset = place.inPage();
    const int bytes = std::min(access.type.bytes(), pageBytes - offset);
    const Stamp now{wave.item(lane), time_, info};
    const bool writes = access.kind == Access::Kind::Store || access.kind == Access::Kind::Update;
    const auto test = [&](std::vector<Shadow>& shadows) {
        if (page >= shadows.size() || shadows[page].empty())
            return;
        for (const Stamps& stamps : stampsAt(shadows, page, offset, bytes))
            for (const Stamp& earlier : stamps) {
                if (isOrdered(earlier, now.item))
                    continue;
                // Lanes of one store are told before any of them takes effect.
                const bool isTwin = earlier.access == info && earlier.item.wave() == wave.index &&
                                    earlier.item < now.item && hasLane(access.lanes, earlier.item.lane()) &&
                                    access.places[earlier.item.lane()].offset == place.offset;
                const Word held = isTwin && writes ? access.values[earlier.item.lane()]
                                                   : wave.memory().read(place, access.type.bytes()).word;
                conflict(earlier, now, place, bytes, !writes || held != access.values[lane]);
            }
    };
    test(writes_);
    if (writes) {
        test(reads_);
        test(peeks_);
    }
    std::vector<Shadow>& others = access.kind == Access::Kind::Peek ? peeks_ : reads_;
    for (Stamps& stamps : stampsAt(writes ? writes_ : others, page, offset, bytes))
        stamps[isOrdered(stamps[0], now.item) ? 0 : 1] = now;
}

void RaceDetector::addTerm(const Wave& wave, const Access& access, int lane) {
    FloatSum& sum = sums_[access.places[lane].key()];
    sum.type = access.type;
    for (const Word word :
         {wave.memory().read(access.places[lane], access.type.bytes()).word, access.values[lane]}) {
        const double term = toDouble(word, access.type);
        if (term != 0 && std::isfinite(term))
            sum.lowestBit = std::min(sum.lowestBit, lowestBitOf(term));
    }
    const double present =
        toDouble(wave.memory().read(access.places[lane], access.type.bytes()).word, access.type);
    sum.magnitude =
        greater(sum.magnitude, std::abs(present)) + std::abs(toDouble(access.values[lane], access.type));
    ++sum.terms;
}

void RaceDetector::accessed(const Wave& wave, const Access& access) {
    std::optional<std::uint32_t> info;
    const bool readsDword = access.kind == Access::Kind::Load && access.type.bytes() == 4;
    forLanes(access.lanes, [&](int lane) {
        const Object& object = access.places[lane].object();
        if (object.isConstant || object.kind == Object::Kind::Private)
            return;
        if (!info) {
            grow(wave);
            info = infoFor(access);
        }
        const Place place = access.places[lane];
        if (readsDword && readsDwordInOrder(wave.memory().pageAt(place).id, place.inPage(),
                                            {wave.item(lane), time_, *info}))
            return;
        accessOne(wave, access, lane, *info);
        if (access.kind == Access::Kind::Update && addsFloats(access.operation))
            addTerm(wave, access, lane);
    });
    if (!info || !access.isAtomic)
        return;
    GroupClock& group = groups_[wave.group()];
    group.hasReadAtomic |= access.kind != Access::Kind::Store;
    if (access.kind != Access::Kind::Load)
        group.published = group.released;
}

void RaceDetector::synchronized(const Wave& wave, const Synchronization& synchronization) {
    grow(wave);
    ++time_;
    if (synchronization.kind == Synchronization::Kind::WaveBarrier)
        forLanes(wave.exec, [&](int lane) { items_[wave.item(lane).id].waveBarrier = time_; });
    GroupClock& group = groups_[wave.group()];
    if (synchronization.releases)
        group.released = {time_, synchronization.reachesOtherGroups ? time_ : group.released[1]};
    if (synchronization.acquires && group.hasReadAtomic)
        group.acquired = time_;
}

void RaceDetector::passedBarrier(llvm::ArrayRef<std::unique_ptr<Wave>> waves) {
    ++time_;
    for (const auto& wave : waves)
        if (wave->status == Wave::Status::AtBarrier)
            forLanes(wave->lanesAtBarrier, [&](int lane) { items_[wave->item(lane).id].barrier = time_; });
}

Races RaceDetector::takeRaces() {
    for (const auto& [key, sum] : sums_) {
        const int digits = fractionBits(sum.type) + 1;
        // If every partial sum fits the type's digits, all orders give the same.
        const bool isExact =
            sum.magnitude == 0 || std::ldexp(sum.magnitude, -digits) < std::ldexp(1, sum.lowestBit);
        const bool mayOverflow = !std::isfinite(toDouble(fromDouble(sum.magnitude, sum.type), sum.type));
        if (sum.isContended && (!isExact || mayOverflow))
            races_.sums[key] = {sum.type,
                                mayOverflow ? INFINITY : std::ldexp(sum.magnitude, 1 - digits) * sum.terms};
    }
    return std::move(races_);
}

} // namespace lanescope::exec
