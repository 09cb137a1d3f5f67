; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1201 -O0 -global-isel %s -o - | not FileCheck --check-prefix=WRONG %s
;
; phi-node-elimination [wrong-value]: lane 2 stores -1.1885959257070704e+148 to out[0], not 0.0
; Input: --seed 0 --lanes 2 --arg x=1
; Found with LLVM 22.1.8 by: lanescope check --mtriple amdgcn-amd-amdhsa --mcpu gfx1201 -O0 --global-isel FILE
; Cause: phi-node-elimination; icmp phi select

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, i32 %x, ptr addrspace(1) %from) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %0 = getelementptr i32, ptr addrspace(1) %from, i32 %lane
  %1 = load i32, ptr addrspace(1) %0, align 4
  br label %b5

b5:                                               ; preds = %b5, %entry
  %v56 = phi <2 x double> [ zeroinitializer, %entry ], [ %v54, %b5 ]
  %v57 = icmp ult i32 %x, 2
  %v54 = select i1 false, <2 x double> %v56, <2 x double> %v56
  %v76 = icmp ult i32 %x, %1
  br i1 %v76, label %b5, label %b8

b8:                                               ; preds = %b5
  %v77 = zext i1 %v57 to i32
  store i32 %v77, ptr addrspace(1) %out, align 4
  store <2 x double> %v54, ptr addrspace(1) %out, align 16
  ret void
}

; WRONG: s_load_b64 s[0:1], s[4:5], 0x0
; WRONG: s_wait_kmcnt 0x0
; WRONG: v_writelane_b32 v8, s0, 0
; WRONG: v_writelane_b32 v8, s1, 1
; WRONG: s_mov_b64 s[6:7], 0
; WRONG: s_mov_b64 s[0:1], s[6:7]
; WRONG: s_mov_b64 s[2:3], s[6:7]
; WRONG: s_load_b32 s6, s[4:5], 0x8
; WRONG: s_wait_kmcnt 0x0
; WRONG: v_writelane_b32 v8, s6, 2
; WRONG: s_load_b64 s[4:5], s[4:5], 0x10
; WRONG: s_mov_b32 s6, 0x3ff
; WRONG: s_wait_alu depctr_sa_sdst(0)
; WRONG: v_mov_b32_e32 v1, s6
; WRONG: v_and_b32_e64 v1, v0, v1
; WRONG: s_mov_b32 s6, 2
; WRONG: s_wait_alu depctr_sa_sdst(0)
; WRONG: v_mov_b32_e32 v0, s6
; WRONG: v_lshlrev_b32_e64 v0, v0, v1
; WRONG: s_wait_kmcnt 0x0
; WRONG: global_load_b32 v0, v0, s[4:5]
; WRONG: s_wait_loadcnt 0x0
; WRONG: scratch_store_b32 off, v0, off offset:20
; WRONG: s_mov_b32 s4, 0
; WRONG: v_writelane_b32 v8, s4, 3
; WRONG: s_or_saveexec_b32 s8, -1
; WRONG: scratch_store_b32 off, v8, off
; WRONG: s_mov_b32 exec_lo, s8
; WRONG: v_mov_b32_e32 v0, s0
; WRONG: v_mov_b32_e32 v1, s1
; WRONG: v_mov_b32_e32 v2, s2
; WRONG: v_mov_b32_e32 v3, s3
; WRONG: scratch_store_b128 off, v[0:3], off offset:4
; WRONG: s_or_saveexec_b32 s8, -1
; WRONG: scratch_load_b32 v8, off, off
; WRONG: s_mov_b32 exec_lo, s8
; WRONG: s_wait_loadcnt 0x0
; WRONG: v_readlane_b32 s4, v8, 3
; WRONG: v_readlane_b32 s1, v8, 4
; WRONG: v_readlane_b32 s2, v8, 5
; WRONG: v_readlane_b32 s0, v8, 2
; WRONG: scratch_load_b128 v[0:3], off, off offset:4
; WRONG: scratch_load_b32 v5, off, off offset:20
; WRONG: s_mov_b32 s3, 2
; WRONG: s_wait_alu depctr_sa_sdst(0)
; WRONG: s_cmp_lt_u32 s0, s3
; WRONG: s_cselect_b32 s3, 1, 0
; WRONG: s_wait_alu depctr_sa_sdst(0)
; WRONG: s_and_b32 s3, 1, s3
; WRONG: s_wait_alu depctr_sa_sdst(0)
; WRONG: v_cmp_ne_u32_e64 s3, 0, s3
; WRONG: v_mov_b32_e32 v4, s0
; WRONG: s_wait_loadcnt 0x0
; WRONG: v_cmp_ge_u32_e64 s0, v4, v5
; WRONG: s_or_b32 s0, s0, s4
; WRONG: s_and_not1_b32 s1, s1, exec_lo
; WRONG: s_and_b32 s3, exec_lo, s3
; WRONG: s_wait_alu depctr_sa_sdst(0)
; WRONG: s_or_b32 s1, s1, s3
; WRONG: s_and_not1_b32 s2, s2, exec_lo
; WRONG: s_wait_alu depctr_sa_sdst(0)
; WRONG: s_and_b32 s3, exec_lo, s1
; WRONG: s_wait_alu depctr_sa_sdst(0)
; WRONG: s_or_b32 s2, s2, s3
; WRONG: s_wait_alu depctr_sa_sdst(0)
; WRONG: v_writelane_b32 v8, s2, 6
; WRONG: v_writelane_b32 v8, s2, 5
; WRONG: v_writelane_b32 v8, s1, 4
; WRONG: s_mov_b32 s1, s0
; WRONG: s_wait_alu depctr_sa_sdst(0)
; WRONG: v_writelane_b32 v8, s1, 3
; WRONG: v_mov_b32_e32 v7, v3
; WRONG: v_mov_b32_e32 v6, v2
; WRONG: v_mov_b32_e32 v5, v1
; WRONG: v_mov_b32_e32 v4, v0
; WRONG: scratch_store_b128 off, v[4:7], off offset:4
; WRONG: scratch_store_b128 off, v[0:3], off offset:24
; WRONG: s_mov_b32 s1, s0
; WRONG: s_wait_alu depctr_sa_sdst(0)
; WRONG: v_writelane_b32 v8, s1, 7
; WRONG: s_or_saveexec_b32 s8, -1
; WRONG: scratch_store_b32 off, v8, off
; WRONG: s_mov_b32 exec_lo, s8
; WRONG: s_and_not1_b32 exec_lo, exec_lo, s0
; WRONG: s_cbranch_execnz .LBB0_1
; WRONG: s_or_saveexec_b32 s8, -1
; WRONG: scratch_load_b32 v8, off, off
; WRONG: s_mov_b32 exec_lo, s8
; WRONG: s_wait_loadcnt 0x0
; WRONG: v_readlane_b32 s0, v8, 7
; WRONG: v_readlane_b32 s1, v8, 6
; WRONG: scratch_load_b128 v[0:3], off, off offset:24
; WRONG: s_wait_loadcnt 0x0
; WRONG: scratch_store_b128 off, v[0:3], off offset:40
; WRONG: s_wait_alu depctr_va_sdst(0)
; WRONG: v_writelane_b32 v8, s1, 8
; WRONG: s_or_saveexec_b32 s8, -1
; WRONG: scratch_store_b32 off, v8, off
; WRONG: s_mov_b32 exec_lo, s8
; WRONG: s_or_b32 exec_lo, exec_lo, s0
; WRONG: s_or_saveexec_b32 s8, -1
; WRONG: scratch_load_b32 v8, off, off
; WRONG: s_mov_b32 exec_lo, s8
; WRONG: s_wait_loadcnt 0x0
; WRONG: v_readlane_b32 s0, v8, 0
; WRONG: v_readlane_b32 s1, v8, 1
; WRONG: v_readlane_b32 s2, v8, 8
; WRONG: scratch_load_b128 v[1:4], off, off offset:40
; WRONG: v_mov_b32_e32 v5, 1
; WRONG: v_mov_b32_e32 v0, 0
; WRONG: s_wait_alu depctr_va_sdst(0)
; WRONG: v_cndmask_b32_e64 v5, v0, v5, s2
; WRONG: v_mov_b32_e32 v0, 0
; WRONG: global_store_b32 v0, v5, s[0:1]
; WRONG: v_mov_b32_e32 v0, 0
; WRONG: s_wait_loadcnt 0x0
; WRONG: global_store_b128 v0, v[1:4], s[0:1]
; WRONG: s_endpgm
