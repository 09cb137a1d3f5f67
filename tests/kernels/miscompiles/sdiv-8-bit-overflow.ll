; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 -O0 %s -o - | not FileCheck --check-prefix=WRONG %s
;
; amdgpu-isel [wrong-value]: lane 0 stores -128 to out[0], not 128; the first wrong value is in %33, from S_SEXT_I32_I8 in bb.0: -128, expected 128
; Input: --seed 0 --lanes 0 --arg x=-128 --arg x3=-1
; Found with LLVM 22.1.8 by: lanescope check --mtriple amdgcn-amd-amdhsa --mcpu gfx950 -O0 FILE
; Cause: amdgpu-isel; sdiv sext

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, i8 %x, i8 %x3) {
entry:
  %v120 = sext i8 %x to i16
  %v125 = sext i8 %x3 to i16
  %v127 = sdiv i16 %v120, %v125
  store i16 %v127, ptr addrspace(1) %out, align 2
  ret void
}

; WRONG: s_load_dwordx2 s[0:1], s[4:5], 0x0
; WRONG: v_mov_b32_e32 v0, 0
; WRONG: s_load_dword s2, s[4:5], 0x8
; WRONG: s_waitcnt lgkmcnt(0)
; WRONG: s_sext_i32_i16 s3, s2
; WRONG: s_mov_b32 s4, 8
; WRONG: s_ashr_i32 s3, s3, s4
; WRONG: v_cvt_f32_i32_e64 v3, s3
; WRONG: v_rcp_f32_e64 v1, v3
; WRONG: s_sext_i32_i8 s2, s2
; WRONG: v_cvt_f32_i32_e64 v2, s2
; WRONG: v_mul_f32_e64 v1, v2, v1
; WRONG: v_trunc_f32_e64 v1, v1
; WRONG: v_fma_f32 v2, -v1, v3, v2
; WRONG: v_cmp_ge_f32_e64 s[4:5], |v2|, |v3|
; WRONG: s_xor_b32 s2, s2, s3
; WRONG: s_mov_b32 s3, 30
; WRONG: s_ashr_i32 s2, s2, s3
; WRONG: s_mov_b32 s3, 1
; WRONG: s_or_b32 s2, s2, s3
; WRONG: s_mov_b32 s3, 0
; WRONG: s_and_b64 s[4:5], s[4:5], exec
; WRONG: s_cselect_b32 s2, s2, s3
; WRONG: v_cvt_i32_f32_e64 v1, v1
; WRONG: v_add_u32_e64 v1, v1, s2
; WRONG: v_bfe_i32 v1, v1, 0, 8
; WRONG: global_store_short v0, v1, s[0:1]
; WRONG: s_endpgm
