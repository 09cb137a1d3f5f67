; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -O3 %s -o - | not FileCheck --check-prefix=WRONG %s
;
; amdgpu-isel [wrong-value]: lane 0 stores -0.0 to out[0], not 0.0; the first wrong value is in %18, from V_SUB_F32_e64 in bb.0: -0.0, expected 0.0
; Input: --seed 8 --lanes 0 --arg x=0 --arg x1=0
; Found with LLVM 22.1.8 by: lanescope check --mtriple amdgcn-amd-amdhsa --mcpu gfx900 -O3 FILE
; Cause: amdgpu-isel; fsub

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, float %x, float %x1) {
entry:
  %v110 = fsub float 0.000000e+00, %x1
  %v117 = fsub float %v110, %x
  store float %v117, ptr addrspace(1) %out, align 4
  ret void
}

; WRONG: s_load_dwordx4 s[0:3], s[8:9], 0x0
; WRONG: v_mov_b32_e32 v0, 0
; WRONG: s_waitcnt lgkmcnt(0)
; WRONG: v_mov_b32_e32 v1, s2
; WRONG: v_sub_f32_e64 v1, -s3, v1
; WRONG: global_store_dword v0, v1, s[0:1]
; WRONG: s_endpgm
