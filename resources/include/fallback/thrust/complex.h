// Debian has no Thrust for HIP. Its type is the standard one, which clang lets device code use.
#pragma once
#include <complex>

namespace thrust {
using std::abs;
using std::complex;
using std::conj;
using std::exp;
using std::norm;
using std::polar;
} // namespace thrust
