; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -O2 %s -o - | not FileCheck --check-prefix=WRONG %s
;
; amdgpu-isel [wrong-value]: lane 0 stores 16776962 to out[0], not -16776962; the first wrong value is in %30, from S_ABS_I32 in bb.0: 16776962, expected -16776962
; Input: --seed 0 --lanes 0 --arg x=0,0
; Found with LLVM 22.1.8 by: lanescope check --mtriple amdgcn-amd-amdhsa --mcpu gfx1100 -O2 FILE
; Cause: amdgpu-isel; fptosi icmp sub uitofp umax umin

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, <2 x i32> %x) {
entry:
  %v26 = trunc <2 x i64> splat (i64 -72057589759737601) to <2 x i32>
  %v31 = icmp slt <2 x i32> %x, <i32 16777216, i32 1>
  %v32 = uitofp <2 x i1> %v31 to <2 x float>
  %v37 = fptosi <2 x float> %v32 to <2 x i32>
  %v39 = call <2 x i32> @llvm.umax.v2i32(<2 x i32> %v26, <2 x i32> %v37)
  %v40 = call <2 x i32> @llvm.umin.v2i32(<2 x i32> %v26, <2 x i32> %v37)
  %v41 = sub <2 x i32> %v39, %v40
  store <2 x i32> %v41, ptr addrspace(1) %out, align 8
  ret void
}

; WRONG: s_load_b128 s[0:3], s[4:5], 0x0
; WRONG: v_mov_b32_e32 v4, 0
; WRONG: s_waitcnt lgkmcnt(0)
; WRONG: s_cmp_lt_i32 s3, 1
; WRONG: s_cselect_b32 s3, -1, 0
; WRONG: s_cmp_lt_i32 s2, 0x1000000
; WRONG: v_cndmask_b32_e64 v0, 0, 1, s3
; WRONG: s_cselect_b32 s2, -1, 0
; WRONG: s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(VALU_DEP_2)
; WRONG: v_cndmask_b32_e64 v1, 0, 1, s2
; WRONG: v_xor_b32_e32 v0, 0xff0000ff, v0
; WRONG: s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
; WRONG: v_xor_b32_e32 v2, 0xff0000ff, v1
; WRONG: v_sub_nc_u32_e32 v1, 0, v0
; WRONG: s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
; WRONG: v_sub_nc_u32_e32 v3, 0, v2
; WRONG: v_max_i32_e32 v1, v0, v1
; WRONG: s_delay_alu instid0(VALU_DEP_2)
; WRONG: v_max_i32_e32 v0, v2, v3
; WRONG: global_store_b64 v4, v[0:1], s[0:1]
; WRONG: s_endpgm
