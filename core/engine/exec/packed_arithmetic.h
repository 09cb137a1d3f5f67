// The meaning of AMDGPU's instructions on the bytes, halves and bits of a dword.
#pragma once

#include "core/engine/exec/scalar.h"

namespace lanescope::exec {

/// `v_perm_b32`: each byte of the selector picks one of eight bytes, a sign or a constant.
Word permuteBytes(Word high, Word low, Word selector);
/// `v_lerp_u8`: the means of four pairs of bytes, each rounded up by a bit of `rounding`.
Word averageBytes(Word a, Word b, Word rounding);
/// Of the fields of two dwords. With `isMasked`, a field of `reference` that is 0 does not count.
Word sumOfDifferences(Word source, Word reference, int fieldBits, bool isMasked = false);
/// `v_bitop3`: bit 4a + 2b + c of the table.
Word lookUpBits(Word a, Word b, Word c, Word table);
/// Of the fields of two dwords.
std::int64_t dotProduct(Word a, bool isASigned, Word b, bool isBSigned, int fieldBits);
/// To the range of an integer of this width.
Word saturate(std::int64_t value, int bits, bool isSigned);
Word toHalfTowardZero(double real);
/// The range from 0 or -1 to 1, in 16 bits.
Word normalized(double real, bool isSigned);
/// `v_cvt_pk_u8_f32`.
Word packByte(double real, Word position, Word others);

} // namespace lanescope::exec
