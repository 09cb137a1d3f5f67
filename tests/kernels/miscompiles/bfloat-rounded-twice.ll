; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -O2 %s -o - | not FileCheck --check-prefix=WRONG %s
;
; amdgpu-isel [wrong-value]: lane 0 stores 16777216.0 to out[0], not 16908288.0
; Input: --seed 0 --lanes 0 --arg x=16842753
; Found with LLVM 22.1.8 by: lanescope check --mtriple amdgcn-amd-amdhsa --mcpu gfx90a FILE
; Cause: amdgpu-isel; sitofp

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %x) {
entry:
  %r = sitofp i32 %x to bfloat
  store bfloat %r, ptr addrspace(1) %out, align 2
  ret void
}

; WRONG: s_load_dword s0, s[8:9], 0x8
; WRONG: v_mov_b32_e32 v1, 0
; WRONG: s_waitcnt lgkmcnt(0)
; WRONG: v_cvt_f32_i32_e32 v0, s0
; WRONG: s_load_dwordx2 s[0:1], s[8:9], 0x0
; WRONG: v_bfe_u32 v3, v0, 16, 1
; WRONG: v_add_u32_e32 v3, v3, v0
; WRONG: v_or_b32_e32 v2, 0x400000, v0
; WRONG: v_add_u32_e32 v3, 0x7fff, v3
; WRONG: v_cmp_u_f32_e32 vcc, v0, v0
; WRONG: v_cndmask_b32_e32 v0, v3, v2, vcc
; WRONG: s_waitcnt lgkmcnt(0)
; WRONG: global_store_short_d16_hi v1, v0, s[0:1]
; WRONG: s_endpgm
