; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1010 -O3 %s -o - | not FileCheck --check-prefix=WRONG %s
;
; peephole-opt [wrong-value]: lane 0 stores 0 to out[1], not 1; the first wrong value is in %13, from V_MOV_B32_e32 in bb.0: 0, expected 1
; Input: --seed 0 --lanes 0 --arg m=1
; Found with LLVM 22.1.8 by: lanescope check --mtriple amdgcn-amd-amdhsa --mcpu gfx1010 -O3 FILE
; Cause: peephole-opt; amdgcn.mul.i24 and insertelement

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, i64 %m) {
entry:
  %v67 = call i32 @llvm.amdgcn.mul.i24.i32(i32 1, i32 1)
  %v68 = and i32 %v67, 1
  %v69 = insertelement <2 x i64> zeroinitializer, i64 %m, i32 %v68
  store <2 x i64> %v69, ptr addrspace(1) %out, align 16
  ret void
}

; WRONG: s_load_dwordx4 s[0:3], s[8:9], 0x0
; WRONG: v_mul_i32_i24_e64 v0, 1, 1
; WRONG: v_mov_b32_e32 v4, 0
; WRONG: v_readfirstlane_b32 s4, v0
; WRONG: s_bitcmp0_b32 s4, 0
; WRONG: s_waitcnt lgkmcnt(0)
; WRONG: s_cselect_b32 s2, s2, 0
; WRONG: s_cselect_b32 s3, s3, 0
; WRONG: v_mov_b32_e32 v0, s2
; WRONG: v_mov_b32_e32 v1, s3
; WRONG: v_mov_b32_e32 v2, s2
; WRONG: v_mov_b32_e32 v3, s3
; WRONG: global_store_dwordx4 v4, v[0:3], s[0:1]
; WRONG: s_endpgm
