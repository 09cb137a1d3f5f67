; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -O2 %s -o - | not FileCheck --check-prefix=WRONG %s
;
; amdgpu-isel [wrong-value]: lane 0 stores 0.0 to out[0], not -0.0; the first wrong value is in %11, from V_MOV_B32_e32 in bb.0: 0
; Input: --seed 0 --lanes 0 --arg x=0 --arg y=-1.0
; Found with LLVM 22.1.8 by: lanescope check --mtriple amdgcn-amd-amdhsa --mcpu gfx90a FILE
; Cause: amdgpu-isel; fmul fptrunc

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x, float %y) {
entry:
  %m = fmul float %x, %y
  %r = fptrunc float %m to half
  store half %r, ptr addrspace(1) %out, align 2
  ret void
}

; WRONG: s_load_dwordx4 s[0:3], s[8:9], 0x0
; WRONG: v_mov_b32_e32 v0, 0
; WRONG: s_waitcnt lgkmcnt(0)
; WRONG: v_mov_b32_e32 v1, s3
; WRONG: v_fma_mixlo_f16 v1, s2, v1, 0
; WRONG: global_store_short v0, v1, s[0:1]
; WRONG: s_endpgm
