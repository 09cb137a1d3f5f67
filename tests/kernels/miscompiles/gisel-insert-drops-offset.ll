; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 -O2 -global-isel %s -o - | not FileCheck --check-prefix=WRONG %s
;
; instruction-select [wrong-value]: lane 0 stores -2401053088876216593 to out[1], not 0
; Input: --seed 3 --lanes 0 --arg n=1 --arg x=0
; Found with LLVM 22.1.8 by: lanescope check --mtriple amdgcn-amd-amdhsa --mcpu gfx950 --global-isel FILE
; Cause: instruction-select

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, i32 %n, i1 %x) {
entry:
  %v33 = alloca [2 x <4 x i64>], align 16, addrspace(5)
  br label %sweep

sweep:                                            ; preds = %sweep, %entry
  %v41 = getelementptr <4 x i64>, ptr addrspace(5) %v33, i32 %n
  store <4 x i64> zeroinitializer, ptr addrspace(5) %v41, align 16
  %v42 = getelementptr <4 x i64>, ptr addrspace(5) %v33, i32 1
  %v43 = load <4 x i64>, ptr addrspace(5) %v42, align 16
  store <4 x i64> %v43, ptr addrspace(1) %out, align 16
  br i1 %x, label %sweep, label %done

done:                                             ; preds = %sweep
  ret void
}

; WRONG: s_load_dwordx4 s[0:3], s[4:5], 0x0
; WRONG: s_waitcnt lgkmcnt(0)
; WRONG: s_xor_b32 s3, s3, 1
; WRONG: s_lshl_b32 s2, s2, 2
; WRONG: s_xor_b32 s3, s3, 1
; WRONG: s_lshl_b32 s2, s2, 1
; WRONG: s_and_b32 s3, s3, 1
; WRONG: s_set_gpr_idx_on s2, gpr_idx(DST)
; WRONG: v_mov_b32_e32 v0, 0
; WRONG: v_mov_b32_e32 v1, 0
; WRONG: v_mov_b32_e32 v0, 0
; WRONG: v_mov_b32_e32 v1, 0
; WRONG: v_mov_b32_e32 v0, 0
; WRONG: v_mov_b32_e32 v1, 0
; WRONG: v_mov_b32_e32 v0, 0
; WRONG: s_cmp_lg_u32 s3, 0
; WRONG: v_mov_b32_e32 v1, 0
; WRONG: s_set_gpr_idx_off
; WRONG: s_cbranch_scc1 .LBB0_1
; WRONG: v_mov_b32_e32 v0, 0
; WRONG: global_store_dwordx4 v0, v[8:11], s[0:1]
; WRONG: global_store_dwordx4 v0, v[12:15], s[0:1] offset:16
; WRONG: s_endpgm
