// Applies formulas to registers: once if all operands are uniform, else to the lanes.
#include "core/engine/exec/machine/wave.h"

#include <numeric>

namespace lanescope::exec::machine {
namespace {

using Shape = Ref::Shape;

bool flushes(Word mode, int bits, Word unlessKept) {
    return bits != 0 && (mode >> (bits == 32 ? floatDenormalShift : otherDenormalShift) & unlessKept) == 0;
}

void flush(Word* to, const Word* from, LaneMask lanes, std::uint8_t bits) {
    forLanes(lanes, [&](int lane) { to[lane] = flushed(from[lane], {Scalar::Kind::Ieee, bits}); });
}

void computeScalar(Wave& wave, const Op& op) {
    const Word a = wave.read(op.sources[0], 0);
    const Word b = wave.read(op.sources[1], 0);
    const Word c = wave.read(op.sources[2], 0);
    const Word result = op.formula.scalar(a, b, c, wave.read(op.sources[3], 0)) & op.resultMask;
    wave.write(op.result, result);
    if (op.flagFormula)
        wave.write(op.flag, op.flagFormula.scalar(a, b, c, result) & 1);
}

void computeLanes(Wave& wave, const Op& op, Word mode) {
    std::array<LaneWords, 4> buffers;
    Rows rows;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        rows[index] = wave.lanesOf(op.sources[index], buffers[index]);
        if (flushes(mode, op.sourceRealBits[index], keepsDenormalInputs)) {
            flush(buffers[index].data(), rows[index], allLanes, op.sourceRealBits[index]);
            rows[index] = buffers[index].data();
        }
    }
    const bool flushesResult = flushes(mode, op.resultRealBits, keepsDenormalResults);
    if (op.result.shape == Shape::Single && !op.flagFormula && !flushesResult)
        return op.formula.apply(wave[op.result.slot].lanesToChange(), rows, wave.exec, op.resultMask);
    LaneWords results{};
    op.formula.apply(results.data(), rows, wave.exec, op.resultMask);
    if (flushesResult)
        flush(results.data(), results.data(), wave.exec, op.resultRealBits);
    if (op.flagFormula) {
        LaneWords flags{};
        op.flagFormula.apply(flags.data(), {rows[0], rows[1], rows[2], results.data()}, wave.exec, 1);
        wave.write(op.flag, flags.data());
    }
    wave.write(op.result, results.data());
}

/// The commonest case by far, so it has the shortest way.
void computePlain(Wave& wave, const Op& op) {
    Register& a = wave[op.sources[0].slot];
    Register& b = wave[op.sources[1].slot];
    Register& c = wave[op.sources[2].slot];
    Register& d = wave[op.sources[3].slot];
    if (a.isUniform() && b.isUniform() && c.isUniform() && d.isUniform())
        return wave.write(op.result, op.formula.scalar(a.in(0), b.in(0), c.in(0), d.in(0)) & op.resultMask);
    const Rows rows{a.lanes(), b.lanes(), c.lanes(), d.lanes()};
    op.formula.apply(wave[op.result.slot].lanesToChange(), rows, wave.exec, op.resultMask);
}

/// A scalar instruction runs whatever exec is, and its mode may flush.
void computeScalarInMode(Wave& wave, const Op& op, Word mode) {
    std::array<Word, 4> words;
    for (const auto [word, source, bits] : llvm::zip(words, op.sources, op.sourceRealBits)) {
        word = wave.read(source, 0);
        if (flushes(mode, bits, keepsDenormalInputs))
            flush(&word, &word, 1, bits);
    }
    Word result = std::apply(op.formula.scalar, words) & op.resultMask;
    if (flushes(mode, op.resultRealBits, keepsDenormalResults))
        flush(&result, &result, 1, op.resultRealBits);
    wave.write(op.result, result);
    if (op.flagFormula)
        wave.write(op.flag, op.flagFormula.scalar(words[0], words[1], words[2], result) & 1);
}

} // namespace

void compute(Wave& wave, const Op& op) {
    const Word mode = op.hasReals ? wave[slots::mode].in(0) : keepsAllDenormals;
    if ((mode & roundingModes) != 0)
        wave.stop(Ending::Unsupported, wave.at(op), wave.exec,
                  "floats in a rounding mode other than to nearest");
    if (op.isPlain)
        computePlain(wave, op);
    else if (!llvm::all_of(op.sources, [&](Ref source) { return wave.isUniform(source); }))
        computeLanes(wave, op, mode);
    else if ((mode & keepsAllDenormals) == keepsAllDenormals)
        computeScalar(wave, op);
    else
        computeScalarInMode(wave, op, mode);
}

const Word* Wave::gather(Ref ref, LaneWords& buffer) const {
    static const Formula join = lanewise([](In x) { return x.a | x.b << 32; });
    static const Formula ownBit = lanewise([](In x) { return x.a >> x.b; });
    static const LaneWords numbers = [] {
        LaneWords all;
        std::ranges::iota(all, 0);
        return all;
    }();
    const bool hasHighHalf = ref.shape == Shape::Pair || allOfWave_ == allLanes;
    const Word* low = (*this)[ref.slot].lanes();
    const Word* high = (*this)[hasHighHalf ? ref.slot + 1 : slots::zero].lanes();
    join.apply(buffer.data(), {low, high, low, low}, allOfWave_, ~Word{0});
    if (ref.shape == Shape::Mask)
        ownBit.apply(buffer.data(), {buffer.data(), numbers.data(), low, low}, allOfWave_, 1);
    return buffer.data();
}

void Wave::write(Ref ref, Word word) {
    const auto writeDword = [&](Slot slot, Word dword) {
        if (!ref.isVector || exec == allOfWave_)
            (*this)[slot].set(dword);
        else if (exec != 0)
            fillLanes((*this)[slot].lanesToChange(), dword, exec);
    };
    if (ref.shape == Shape::Single)
        return writeDword(ref.slot, word);
    if (ref.shape == Shape::Mask)
        word = word != 0 ? exec : 0;
    writeDword(ref.slot, word & maskOfWidth(32));
    if (ref.shape == Shape::Pair || allOfWave_ == allLanes)
        writeDword(ref.slot + 1, word >> 32);
}

void Wave::write(Ref ref, const Word* words) {
    static const Formula shifted = lanewise([](In x) { return x.a >> 32; });
    static const Formula same = lanewise([](In x) { return x.a; });
    if (ref.shape == Shape::Mask)
        return write({ref.slot, allOfWave_ == allLanes ? Shape::Pair : Shape::Single},
                     lanesUnlike(words, 0, exec));
    const Rows rows{words, words, words, words};
    same.apply((*this)[ref.slot].lanesToChange(), rows, exec,
               maskOfWidth(ref.shape == Shape::Pair ? 32 : 64));
    if (ref.shape == Shape::Pair)
        shifted.apply((*this)[ref.slot + 1].lanesToChange(), rows, exec, ~Word{0});
}

} // namespace lanescope::exec::machine
