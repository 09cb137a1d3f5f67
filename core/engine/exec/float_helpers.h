// The meaning of the instructions that help with division, argument reduction and cube maps.
#pragma once

#include "core/engine/exec/scalar.h"

namespace lanescope::exec {

struct ScaledOperand {
    double value;
    bool quotientIsScaled;
};
/// `v_div_scale`: the numerator or the denominator, moved to where a division loses no bits.
ScaledOperand scaleForDivision(double numerator, double denominator, bool wantsNumerator, Scalar type);
/// `v_div_fmas`: a fused multiply-add that undoes that scaling before it rounds.
Word finishDivision(double a, double b, double c, bool quotientIsScaled, Scalar type);
/// `v_div_fixup`: the quotient, or what a special operand calls for.
double fixUpDivision(double quotient, double denominator, double numerator);

/// `v_trig_preop_f64`: 53 bits of 2/π, from where they matter for this argument.
double segmentOfTwoOverPi(double argument, Word segment);

struct CubePoint {
    double face;
    double s;
    double t;
    double majorAxis; ///< Times two.
};
CubePoint projectOnCube(double x, double y, double z);

} // namespace lanescope::exec
