// Interval arithmetic, for a reference whose floats may be rounded in more than one way. An interval holds
// only finite values; a result that may or may not be finite is open.
#include "core/engine/exec/ir/wave.h"

#include <numbers>

namespace lanescope::exec::ir {
namespace {

double leastNormalWith(int fractionBits) {
    switch (fractionBits) {
    case 10: return 0x1p-14;
    case 52: return 0x1p-1022;
    default: return 0x1p-126;
    }
}

/// A value's two ends in each lane.
struct Ends {
    Ends(const LaneValue& value) : low(value.words), high(value.words), lanes(value.taint.bounded) {
        if (lanes == 0)
            return;
        copyLanes(own.data(), value.words, allLanes);
        copyLanes(own.data(), value.highs, lanes);
        high = own.data();
    }
    Ends(const Ends&) = delete;

    bool holdsZero(int lane, int bits) const {
        return hasLane(lanes, lane) && rankOf(low[lane], bits) <= 0 && rankOf(high[lane], bits) >= -1;
    }

    const Word* low;
    const Word* high;
    LaneMask lanes;
    LaneWords own{};
};

/// Halves are computed as doubles, so only widening and narrowing see 16 bits, and those need no more than
/// the order.
Scalar realOfWidth(int bits) {
    return {Scalar::Kind::Ieee, static_cast<std::uint8_t>(bits)};
}

class Bounder {
public:
    Bounder(Wave& wave, const Op& op)
        : wave_(wave), op_(op), a_(wave.value(op.a)), b_(wave.value(op.b)), c_(wave.value(op.c)),
          result_(wave.value(op.result)), type_(realOfWidth(op.resultBits)),
          given_((wave.taint(op.a) | wave.taint(op.b) | wave.taint(op.c)) & wave.exec),
          tolerance_(op.tolerance), relaxations_(Relaxations(tolerance_.relaxations) & wave.rules().bounded) {
    }

    void run() {
        const LaneMask lanes = (relaxations_.any() ? wave_.exec : given_.bounded) & ~given_.indefinite();
        if (lanes == 0)
            return;
        findEnds(lanes);
        Taint taint;
        forLanes(lanes, [&](int lane) {
            const bool isDecided =
                (!hasLane(given_.bounded, lane) || carry(lane)) && widen(lane) &&
                (low_[lane] == high_[lane] || (isFinite(low_[lane]) && isFinite(high_[lane])));
            taint.open |= LaneMask{!isDecided} << lane;
            taint.bounded |= LaneMask{isDecided && low_[lane] != high_[lane]} << lane;
        });
        copyLanes(result_.words, low_.data(), lanes);
        copyLanes(result_.highs, high_.data(), lanes);
        result_.taint.assign(taint, lanes);
    }

private:
    bool isFinite(Word word) const { return magnitudeOf(word, type_.bits) < infinityOf(type_); }
    double largest(const Ends& ends, int lane) const {
        const Scalar type = realOfWidth(op_.bits);
        return std::max(std::abs(toDouble(ends.low[lane], type)), std::abs(toDouble(ends.high[lane], type)));
    }

    void findEnds(LaneMask lanes) {
        copyLanes(low_.data(), result_.words, allLanes);
        high_ = low_;
        LaneWords corner{};
        const std::array operands{&a_, &b_, &c_};
        for (unsigned choice = 1; choice < 8; ++choice) {
            std::array<const Word*, 3> words{};
            bool isNew = true;
            for (const auto [index, ends] : llvm::enumerate(operands)) {
                const bool takesHigh = (choice >> index & 1) != 0;
                words[index] = takesHigh ? ends->high : ends->low;
                isNew &= !takesHigh || (ends->lanes & lanes) != 0;
            }
            if (!isNew)
                continue;
            op_.run.formula(corner.data(), words[0], words[1], words[2], lanes, op_.bits, op_.resultBits);
            forLanes(lanes, [&](int lane) {
                const auto order = [&](Word word) { return rankOf(word, type_.bits); };
                low_[lane] = std::ranges::min(low_[lane], corner[lane], {}, order);
                high_[lane] = std::ranges::max(high_[lane], corner[lane], {}, order);
            });
        }
    }

    bool overlap(int lane) const {
        const Scalar type = realOfWidth(op_.bits);
        return toDouble(a_.low[lane], type) < toDouble(b_.high[lane], type) &&
               toDouble(b_.low[lane], type) < toDouble(a_.high[lane], type);
    }

    double widthOfOperand(int lane) const {
        const Scalar type = realOfWidth(op_.bits);
        return toDouble(a_.high[lane], type) - toDouble(a_.low[lane], type);
    }

    /// `and` may keep all but the sign or only the sign, and `or` and `xor` may change only the sign.
    bool touchesOnlySign(int lane) const {
        const Word other = hasLane(a_.lanes, lane) ? b_.low[lane] : a_.low[lane];
        const Word magnitude = magnitudeOf(other, op_.bits);
        return !hasLane(a_.lanes & b_.lanes, lane) &&
               (magnitude == 0 || magnitude == magnitudeOf(~Word{0}, op_.bits));
    }

    /// Whether the ends at the corners are the ends of all results. May amend them.
    bool carry(int lane) {
        const bool holdsZero = a_.holdsZero(lane, op_.bits) || b_.holdsZero(lane, op_.bits);
        switch (op_.bounding) {
        case Bounding::BesideZero: return !holdsZero;
        case Bounding::Divisor: return !b_.holdsZero(lane, op_.bits);
        case Bounding::Stepwise: return low_[lane] == high_[lane];
        case Bounding::Exponent: return low_[lane] == high_[lane] && !holdsZero;
        case Bounding::Comparison: return low_[lane] == high_[lane] && !overlap(lane);
        case Bounding::IntegerComparison:
            return low_[lane] == high_[lane] && !holdsZero &&
                   (std::max(a_.low[lane], a_.high[lane]) < std::min(b_.low[lane], b_.high[lane]) ||
                    std::max(b_.low[lane], b_.high[lane]) < std::min(a_.low[lane], a_.high[lane]));
        case Bounding::SignBit: return !holdsZero && touchesOnlySign(lane);
        case Bounding::Magnitude: low_[lane] = holdsZero ? 0 : low_[lane]; return true;
        case Bounding::Sawtooth:
            return !holdsZero && !hasLane(b_.lanes, lane) && low_[lane] == result_.words[lane] &&
                   low_[lane] != high_[lane] && widthOfOperand(lane) < std::min(1.0, largest(a_, lane) / 4);
        case Bounding::Periodic: addSlack(lane, 2 * std::numbers::pi * widthOfOperand(lane)); return true;
        default: return true;
        }
    }

    void addSlack(int lane, double slack) {
        if (slack == 0)
            return;
        low_[lane] = fromDouble(toDouble(low_[lane], type_) - slack, type_);
        high_[lane] = fromDouble(toDouble(high_[lane], type_) + slack, type_);
    }

    /// Reassociated operands may overflow or vanish where these did not.
    bool hasExtremeOperand(int lane, double leastNormal) const {
        const double least = std::sqrt(leastNormal);
        return llvm::any_of(std::array{&a_, &b_, &c_}, [&](const Ends* ends) {
            const double size = largest(*ends, lane);
            const bool isModerate = size > least && size < 1 / least;
            return size != 0 && !isModerate;
        });
    }

    /// Adds the operation's own tolerance. Gives false if the result could be anything.
    bool widen(int lane) {
        if (relaxations_.none())
            return true;
        const double leastNormal = leastNormalWith(tolerance_.fractionBits);
        const bool approximates = relaxations_[Division] || relaxations_[Approximation];
        if ((relaxations_[Reassociation] || (approximates && tolerance_.mayFlush)) &&
            hasExtremeOperand(lane, relaxations_[Reassociation] ? leastNormal : leastNormal * leastNormal))
            return false;
        const double a = largest(a_, lane);
        const double b = largest(b_, lane);
        if (!isFinite(low_[lane]) || !isFinite(high_[lane])) {
            const bool overflows = std::isfinite(a) && std::isfinite(b) && a != 0 && b != 0;
            const bool signMayFlip = relaxations_[SignOfZero] && (a == 0 || b == 0);
            return (!overflows || isNan(low_[lane], type_)) && !signMayFlip;
        }
        double size = std::max(std::abs(toDouble(low_[lane], type_)), std::abs(toDouble(high_[lane], type_)));
        // A half is computed as a double, and overflows only when it is narrowed, which a fused operation is
        // not.
        if (constexpr double greatestHalf = 65504;
            tolerance_.fractionBits == fractionBits(halfType) && size > greatestHalf)
            return false;
        if (tolerance_.error == Tolerance::Error::OfSum)
            size = std::max({size, a, b});
        if (tolerance_.error == Tolerance::Error::OfProductAndSum)
            size = std::max({size, a * b, relaxations_[Reassociation] ? largest(c_, lane) : 0});
        if (tolerance_.error == Tolerance::Error::Absolute && size != 0)
            size = std::max({size, 1.0, op_.bounding == Bounding::Periodic ? a : 0});
        const double ulps =
            std::max({approximates ? tolerance_.ulps + 0.5 : 0, relaxations_[Contraction] ? 1.0 : 0,
                      relaxations_[Reassociation] ? 4.0 : 0});
        // An exact 0 keeps its sign, but one that a product or a quotient has shrunk to need not be 0.
        const bool hasVanished = size == 0 && a != 0 && b != 0 && std::isfinite(a) && std::isfinite(b);
        if (size != 0 || hasVanished)
            addSlack(lane, std::ldexp(ulps * std::max(size, leastNormal), -tolerance_.fractionBits) +
                               (approximates && tolerance_.mayFlush && size < leastNormal ? leastNormal : 0));
        if (relaxations_[SignOfZero] && magnitudeOf(low_[lane], type_.bits) == 0)
            low_[lane] = signBit(type_.bits);
        if (relaxations_[SignOfZero] && magnitudeOf(high_[lane], type_.bits) == 0)
            high_[lane] = 0;
        return true;
    }

    Wave& wave_;
    const Op& op_;
    const Ends a_;
    const Ends b_;
    const Ends c_;
    const LaneValue result_;
    const Scalar type_;
    const Taint given_;
    const Tolerance tolerance_;
    const Relaxations relaxations_;
    LaneWords low_{};
    LaneWords high_{};
};

} // namespace

void bound(Wave& wave, const Op& op) {
    const LaneMask bounded = wave.taint(op.a).bounded | wave.taint(op.b).bounded | wave.taint(op.c).bounded;
    if ((bounded & wave.exec) != 0 || op.tolerance.relaxations != 0)
        Bounder(wave, op).run();
}

} // namespace lanescope::exec::ir
