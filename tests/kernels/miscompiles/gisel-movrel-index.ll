; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 -O2 -global-isel %s -o - | not FileCheck --check-prefix=WRONG %s
;
; instruction-select [wrong-value]: lane 0 stores -559038737 to out[0], not 0; the first wrong value is in %38, from S_LSHL_B32 in bb.1: 6
; Input: --seed 0 --lanes 0 --arg n=3
; Found with LLVM 22.1.8 by: lanescope check --mtriple amdgcn-amd-amdhsa --mcpu gfx950 --global-isel FILE
; Cause: instruction-select

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, i32 %n) {
entry:
  %v4 = alloca [4 x <4 x i32>], align 16, addrspace(5)
  %v22 = getelementptr <4 x i32>, ptr addrspace(5) %v4, i32 3
  store <4 x i32> zeroinitializer, ptr addrspace(5) %v22, align 16
  %v28 = getelementptr <4 x i32>, ptr addrspace(5) %v4, i32 %n
  %v29 = load <4 x i32>, ptr addrspace(5) %v28, align 16
  store <4 x i32> %v29, ptr addrspace(1) %out, align 16
  ret void
}

; WRONG: s_load_dwordx2 s[6:7], s[4:5], 0x0
; WRONG: s_load_dword s0, s[4:5], 0x8
; WRONG: s_mov_b32 s12, 0
; WRONG: s_mov_b32 s13, s12
; WRONG: s_mov_b32 s14, s12
; WRONG: s_mov_b32 s15, s12
; WRONG: s_waitcnt lgkmcnt(0)
; WRONG: s_bfe_u32 s0, s0, 0x1e0000
; WRONG: s_lshl_b32 m0, s0, 1
; WRONG: v_mov_b32_e32 v4, 0
; WRONG: s_movrels_b64 s[0:1], s[0:1]
; WRONG: s_movrels_b64 s[2:3], s[2:3]
; WRONG: v_mov_b64_e32 v[0:1], s[0:1]
; WRONG: v_mov_b64_e32 v[2:3], s[2:3]
; WRONG: global_store_dwordx4 v4, v[0:3], s[6:7]
; WRONG: s_endpgm
