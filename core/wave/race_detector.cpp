#include "core/wave/race_detector.h"

namespace lanescope::wave {
namespace {

bool isOther(std::uint8_t user, int lane) {
    return user != Memory::nobody && user != lane;
}

} // namespace

template <typename Note>
void RaceDetector::forBytes(Word key, int bytes, const Note& note) {
    std::array<Uses, groupBytes>* group = nullptr;
    for (Word at = key; at < key + bytes; ++at) {
        if (!group || at % groupBytes == 0)
            group = &bytes_[at / groupBytes];
        if (const std::optional<Race> race = note((*group)[at % groupBytes]))
            races_[at] = std::max(races_.lookup(at), *race);
    }
}

void RaceDetector::read(Word key, int bytes, int lane) {
    forBytes(key, bytes, [&](Uses& uses) {
        uses.reader = isOther(uses.reader, lane) ? several : lane;
        return isOther(uses.writer, lane) ? std::optional(Race::Content) : std::nullopt;
    });
}

void RaceDetector::write(Word key, int bytes, int lane, bool changes) {
    forBytes(key, bytes, [&](Uses& uses) {
        const bool races =
            isOther(uses.reader, lane) || (isOther(uses.writer, lane) && (changes || uses.commutes != 0));
        uses.writer = isOther(uses.writer, lane) ? several : lane;
        uses.commutes = 0;
        return races ? std::optional(Race::Content) : std::nullopt;
    });
}

void RaceDetector::update(Word key, int bytes, int lane, int commutes) {
    forBytes(key, bytes, [&](Uses& uses) -> std::optional<Race> {
        const bool contended = isOther(uses.writer, lane);
        uses.commutes = uses.writer == Memory::nobody || uses.commutes == commutes ? commutes : 0;
        uses.writer = contended ? several : lane;
        if (isOther(uses.reader, lane) || (contended && uses.commutes == 0))
            return Race::Content;
        return contended ? std::optional(Race::AtomicResult) : std::nullopt;
    });
}

} // namespace lanescope::wave
