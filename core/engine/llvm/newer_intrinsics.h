// Names for the intrinsics that older releases lack, with numbers that no call has. A qualified name is
// looked for behind a using-directive only if its namespace lacks it, so the release's own come first.
#pragma once

#include <llvm/IR/Intrinsics.h>
#include <llvm/IR/IntrinsicsAMDGPU.h>

namespace llvm::Intrinsic {
namespace absent {
// NOLINTNEXTLINE(performance-enum-size): they stand for IDs
enum : ID {
    before_first = num_intrinsics,
    amdgcn_add_max_i32,
    amdgcn_add_max_u32,
    amdgcn_add_min_i32,
    amdgcn_add_min_u32,
    amdgcn_ashr_pk_i8_i32,
    amdgcn_ashr_pk_u8_i32,
    amdgcn_bitop3,
    amdgcn_cvt_off_f32_i4,
    amdgcn_dead,
    amdgcn_ds_bpermute_fi_b32,
    amdgcn_fdot2c_f32_bf16,
    amdgcn_flat_prefetch,
    amdgcn_global_prefetch,
    amdgcn_permlane16_swap,
    amdgcn_permlane32_swap,
    amdgcn_pk_add_max_i16,
    amdgcn_pk_add_max_u16,
    amdgcn_pk_add_min_i16,
    amdgcn_pk_add_min_u16,
    amdgcn_prng_b32,
    amdgcn_s_buffer_prefetch_data,
    amdgcn_s_prefetch_data,
    amdgcn_sat_pk4_i4_i8,
    amdgcn_sat_pk4_u4_u8,
    amdgcn_tanh,
    amdgcn_wave_reduce_add,
    amdgcn_wave_reduce_and,
    amdgcn_wave_reduce_fadd,
    amdgcn_wave_reduce_fmax,
    amdgcn_wave_reduce_fmin,
    amdgcn_wave_reduce_fsub,
    amdgcn_wave_reduce_max,
    amdgcn_wave_reduce_min,
    amdgcn_wave_reduce_or,
    amdgcn_wave_reduce_sub,
    amdgcn_wave_reduce_xor,
    amdgcn_wave_shuffle,
    atan2,
    fake_use,
    maximumnum,
    minimumnum,
    modf,
    sincos,
};
} // namespace absent
using namespace absent;
} // namespace llvm::Intrinsic
