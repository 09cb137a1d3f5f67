; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -O2 %s -o - | not FileCheck --check-prefix=WRONG %s
;
; amdgpu-isel [wrong-value]: lane 0 stores -0.0 to out[0], not 0.0; the first wrong value is in %16, from V_MIN_F32_e64 in bb.0: -0.0, expected 0.0
; Input: --seed 0 --lanes 0 --arg x=-0.0
; Found with LLVM 22.1.8 by: lanescope check --mtriple amdgcn-amd-amdhsa --mcpu gfx90a FILE
; Cause: amdgpu-isel; fcmp select

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x) {
entry:
  %c = fcmp olt float %x, 0.000000e+00
  %r = select i1 %c, float %x, float 0.000000e+00
  store float %r, ptr addrspace(1) %out, align 4
  ret void
}

; WRONG: s_load_dword s2, s[8:9], 0x8
; WRONG: s_load_dwordx2 s[0:1], s[8:9], 0x0
; WRONG: v_mov_b32_e32 v0, 0
; WRONG: s_waitcnt lgkmcnt(0)
; WRONG: v_max_f32_e64 v1, s2, s2
; WRONG: v_min_f32_e32 v1, 0, v1
; WRONG: global_store_dword v0, v1, s[0:1]
; WRONG: s_endpgm
