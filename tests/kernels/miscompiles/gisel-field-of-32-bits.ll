; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -O2 -global-isel %s -o - | not FileCheck --check-prefix=WRONG %s
;
; instruction-select [wrong-value]: lane 4 stores 0 to out[17], not 256; the first wrong value is in %52, from COPY in bb.1: 16777216, expected 1
; Input: --seed 4 --lanes 0-4
; Found with LLVM 22.1.8 by: lanescope check --mtriple amdgcn-amd-amdhsa --mcpu gfx900 --global-isel FILE
; Cause: instruction-select; lshr shl

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %row = getelementptr [32 x i8], ptr addrspace(1) %out, i32 %lane
  %v6 = getelementptr i64, ptr addrspace(1) %in, i32 %lane
  %v7 = load <2 x i64>, ptr addrspace(1) %v6, align 8
  %v8 = shl <2 x i64> %v7, splat (i64 16)
  %v9 = lshr <2 x i64> %v8, splat (i64 32)
  store <2 x i64> %v9, ptr addrspace(1) %row, align 16
  ret void
}

; WRONG: s_load_dwordx4 s[0:3], s[8:9], 0x0
; WRONG: v_lshlrev_b32_e32 v1, 3, v0
; WRONG: v_lshlrev_b32_e32 v8, 5, v0
; WRONG: v_mov_b32_e32 v5, 0
; WRONG: v_mov_b32_e32 v7, v5
; WRONG: s_waitcnt lgkmcnt(0)
; WRONG: global_load_dwordx4 v[1:4], v1, s[2:3]
; WRONG: s_waitcnt vmcnt(0)
; WRONG: v_lshrrev_b64 v[0:1], 16, v[1:2]
; WRONG: v_lshrrev_b64 v[1:2], 16, v[3:4]
; WRONG: v_bfe_u32 v4, v0, 0, 32
; WRONG: v_bfe_u32 v6, v1, 0, 32
; WRONG: global_store_dwordx4 v8, v[4:7], s[0:1]
; WRONG: s_endpgm
