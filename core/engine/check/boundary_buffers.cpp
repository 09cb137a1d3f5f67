#include "core/engine/check/boundary_buffers.h"

#include "core/engine/exec/argument_text.h"
#include "core/engine/exec/random_values.h"

namespace lanescope::check {

std::optional<WaveInput> withBoundaryPairs(WaveInput start, const exec::Signature& signature,
                                           const WaveInput& given) {
    constexpr int boundaries = 3;
    int buffers = 0;
    for (const auto& [object, isRead, isWritten, aliasClass] : signature.objects) {
        const auto isOfIt = [&](const Argument& each) {
            return each.name == object.name || each.name.starts_with(object.name + '[');
        };
        if (!isRead || object.element.kind != exec::Scalar::Kind::Integer || buffers == boundaries ||
            !signature.has(object.name) || std::ranges::any_of(given.arguments, isOfIt))
            continue;
        std::erase_if(start.arguments, isOfIt);
        for (int element = 0; element < boundaries * boundaries; ++element) {
            const auto [row, column] = std::div(element, boundaries);
            const exec::Word value =
                exec::boundaryValue((column + buffers * row) % boundaries, object.element);
            start.arguments.push_back(
                exec::argumentForElement(object, element * object.element.bytes(), value));
        }
        ++buffers;
    }
    start.lanes &= firstLanes(boundaries * boundaries);
    return buffers >= 2 && start.lanes != 0 ? std::optional(std::move(start)) : std::nullopt;
}

} // namespace lanescope::check
