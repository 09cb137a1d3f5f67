; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -O2 -global-isel %s -o - | not FileCheck --check-prefix=WRONG %s
;
; instruction-select [wrong-value]: lane 0 of wave 1 stores -1.1885959257070704e+148 to out[0], not 1.0
; Input: --seed 0 --lanes 0 --wave 1 --arg n=1
; Found with LLVM 22.1.8 by: lanescope check --mtriple amdgcn-amd-amdhsa --mcpu gfx1100 --global-isel FILE
; Cause: instruction-select

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, i32 %n) !reqd_work_group_size !0 {
entry:
  %v14 = alloca [2 x <4 x double>], align 16, addrspace(5)
  %v20 = getelementptr <4 x double>, ptr addrspace(5) %v14, i32 1
  store <4 x double> splat (double 1.000000e+00), ptr addrspace(5) %v20, align 16
  %v31 = getelementptr <4 x double>, ptr addrspace(5) %v14, i32 %n
  %v32 = load <4 x double>, ptr addrspace(5) %v31, align 16
  store <4 x double> %v32, ptr addrspace(1) %out, align 16
  ret void
}

!0 = !{i32 64, i32 1, i32 1}

; WRONG: s_clause 0x1
; WRONG: s_load_b32 s0, s[4:5], 0x8
; WRONG: s_load_b64 s[16:17], s[4:5], 0x0
; WRONG: s_mov_b64 s[8:9], 1.0
; WRONG: s_delay_alu instid0(SALU_CYCLE_1)
; WRONG: s_mov_b64 s[10:11], s[8:9]
; WRONG: s_mov_b64 s[12:13], s[8:9]
; WRONG: s_mov_b64 s[14:15], s[8:9]
; WRONG: s_waitcnt lgkmcnt(0)
; WRONG: s_lshl_b32 m0, s0, 2
; WRONG: s_movrels_b64 s[0:1], s[0:1]
; WRONG: s_movrels_b64 s[2:3], s[2:3]
; WRONG: s_movrels_b64 s[4:5], s[4:5]
; WRONG: s_movrels_b64 s[6:7], s[6:7]
; WRONG: v_dual_mov_b32 v0, s0 :: v_dual_mov_b32 v3, s3
; WRONG: v_dual_mov_b32 v8, 0 :: v_dual_mov_b32 v1, s1
; WRONG: v_mov_b32_e32 v2, s2
; WRONG: v_dual_mov_b32 v4, s4 :: v_dual_mov_b32 v7, s7
; WRONG: v_dual_mov_b32 v5, s5 :: v_dual_mov_b32 v6, s6
; WRONG: s_clause 0x1
; WRONG: global_store_b128 v8, v[0:3], s[16:17]
; WRONG: global_store_b128 v8, v[4:7], s[16:17] offset:16
; WRONG: s_endpgm
