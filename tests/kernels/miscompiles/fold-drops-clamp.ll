; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx803 -O2 -global-isel %s -o - | not FileCheck --check-prefix=WRONG %s
;
; si-fold-operands [wrong-value]: lane 0 stores -524283 to out[0], not 0; the first wrong value is in %29, from V_SUB_CO_U32_e32 in bb.1: -524283, expected 0
; Input: --seed 0 --lanes 0
; Found with LLVM 22.1.8 by: lanescope check --mtriple amdgcn-amd-amdhsa --mcpu gfx803 --global-isel FILE
; Cause: si-fold-operands; usub.sat

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) %from) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %0 = getelementptr i32, ptr addrspace(1) %from, i32 %lane
  %1 = load i32, ptr addrspace(1) %0, align 4
  %v16 = call i32 @llvm.usub.sat.i32(i32 %1, i32 524287)
  store i32 %v16, ptr addrspace(1) %out, align 4
  ret void
}

; WRONG: s_load_dwordx4 s[0:3], s[8:9], 0x0
; WRONG: v_lshlrev_b32_e32 v2, 2, v0
; WRONG: s_add_i32 s12, s12, s17
; WRONG: s_mov_b32 flat_scratch_lo, s13
; WRONG: s_lshr_b32 flat_scratch_hi, s12, 8
; WRONG: s_waitcnt lgkmcnt(0)
; WRONG: v_mov_b32_e32 v0, s2
; WRONG: v_mov_b32_e32 v1, s3
; WRONG: v_add_u32_e32 v0, vcc, v0, v2
; WRONG: v_addc_u32_e32 v1, vcc, 0, v1, vcc
; WRONG: flat_load_dword v0, v[0:1]
; WRONG: s_waitcnt vmcnt(0)
; WRONG: v_subrev_u32_e32 v2, vcc, 0x7ffff, v0
; WRONG: v_mov_b32_e32 v0, s0
; WRONG: v_mov_b32_e32 v1, s1
; WRONG: flat_store_dword v[0:1], v2
; WRONG: s_endpgm
