// The one format in which the engine and its client talk. Both ends are built together, so it is
// checked by a version and otherwise free to change.
#pragma once

#include "core/model/events.h"
#include "core/model/request.h"

#include <stdexcept>

namespace lanescope::wire {

/// Thrown by every function here that is given bytes which it did not write.
struct Malformed : std::runtime_error {
    using runtime_error::runtime_error;
};

std::string pack(const Request& request);
Request unpackRequest(std::string_view bytes);

std::string pack(const Snapshot& snapshot);
Snapshot unpackSnapshot(std::string_view bytes, Lines lines);

/// One frame of the engine's output.
std::string pack(const std::vector<Event>& events);

/// Reassembles frames from a stream that arrives in pieces.
class EventReader {
public:
    /// The events of all frames that these bytes complete.
    std::vector<Event> feed(std::string_view bytes);

private:
    std::string pending_;
};

} // namespace lanescope::wire
