; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1150 -O2 %s -o - | not FileCheck --check-prefix=WRONG %s
;
; amdgpu-isel [wrong-value]: lane 0 stores 1 to out[0], not -1; the first wrong value is in %16, from S_ABS_I32 in bb.0: 1, expected -1
; Input: --seed 0 --lanes 0 --arg x=0,0
; Found with LLVM 22.1.8 by: lanescope check --mtriple amdgcn-amd-amdhsa --mcpu gfx1150 FILE
; Cause: amdgpu-isel; icmp select sub

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, <2 x i32> %x) {
entry:
  %v52 = icmp ugt <2 x i32> splat (i32 -1), %x
  %v53 = sub <2 x i32> splat (i32 -1), %x
  %v54 = sub <2 x i32> %x, splat (i32 -1)
  %v55 = select <2 x i1> %v52, <2 x i32> %v53, <2 x i32> %v54
  store <2 x i32> %v55, ptr addrspace(1) %out, align 8
  ret void
}

; WRONG: s_load_b128 s[0:3], s[4:5], 0x0
; WRONG: s_waitcnt lgkmcnt(0)
; WRONG: s_not_b32 s2, s2
; WRONG: s_not_b32 s3, s3
; WRONG: s_abs_i32 s2, s2
; WRONG: s_abs_i32 s3, s3
; WRONG: s_delay_alu instid0(SALU_CYCLE_1)
; WRONG: v_dual_mov_b32 v2, 0 :: v_dual_mov_b32 v1, s3
; WRONG: v_mov_b32_e32 v0, s2
; WRONG: global_store_b64 v2, v[0:1], s[0:1]
; WRONG: s_endpgm
