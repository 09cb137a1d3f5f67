#include "core/model/wire.h"

#include "core/model/compression.h"
#include "core/model/wire_fields.h"

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>
#include <cstring>
#include <sstream>

namespace lanescope {

/// cereal's own archive would reserve whatever size the bytes claim.
class BoundedArchive : public cereal::InputArchive<BoundedArchive, cereal::AllowEmptyClassElision> {
public:
    explicit BoundedArchive(std::string_view bytes) : InputArchive(this), rest_(bytes) {}

    void require(std::uint64_t size) const {
        if (size > rest_.size())
            throw wire::Malformed("a message is cut short");
    }
    void read(void* target, std::size_t size) {
        require(size);
        rest_.remove_prefix(rest_.copy(static_cast<char*>(target), size));
    }

private:
    std::string_view rest_;
};

template <typename Number>
    requires std::is_arithmetic_v<Number>
void load(BoundedArchive& archive, Number& number) {
    std::conditional_t<std::is_same_v<Number, bool>, std::uint8_t, Number> raw{};
    archive.read(&raw, sizeof raw);
    number = static_cast<Number>(raw);
}

template <typename Size>
void serialize(BoundedArchive& archive, cereal::SizeTag<Size>& tag) {
    archive(tag.size);
    archive.require(tag.size);
}

template <typename Value>
void serialize(BoundedArchive& archive, cereal::NameValuePair<Value>& named) {
    archive(named.value);
}

template <typename Value>
void load(BoundedArchive& archive, cereal::BinaryData<Value>& bytes) {
    archive.read(bytes.data, bytes.size);
}

template <typename Field>
void checkRange(const Field& field) {
    if constexpr (std::is_enum_v<Field> && sizeof(Field) == 1)
        if (field > lastOf<Field>)
            throw wire::Malformed("a message has a value out of range");
}

template <typename Field>
void checkRange(const std::optional<Field>& field) {
    if (field)
        checkRange(*field);
}

// Instructions are most of a snapshot, and are plain bytes: copy them in one go.
void save(cereal::BinaryOutputArchive& archive, const std::vector<Instruction>& instructions) {
    archive(static_cast<std::uint32_t>(instructions.size()),
            cereal::binary_data(instructions.data(), instructions.size() * sizeof(Instruction)));
}

void load(BoundedArchive& archive, std::vector<Instruction>& instructions) {
    std::uint32_t count = 0;
    archive(count);
    archive.require(count * sizeof(Instruction));
    instructions.resize(count);
    archive(cereal::binary_data(instructions.data(), count * sizeof(Instruction)));
    for (const Instruction& instruction : instructions) {
        checkRange(instruction.maskOp);
        checkRange(instruction.source);
    }
}

} // namespace lanescope

// Here cereal finds it for the types of every namespace.
namespace cereal {

template <typename Archive, lanescope::HasFields Type>
void serialize(Archive& archive, Type& value) {
    std::apply([&](auto&... fields) { ((archive(fields), lanescope::checkRange(fields)), ...); },
               lanescope::fieldsOf(value));
}

} // namespace cereal

template <>
struct cereal::traits::detail::get_output_from_input<lanescope::BoundedArchive> {
    using type = cereal::BinaryOutputArchive; // NOLINT(readability-identifier-naming)
};

namespace lanescope::wire {
namespace {

constexpr std::uint32_t version = 0x4c530009; // "LS", then a count of format changes

struct FrameHeader {
    std::uint32_t version;
    std::uint32_t size;
};

template <typename... Values>
std::string encode(const Values&... values) {
    std::ostringstream stream;
    cereal::BinaryOutputArchive{stream}(values...);
    return std::move(stream).str();
}

template <typename Value>
Value decode(std::string_view bytes) {

    try {
        Value value{};
        BoundedArchive{bytes}(value);
        return value;
    } catch (const std::exception& error) {
        throw Malformed(error.what());
    }
}

void checkVersion(std::uint32_t found) {
    if (found != version)
        throw Malformed("lanescope and lanescope-engine come from different versions");
}

} // namespace

std::string pack(const Request& request) {
    return encode(version, request);
}

Request unpackRequest(std::string_view bytes) {
    checkVersion(decode<std::uint32_t>(bytes));
    return decode<Request>(bytes.substr(sizeof version));
}

std::string pack(const Snapshot& snapshot) {
    return compress(encode(snapshot));
}

Snapshot unpackSnapshot(std::string_view bytes, Lines lines) {
    auto snapshot = decode<Snapshot>(decompress(bytes));
    if (!snapshot.isConsistent())
        throw Malformed("a snapshot refers to what it does not have");
    snapshot.lines = std::move(lines);
    return snapshot;
}

std::string pack(const std::vector<Event>& events) {
    std::string frame = encode(version, std::uint32_t{0}, events);
    const FrameHeader header{version, static_cast<std::uint32_t>(frame.size() - sizeof(FrameHeader))};
    std::memcpy(frame.data(), &header, sizeof header);
    return frame;
}

std::vector<Event> EventReader::feed(std::string_view bytes) {
    pending_.append(bytes);
    std::vector<Event> events;
    std::string_view rest = pending_;
    while (rest.size() >= sizeof(FrameHeader)) {
        FrameHeader header{};
        std::memcpy(&header, rest.data(), sizeof header);
        checkVersion(header.version);
        if (rest.size() - sizeof header < header.size)
            break;
        std::ranges::move(decode<std::vector<Event>>(rest.substr(sizeof header, header.size)),
                          std::back_inserter(events));
        rest.remove_prefix(sizeof header + header.size);
    }
    pending_.erase(0, pending_.size() - rest.size());
    return events;
}

} // namespace lanescope::wire
