#include "core/client/explain/chain_note.h"

namespace lanescope {

ChainNote noteOn(const Link& link, const Divergence& divergence) {
    const Snapshot& snapshot = divergence.snapshot();
    return {link.cause,
            link.subject.block == none ? "" : snapshot.blocks[link.subject.block].name,
            divergence.textOf(link.subject),
            divergence.describe(link),
            snapshot.lineNear(link.subject),
            divergence.variableOf(link.subject),
            link.subject.block != none && snapshot.at(link.subject).sourceLine != 0 &&
                !snapshot.at(link.subject).is(Instruction::Phi)};
}

std::vector<ChainNote> notesOn(const std::vector<Link>& links, const Divergence& divergence) {
    std::vector<ChainNote> notes;
    notes.reserve(links.size());
    for (const Link& link : links)
        notes.push_back(noteOn(link, divergence));
    return notes;
}

std::vector<ChainNote> notesOn(const std::vector<RegisterFlow::Link>& links, const RegisterFlow& flow,
                               const Snapshot& snapshot) {
    std::vector<ChainNote> notes;
    notes.reserve(links.size());
    for (const RegisterFlow::Link& link : links)
        notes.push_back({&link == &links.back() ? Cause::Source : Cause::Operand,
                         link.at.block == none ? "" : snapshot.blocks[link.at.block].name, flow.textOf(link),
                         flow.describe(link), snapshot.lineNear(link.at), "",
                         link.at.block != none && snapshot.at(link.at).sourceLine != 0});
    return notes;
}

std::vector<ChainNote> abridged(const std::vector<ChainNote>& chain) {
    std::vector<ChainNote> kept;
    for (std::size_t index = 0; index < chain.size(); ++index)
        if (index == 0 || index + 1 == chain.size() || chain[index].cause != Cause::Operand ||
            (chain[index].isWritten && chain[index].line != kept.back().line))
            kept.push_back(chain[index]);
    return kept;
}

} // namespace lanescope
