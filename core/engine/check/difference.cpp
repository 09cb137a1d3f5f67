#include "core/engine/check/difference.h"

#include "core/engine/check/refinement.h"
#include "core/engine/exec/narrow_addresses.h"
#include "core/engine/exec/outcome_wording.h"
#include "core/model/wave_wording.h"

#include <llvm/ADT/Sequence.h>

namespace lanescope::check {
namespace {

using namespace exec;
using Events = llvm::SmallVector<const Event*, 2>;

Datum datumIn(Memory& memory, Place place, Scalar type) {
    const Cell cell = memory.read(place, type.bytes());
    const auto note = (cell.state & BoundedByte) != 0 ? memory.noteAt(place) : std::nullopt;
    return {cell.word, type,
            static_cast<std::uint8_t>(cell.state & (indefiniteByte | (note ? BoundedByte : 0))),
            note ? note->high : 0};
}

bool isVolatile(const Event* event) {
    return event->kind == Event::Kind::VolatileLoad || event->kind == Event::Kind::VolatileStore;
}

symptom::Event::Kind kindOf(const Event& event) {
    if (isVolatile(&event))
        return symptom::Event::Kind::VolatileAccess;
    return event.kind == Event::Kind::Call ? symptom::Event::Kind::Call : symptom::Event::Kind::Return;
}

/// One event for each byte, with the loads before the stores.
std::vector<Event> byBytes(llvm::ArrayRef<const Event*> events) {
    std::vector<Event> bytes;
    for (const Event::Kind kind : {Event::Kind::VolatileLoad, Event::Kind::VolatileStore})
        for (const Event* event : events)
            for (int byte = 0; event->kind == kind && byte < event->operands[1].type.bytes(); ++byte) {
                Datum& address = bytes.emplace_back(*event).operands[0];
                Datum& value = bytes.back().operands[1];
                address.word += address.word == 0 ? 0 : byte;
                value = {value.word >> 8 * byte & 0xff, {.bits = 8}, value.state};
            }
    return bytes;
}

class OutcomeComparison {
public:
    OutcomeComparison(Outcome& expected, const Program& program, const Launch& launch, Outcome& actual)
        : expected_(expected), program_(program), launch_(launch), actual_(actual),
          refinement_(expected.memory, actual.memory, !actual.events.empty() || program.exposesAddresses()) {}

    std::optional<Finding> run() && {
        if (!actual_.hasFinished())
            return findingForStop();
        std::vector<Place> pages;
        const std::array written{expected_.memory.visibleWrites(), actual_.memory.visibleWrites()};
        std::ranges::set_union(written[0], written[1], std::back_inserter(pages), {}, &Place::key,
                               &Place::key);
        for (const Place page : pages)
            if (!isSettled())
                comparePage(placeIn(expected_.memory, page), placeIn(actual_.memory, page));
        if (!isSettled())
            compareEvents();
        return std::move(finding_);
    }

private:
    bool isSettled() const { return finding_ && !finding_->isOnlyPoison; }

    /// A variable that only one of the steps mentions starts out the same in both.
    static Place placeIn(Memory& memory, Place place) {
        Allocation* own = memory.find(place.object().number);
        return {own ? own : &memory.define(place.allocation->object), place.offset};
    }

    void report(WorkItem item, Symptom seen, const std::string& expected, const std::string& actual,
                bool isPoison, std::optional<Location> location) {
        if (finding_ && (isPoison || isSettled()))
            return;
        finding_ = {.kind = Finding::Kind::WrongValue,
                    .symptom = std::move(seen),
                    .lane = item.lane(),
                    .wave = item.wave(),
                    .waves = launch_.waveCount(),
                    .expected = expected,
                    .actual = actual,
                    .isOnlyPoison = isPoison};
        if (location)
            setLocation(*finding_, program_.describe(*location));
    }

    Finding findingForStop() const {
        const Stop& stop = actual_.stop;
        const CodeLocation location = program_.describe(stop.location);
        return {.kind = stop.ending == Ending::Hang ? Finding::Kind::Hang : Finding::Kind::Undefined,
                .symptom = symptom::Stop{location, stop.reason},
                .location = location,
                .lane = firstLane(stop.lanes),
                .wave = stop.wave,
                .waves = launch_.waveCount(),
                .expected = "finished",
                .actual = std::string(nameOf(stop.ending))};
    }

    /// Whether the byte is part of a NaN, a float within its interval, or an address that has only moved.
    bool isExcused(Place right, Place seen, unsigned state) {
        const auto allows = [&](int back, Scalar type) {
            return refinement_.allows(datumIn(expected_.memory, right + -back, type),
                                      datumIn(actual_.memory, seen + -back, type));
        };
        if ((state & (NanByte | BoundedByte)) == 0) {
            const int inDword = right.inPage() % 4;
            const auto isPart = [&](int back, std::uint8_t bits) {
                const Datum one = datumIn(expected_.memory, right + -back, {.bits = bits});
                const Datum other = datumIn(actual_.memory, seen + -back, {.bits = bits});
                return one.state == 0 && other.state == 0 &&
                       refinement_.isSameAddress(one.word, other.word, bits);
            };
            return isPart(inDword, 64) || isPart(inDword + 4, 64) || isPart(inDword, 32);
        }
        for (const int back : llvm::seq(static_cast<int>(sizeof(Word))))
            if (const auto note = expected_.memory.noteAt(right + -back); note && back < note->type.bytes())
                return allows(back, note->type);
        // Only a part of the float is left.
        return true;
    }

    void comparePage(Place right, Place seen) {
        const Page& one = expected_.memory.pageAt(right);
        const Page& other = actual_.memory.pageAt(seen);
        if (std::memcmp(one.data.data(), other.data.data(), pageBytes) == 0 &&
            std::memcmp(one.state.data(), other.state.data(), pageBytes) == 0)
            return;
        for (int at = 0; at < pageBytes && !isSettled(); ++at) {
            const bool isPoison = (other.state[at] & PoisonByte) != 0;
            if ((one.state[at] & indefiniteByte) != 0 || (isPoison && finding_) ||
                (!isPoison &&
                 (one.data[at] == other.data[at] || isExcused(right + at, seen + at, one.state[at]))))
                continue;
            const bool isStored = (other.state[at] & WrittenByte) != 0;
            reportElement(right + at, seen + at, (isStored ? other : one).writers[at / 4], isStored);
        }
    }

    void reportElement(Place right, Place seen, Writer writer, bool isStored) {
        const Object& object = right.object();
        const int back = static_cast<int>(right.offset & (object.element.bytes() - 1));
        const Scalar own = object.fieldAt(right.offset - back).type;
        const Scalar type = own.bytes() > back ? own : object.element;
        const std::string place = object.nameOfElement(right.offset - back);
        const std::string expected = format(datumIn(expected_.memory, right + -back, type));
        const Datum got = datumIn(actual_.memory, seen + -back, type);
        const std::string actual = format(got);
        report(writer.workItem(), symptom::Store{place, !isStored}, expected, actual,
               (actual_.memory.read(seen, 1).state & PoisonByte) != 0,
               isStored ? std::optional(writer.location()) : std::nullopt);
    }

    std::string describeOperands(const Event& event, const Memory& memory) const {
        if (!isVolatile(&event))
            return event.kind == Event::Kind::Return ? format(event.operands) : describeCall(event);
        const Datum& address = event.operands[0];
        const auto [number, offset] = splitAddress(address.word, address.type.space);
        const Object* object = memory.objectNumbered(number);
        const std::string place = object ? object->nameOfElement(offset) : "private memory";
        return event.kind == Event::Kind::VolatileLoad
                   ? "a volatile load of " + place
                   : "a volatile store of " + format(event.operands[1]) + " to " + place;
    }

    void reportEvent(const Event* right, const Event* seen, bool isPoison) {
        using enum symptom::Event::Change;
        const std::string expected = right ? describeOperands(*right, expected_.memory) : "nothing";
        if (!seen)
            return report(right->item, symptom::Event{kindOf(*right), Lost, format(right->operands)},
                          expected, "nothing", false, std::nullopt);
        report(seen->item, symptom::Event{kindOf(*seen), right ? Differs : Added}, expected,
               describeOperands(*seen, actual_.memory), isPoison, seen->location);
    }

    void comparePointee(const Pointee& right, const Event& event) {
        const auto seen = std::ranges::find(event.pointees, right.argument, &Pointee::argument);
        if (seen == event.pointees.end())
            return;
        const auto datumAt = [](const Pointee& pointee, int offset, int bytes) {
            Datum datum{.type = {.bits = static_cast<std::uint8_t>(8 * bytes)}};
            for (int byte = 0; byte < bytes; ++byte) {
                const std::size_t at = offset + byte - pointee.first;
                datum.word |= at < pointee.data.size() ? Word{pointee.data[at]} << 8 * byte : 0;
                datum.state |= at < pointee.data.size() ? pointee.state[at] : std::uint8_t{UninitializedByte};
            }
            return datum;
        };
        for (int offset = right.first; offset < right.first + std::ssize(right.data); ++offset) {
            const auto allows = [&](int start, int bytes) {
                const Datum expected = datumAt(right, start, bytes);
                return (bytes == 1 || expected.state == 0) &&
                       refinement_.allows(expected, datumAt(*seen, start, bytes));
            };
            const int dword = offset & ~3;
            if (allows(offset, 1) || allows(dword, 4) || allows(dword, 8) || allows(dword - 4, 8))
                continue;
            const std::string expected = format(datumAt(right, dword, 4));
            const std::string actual = format(datumAt(*seen, dword, 4));
            return report(event.item,
                          symptom::Pointee{event.callee.str(), right.argument % maxLanes + 1, dword},
                          expected, actual, datumAt(*seen, offset, 1).isPoison(), event.location);
        }
    }

    void compareEvent(const Event* right, const Event* seen) {
        if (!right || !seen || right->kind != seen->kind || right->callee != seen->callee ||
            right->operands.size() != seen->operands.size())
            return reportEvent(right, seen, false);
        for (const auto& [expected, actual] : llvm::zip(right->operands, seen->operands))
            if (!refinement_.allows(expected, actual))
                reportEvent(right, seen, actual.isPoison());
        for (const Pointee& pointee : right->pointees)
            comparePointee(pointee, *seen);
    }

    void compareSequences(const Events& right, const Events& seen) {
        for (const auto [one, other] : llvm::zip_longest(right, seen))
            if (!isSettled())
                compareEvent(one.value_or(nullptr), other.value_or(nullptr));
    }

    /// Passes may split a volatile copy, or an access that the hardware does not have, into other pieces.
    void compareItem(Events right, Events seen) {
        if (llvm::count_if(right, isVolatile) != llvm::count_if(seen, isVolatile)) {
            const std::vector<Event> one = byBytes(right);
            const std::vector<Event> other = byBytes(seen);
            if (one.size() == other.size()) {
                for (const auto& [expected, actual] : llvm::zip(one, other))
                    compareEvent(&expected, &actual);
                llvm::erase_if(right, isVolatile);
                llvm::erase_if(seen, isVolatile);
            }
        }
        compareSequences(right, seen);
    }

    /// Only each work-item's own order is fixed.
    void compareEvents() {
        if (expected_.events.empty() && actual_.events.empty())
            return;
        std::vector<std::array<Events, 2>> byItem(launch_.waveCount() * maxLanes);
        for (const auto [side, outcome] : llvm::enumerate(std::array{&expected_, &actual_}))
            for (const Event& event : outcome->events)
                byItem[event.item.id][side].push_back(&event);
        for (auto& [right, seen] : byItem)
            if (!isSettled())
                compareItem(std::move(right), std::move(seen));
    }

    Outcome& expected_;
    const Program& program_;
    const Launch& launch_;
    Outcome& actual_;
    Refinement refinement_;
    std::optional<Finding> finding_;
};

} // namespace

std::optional<Finding> findDifference(Outcome& expected, const Program& program, const Launch& launch,
                                      Outcome& actual) {
    return OutcomeComparison(expected, program, launch, actual).run();
}

void setLocation(Finding& finding, const CodeLocation& location) {
    const int line = location.line != 0 ? location.line : finding.location.line;
    finding.location = location;
    finding.location.line = line;
}

} // namespace lanescope::check
