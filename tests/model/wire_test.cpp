// Every field of every message gets a value of its own, and has to arrive with it.
#include "core/model/wire.h"
#include "core/model/wire_fields.h"

#include <QTest>

#include <ranges>

using namespace lanescope;

namespace {

template <typename Type, template <typename...> class Template>
constexpr bool isA = false;
template <template <typename...> class Template, typename... Parts>
constexpr bool isA<Template<Parts...>, Template> = true;

/// Leaves no field as it was made. `choice` picks the alternative of each variant.
class Filler {
public:
    explicit Filler(std::size_t choice) : choice_(choice) {}

    template <typename Type>
    void fill(Type& value) {
        if constexpr (HasFields<Type>) {
            std::apply([&](auto&... fields) { (fill(fields), ...); }, lanescope::fieldsOf(value));
        } else if constexpr (std::is_same_v<Type, std::string>) {
            value = "text " + std::to_string(++count_);
        } else if constexpr (std::is_same_v<Type, bool>) {
            value = !value;
        } else if constexpr (std::is_enum_v<Type> && sizeof(Type) == 1) {
            value = lastOf<Type>;
        } else if constexpr (std::is_scalar_v<Type>) {
            value = static_cast<Type>(100 + ++count_ % 100);
        } else if constexpr (isA<Type, std::optional>) {
            fill(value.emplace());
        } else if constexpr (isA<Type, std::pair>) {
            fill(value.first);
            fill(value.second);
        } else if constexpr (isA<Type, std::variant>) {
            choose(value, std::make_index_sequence<std::variant_size_v<Type>>());
            std::visit([&](auto& chosen) { fill(chosen); }, value);
        } else {
            if constexpr (isA<Type, std::vector>)
                value.resize(2);
            for (auto& element : value)
                fill(element);
        }
    }

private:
    template <typename Variant, std::size_t... Index>
    void choose(Variant& value, std::index_sequence<Index...>) const {
        value = std::array{Variant(std::in_place_index<Index>)...}[choice_ % sizeof...(Index)];
    }

    std::size_t choice_;
    int count_ = 0;
};

template <typename Type>
void flatten(Type& value, QStringList& leaves) {
    if constexpr (HasFields<Type>) {
        std::apply([&](auto&... fields) { (flatten(fields, leaves), ...); }, lanescope::fieldsOf(value));
    } else if constexpr (std::is_same_v<Type, std::string>) {
        leaves << QString::fromStdString(value);
    } else if constexpr (std::is_scalar_v<Type>) {
        leaves << QString::number(static_cast<long long>(value));
    } else if constexpr (isA<Type, std::optional>) {
        if (value)
            flatten(*value, leaves);
    } else if constexpr (isA<Type, std::pair>) {
        flatten(value.first, leaves);
        flatten(value.second, leaves);
    } else if constexpr (isA<Type, std::variant>) {
        leaves << QString::number(value.index());
        std::visit([&](auto& chosen) { flatten(chosen, leaves); }, value);
    } else {
        for (auto& element : value)
            flatten(element, leaves);
    }
}

template <typename Type>
QStringList leavesOf(Type value) {
    QStringList leaves;
    flatten(value, leaves);
    return leaves;
}

template <typename Type>
Type filled(std::size_t choice = 0) {
    Type value;
    Filler(choice).fill(value);
    return value;
}

} // namespace

class WireTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aRequest() {
        const auto request = filled<Request>();
        QVERIFY(leavesOf(request).size() > leavesOf(Request()).size());
        QCOMPARE(leavesOf(wire::unpackRequest(wire::pack(request))), leavesOf(request));
    }

    void everyEvent() {
        std::vector<Event> events;
        events.reserve(std::variant_size_v<Event> + std::variant_size_v<Symptom>);
        for (std::size_t choice = 0; choice < std::variant_size_v<Event>; ++choice)
            events.push_back(filled<Event>(choice));
        // With each kind of symptom and of warning.
        for (std::size_t choice = 0; choice < std::variant_size_v<Symptom>; ++choice)
            events.emplace_back(filled<Checked>(choice));
        QCOMPARE(leavesOf(wire::EventReader().feed(wire::pack(events))), leavesOf(events));
    }

    void aSnapshot() {
        auto snapshot = filled<Snapshot>();
        QVERIFY_THROWS_EXCEPTION(wire::Malformed, wire::unpackSnapshot(wire::pack(snapshot), {}));
        // Its indices have to point at something.
        for (Block& block : snapshot.blocks) {
            block.cycle = block.region = block.successors[0].block = 1;
            block.successors[1].block = 0;
            block.joins = {1};
            block.divergentExits = {0};
            for (Instruction& instruction : block.instructions)
                instruction.inlinedCall = 1;
        }
        snapshot.inlinedCalls[0].parent = none;
        snapshot.inlinedCalls[1].parent = 0;
        snapshot.cycles = {{none, 1, {0}, {0, 1}, true, true}, {0, 2, {1}, {1}, true, true}};
        snapshot.regions = {{none, 0, 1}, {0, 1, 0}};
        snapshot.temporal = {{"value", {0, 1}, {1, 0}, 1}};
        QCOMPARE(leavesOf(wire::unpackSnapshot(wire::pack(snapshot), {})), leavesOf(snapshot));
    }
};

QTEST_GUILESS_MAIN(WireTest)
#include "wire_test.moc"
