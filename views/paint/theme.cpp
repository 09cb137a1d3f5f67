#include "views/paint/theme.h"

namespace lanescope {

const Theme& Theme::light() {
    static const Theme theme{.window = 0xf1f3f6,
                             .panel = 0xffffff,
                             .canvas = 0xfafbfc,
                             .rule = 0xd9dee6,
                             .text = 0x1b2230,
                             .muted = 0x5c6779,
                             .faint = 0x98a1b0,
                             .accent = 0x2458d8,
                             .block = 0xffffff,
                             .outline = 0x8b95a6,
                             .edge = 0x6b7688,
                             .divergent = 0xcf5200,
                             .join = 0x7a3be0,
                             .assumed = 0xbf1f7c,
                             .flow = 0x1f76d2,
                             .guard = 0xa67c00,
                             .uniform = 0x08806a,
                             .convergent = 0x0a7ea4,
                             .mask = 0x3f4c63,
                             .added = 0x168a42,
                             .removed = 0xd12d35,
                             .changed = 0x6f7b8e,
                             .match = 0xf2c200};
    return theme;
}

const Theme& Theme::dark() {
    static const Theme theme{.window = 0x1b1f27,
                             .panel = 0x20252f,
                             .canvas = 0x14171d,
                             .rule = 0x323947,
                             .text = 0xe3e8f0,
                             .muted = 0x9ea9ba,
                             .faint = 0x667185,
                             .accent = 0x7aa7ff,
                             .block = 0x242a35,
                             .outline = 0x667287,
                             .edge = 0x8792a6,
                             .divergent = 0xff9a4d,
                             .join = 0xbd9bff,
                             .assumed = 0xff7cc0,
                             .flow = 0x5fb0ff,
                             .guard = 0xe3c04a,
                             .uniform = 0x3fd0b0,
                             .convergent = 0x4fcdf0,
                             .mask = 0xb4c0d6,
                             .added = 0x52cc7f,
                             .removed = 0xff7378,
                             .changed = 0x93a0b5,
                             .match = 0xffdd55};
    return theme;
}

QColor Theme::of(Highlight highlight) const {
    using enum Highlight;
    switch (highlight) {
    case DivergentBranch:
    case DivergentValue:
    case DivergentExit:
    case Temporal: return divergent;
    case Join: return join;
    case Irreducible:
    case AssumedDivergent: return assumed;
    case Flow: return flow;
    case IrreducibleGuard:
    case LoopExitGuard: return guard;
    case Region:
    case StructurizerUniform:
    case AmdgpuUniform: return uniform;
    case Disagreement: return removed;
    case UnifiedExit:
    case MaskOp: return mask;
    case Convergent: return convergent;
    case Change: return added;
    case Order: return mask;
    case Moved: return assumed;
    case Cycle:
    case EdgeKind:
    case BackEdge: return edge;
    }
    return text;
}

QColor Theme::of(Change change) const {
    if (change == Change::Added)
        return added;
    return change == Change::Removed ? removed : changed;
}

QColor Theme::of(Token token) const {
    switch (token) {
    case Token::Plain: return muted;
    case Token::Opcode: return accent;
    case Token::Type: return muted;
    case Token::Value: return text;
    case Token::DivergentValue: return divergent;
    case Token::Label: return join;
    case Token::Global: return convergent;
    case Token::Number: return guard;
    case Token::Metadata: return uniform;
    case Token::Comment: return faint;
    }
    return text;
}

QColor tint(const QColor& ground, const QColor& ink, double share) {
    const auto mix = [&](int below, int above) { return qRound(below + (above - below) * share); };
    return {mix(ground.red(), ink.red()), mix(ground.green(), ink.green()), mix(ground.blue(), ink.blue())};
}

QColor wash(const QColor& ground, const QColor& ink, double share) {
    const bool isGrey = ink.saturation() < 128;
    return tint(ground, isGrey ? ink : QColor::fromHsv(ink.hue(), ink.saturation(), 255), share);
}

} // namespace lanescope
