; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -O2 -global-isel %s -o - | not FileCheck --check-prefix=WRONG %s
;
; regbankselect [wrong-value]: lane 0 stores 17179869188 to out[0], not 4; the first wrong value is in %30, from G_MERGE_VALUES in bb.1: 17179869188, expected 4
; Input: --seed 0 --lanes 0
; Found with LLVM 22.1.8 by: lanescope check --mtriple amdgcn-amd-amdhsa --mcpu gfx1100 --global-isel FILE
; Cause: regbankselect; ashr shl

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) noalias %in) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i64, ptr addrspace(1) %in, i32 %lane
  %to = getelementptr i64, ptr addrspace(1) %out, i32 %lane
  %x = load i64, ptr addrspace(1) %from, align 8
  %up = shl i64 %x, 8
  %r = ashr i64 %up, 8
  store i64 %r, ptr addrspace(1) %to, align 8
  ret void
}

; WRONG: s_load_b128 s[0:3], s[4:5], 0x0
; WRONG: v_and_b32_e32 v0, 0x3ff, v0
; WRONG: s_delay_alu instid0(VALU_DEP_1)
; WRONG: v_lshlrev_b32_e32 v2, 3, v0
; WRONG: s_waitcnt lgkmcnt(0)
; WRONG: global_load_b64 v[0:1], v2, s[2:3]
; WRONG: s_waitcnt vmcnt(0)
; WRONG: v_bfe_i32 v1, v0, 0, 24
; WRONG: global_store_b64 v2, v[0:1], s[0:1]
; WRONG: s_endpgm
