#include "core/engine/exec/unknown_call.h"

#include "core/engine/exec/narrow_addresses.h"
#include "core/model/hash.h"

#include <llvm/Support/xxhash.h>

namespace lanescope::exec {
namespace {

/// How far a call is taken to look before and past a pointer, within the object.
constexpr std::int64_t reachBefore = 64;
constexpr std::int64_t reachPast = 256;
constexpr std::int64_t reachInBuffer = 64;

class UnknownCall {
public:
    UnknownCall(Wave& wave, Location location, const CallEffects& call, const LaneValue* target,
                llvm::ArrayRef<TypedValue> operands, llvm::ArrayRef<TypedValue> results)
        : wave_(wave), call_(call), target_(target), operands_(operands), results_(results),
          location_(location), acting_(call_.hasEffects ? wave.exec & ~wave.helpers : 0) {}

    void run() {
        hashArguments();
        forLanes(acting_, [&](int lane) { record(lane); });
        if (!call_.hasEffects)
            forPointers(call_.readPointers, wave_.exec,
                        [&](int, int lane, Place place) { hashPointee(lane, place); });
        if (acting_ != 0) {
            wave_.noteResult(location_, 0, {}, acting_);
            for (const auto [index, operand] : llvm::enumerate(operands_))
                wave_.noteResult(location_, static_cast<int>(index) + 1, operand.value.taint, acting_);
        }
        if (call_.isLibraryCall && wave_.rules().bounded[LibraryCall])
            taint_.open = allLanes;
        forPointers(call_.writtenPointers, acting_,
                    [&](int operand, int lane, Place place) { scribble(operand, lane, place); });
        giveResults();
        auto& seeded = wave_.outcome().seededCalls;
        if ((!results_.empty() || call_.writtenPointers != 0) && !llvm::is_contained(seeded, call_.name))
            seeded.push_back(call_.name);
    }

private:
    /// An address that the compiler chose does not count, nor do the bits of a NaN.
    Word hashable(Word word, Scalar type) const {
        if (!type.isPointer())
            return isNan(word, type) ? arithmeticNan(type) : word;
        const Place place = wave_.placeOf(word, type.space);
        return place.allocation && place.object().placement != Object::Placement::Fixed ? 0 : word;
    }

    void hashArguments() {
        const Word callee = hashOf(std::string_view(call_.name));
        forLanes(wave_.exec, [&](int lane) {
            Hash hash;
            hash.add(callee, target_ ? target_->words[lane] : 0,
                     call_.hasEffects ? wave_.effectfulCalls[lane]++ : 0);
            for (const auto& [value, type] : operands_)
                hash.add(hashable(value.words[lane], type));
            hashes_[lane] = hash.value();
        });
        for (const TypedValue& operand : operands_)
            taint_ |= operand.value.taint.inherited();
    }

    /// Calls `body` for each of these operands and lanes whose pointer leads into an object.
    template <typename Body>
    void forPointers(Word operands, LaneMask lanes, const Body& body) {
        forLanes(operands, [&](int operand) {
            const auto& [value, type] = operands_[operand];
            forLanes(lanes & ~value.taint.indefinite(), [&](int lane) {
                const Place place = wave_.placeOf(value.words[lane], type.space);
                if (place.allocation && place.allocation->holds(place.offset, 1))
                    body(operand, lane, place);
            });
        });
    }

    Access accessAt(Access::Kind kind, int lane, Place place, Scalar type) const {
        Access access(kind, location_, type);
        access.isAssumed = access.isCopy = true;
        access.lanes = laneBit(lane);
        access.places[lane] = place + lane * place.allocation->laneStride;
        return access;
    }

    /// The bytes from `first` to `end` of the pointer, less those that lie outside the object.
    Pointee peek(int lane, Place place, std::int64_t first, std::int64_t end) {
        const Object& object = place.object();
        first = std::max(first, object.lowest - place.offset);
        end = std::min(end, object.size - place.offset);
        Pointee pointee{.first = static_cast<int>(first)};
        Access access = accessAt(Access::Kind::Peek, lane, place, int32Type);
        const Place start = access.places[lane];
        for (std::int64_t offset = first; offset < end; ++offset) {
            const Place byte = access.places[lane] = start + offset;
            if (byte.offset % 4 == 0)
                wave_.notify(Observer::Accesses, [&](Observer& each) { each.accessed(wave_, access); });
            const auto [word, state] = wave_.memory().read(byte, 1);
            const bool isOpen = (state & (NanByte | BoundedByte)) != 0 ||
                                (wave_.memory().racesAt(byte, 1) & ChangesPeeks) != 0;
            pointee.data.push_back(word);
            pointee.state.push_back((state & indefiniteByte) |
                                    (isOpen && wave_.rules().isReference ? OpenByte : 0));
        }
        return pointee;
    }

    /// Also what lies behind the pointers to private memory that it holds.
    void addPointee(std::vector<Pointee>& pointees, int path, int lane, Place place) {
        if (place.object().isConstant && place.object().placement == Object::Placement::Fixed)
            return;
        const bool isBuffer = place.object().size == unboundedSize;
        Pointee pointee =
            peek(lane, place, isBuffer ? 0 : -reachBefore, isBuffer ? reachInBuffer : reachPast);
        pointee.argument = path;
        for (std::size_t at = -pointee.first; path < maxLanes && at + sizeof(Word) <= pointee.data.size();
             at += 4) {
            Word word = 0;
            std::memcpy(&word, &pointee.data[at], sizeof word);
            if (const Place inner = wave_.placeOf(word, Flat);
                pointee.state[at] == 0 && pointsInto(word, Private) && inner.allocation)
                addPointee(pointees, path + maxLanes * (1 + static_cast<int>(at) + pointee.first), lane,
                           inner);
        }
        pointees.push_back(std::move(pointee));
    }

    void record(int lane) {
        std::vector<Pointee> pointees;
        forPointers(call_.readPointers, laneBit(lane),
                    [&](int operand, int, Place place) { addPointee(pointees, operand, lane, place); });
        wave_.spend(4 * pointees.size(), location_);
        Event& event = wave_.record(Event::Kind::Call, lane, location_);
        event.callee = call_.name;
        event.pointees = std::move(pointees);
        if (target_)
            event.operands.push_back(datumOf(*target_, {Scalar::Kind::Pointer, 64}, lane));
        for (const auto& [value, type] : operands_)
            event.operands.push_back(datumOf(value, type, lane));
    }

    /// Only private objects keep their sizes from step to step.
    std::int64_t extentOf(Place place) const {
        if (place.object().kind == Object::Kind::Private &&
            place.object().placement == Object::Placement::Merged)
            wave_.stop(Ending::Unsupported, location_, wave_.exec,
                       "a call of " + call_.name.str() + ", which is unknown and reaches into the stack");
        const std::int64_t most = place.object().kind == Object::Kind::Private ? reachPast : 4;
        return std::min(most, place.object().size - place.offset);
    }

    /// A call without effects may be moved or dropped, so what it reads has to show in what it gives.
    void hashPointee(int lane, Place place) {
        const Pointee pointee = peek(lane, place, 0, extentOf(place));
        hashes_[lane] = hashOf(hashes_[lane], llvm::xxh3_64bits(pointee.data));
        const bool holdsPointer = place.object().element.isPointer();
        if (holdsPointer || llvm::any_of(pointee.state, [](std::uint8_t state) { return state != 0; }))
            taint_ |= wave_.openIn(laneBit(lane));
    }

    Word valueFor(Word hash, Scalar type) const {
        const Word seed = wave_.memory().seed();
        if (type.isPointer())
            return addressOf(Heap, type.space);
        return randomValue(randomWord(seed, hash), type, spreadFor(seed, 0));
    }

    void scribble(int operand, int lane, Place place) {
        const Object& object = place.object();
        const Scalar type = object.kind == Object::Kind::Lds ? int32Type : object.element;
        LaneWords words{};
        for (std::int64_t done = 0; !object.isConstant && done + type.bytes() <= extentOf(place);
             done += type.bytes()) {
            Access access = accessAt(Access::Kind::Store, lane, place + done, type);
            words[lane] = valueFor(hashOf(hashes_[lane], operand, done), type);
            store(wave_, access, {words.data(), nullptr, taint_});
        }
    }

    void giveResults() {
        if (call_.isUniform && wave_.exec != 0) {
            const Word first = hashes_[firstLane(wave_.exec)];
            taint_ = taint_.spread(wave_.exec) |
                     wave_.openIn(lanesUnlike(hashes_.data(), first, wave_.exec) != 0 ? allLanes : 0);
            hashes_.fill(first);
        }
        for (const auto [index, result] : llvm::enumerate(results_)) {
            forLanes(wave_.exec, [&](int lane) {
                result.value.words[lane] = valueFor(hashes_[lane] + index, result.type);
            });
            result.value.taint.assign(taint_.inherited(), wave_.exec);
        }
    }

    Wave& wave_;
    const CallEffects& call_;
    const LaneValue* target_;
    llvm::ArrayRef<TypedValue> operands_;
    llvm::ArrayRef<TypedValue> results_;
    const Location location_;
    const LaneMask acting_;
    LaneWords hashes_{};
    Taint taint_;
};

} // namespace

void callUnknown(Wave& wave, Location location, const CallEffects& call, const LaneValue* target,
                 llvm::ArrayRef<TypedValue> operands, llvm::ArrayRef<TypedValue> results) {
    UnknownCall(wave, location, call, target, operands, results).run();
}

} // namespace lanescope::exec
