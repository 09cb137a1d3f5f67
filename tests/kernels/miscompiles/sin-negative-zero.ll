; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx803 -O2 %s -o - | not FileCheck --check-prefix=WRONG %s
;
; amdgpu-isel [wrong-value]: lane 0 stores 0.0 to out[0], not -0.0; the first wrong value is in %13, from S_LOAD_DWORDX2_IMM in bb.0: 0x5800000000
; Input: --seed 1 --lanes 0 --arg x=-0.2705078
; Found with LLVM 22.1.8 by: lanescope check --mtriple amdgcn-amd-amdhsa --mcpu gfx803 FILE
; Cause: amdgpu-isel; fmul sin

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x) {
entry:
  %a = fmul float %x, 0.000000e+00
  %r = call float @llvm.sin.f32(float %a)
  store float %r, ptr addrspace(1) %out, align 4
  ret void
}

; WRONG: s_load_dword s2, s[8:9], 0x8
; WRONG: s_load_dwordx2 s[0:1], s[8:9], 0x0
; WRONG: s_add_i32 s12, s12, s17
; WRONG: s_mov_b32 flat_scratch_lo, s13
; WRONG: s_lshr_b32 flat_scratch_hi, s12, 8
; WRONG: s_waitcnt lgkmcnt(0)
; WRONG: v_mul_f32_e64 v0, s2, 0
; WRONG: v_mul_f32_e32 v0, 0.15915494, v0
; WRONG: v_fract_f32_e32 v0, v0
; WRONG: v_sin_f32_e32 v2, v0
; WRONG: v_mov_b32_e32 v0, s0
; WRONG: v_mov_b32_e32 v1, s1
; WRONG: flat_store_dword v[0:1], v2
; WRONG: s_endpgm
