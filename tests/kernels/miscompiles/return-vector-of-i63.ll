; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -O0 %s -o - | not FileCheck --check-prefix=WRONG %s
;
; amdgpu-isel [wrong-value]: lane 0 stores 4294967294 to out[1], not 9223372036854775806; the first wrong value is in %19, from S_LOAD_DWORDX16_IMM_ec in bb.0: -2
; Input: --seed 0 --lanes 0 --arg n=0
; Found with LLVM 22.1.8 by: lanescope check --mtriple amdgcn-amd-amdhsa --mcpu gfx900 -O0 FILE
; Cause: amdgpu-isel; call

target triple = "amdgcn-amd-amdhsa"

@edges.i64 = internal addrspace(4) constant [40 x i64] [i64 1, i64 -2, i64 255, i64 8388608, i64 -16777216, i64 4294967295, i64 1, i64 2, i64 -128, i64 32767, i64 16777216, i64 -2147483648, i64 9223372036854775807, i64 0, i64 128, i64 -256, i64 8388607, i64 2147483648, i64 -4294967296, i64 0, i64 1, i64 256, i64 -32768, i64 16777215, i64 4294967296, i64 -9223372036854775808, i64 -1, i64 127, i64 32768, i64 -8388608, i64 2147483647, i64 -9223372036854775808, i64 1, i64 -2, i64 255, i64 8388608, i64 -16777216, i64 4294967295, i64 1, i64 2], align 8

define internal <8 x i63> @k.b1(ptr addrspace(1) %in, i32 inreg %turn, i32 %mix, i1 %v1, i1 %v2, <5 x i16> %v3, i8 %v4) #0 {
entry:
  %v8 = load <8 x i64>, ptr addrspace(4) @edges.i64, align 8
  %v9 = trunc <8 x i64> %v8 to <8 x i63>
  ret <8 x i63> %v9
}

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in, i32 %n) {
entry:
  %v18 = call <8 x i63> @k.b1(ptr addrspace(1) %in, i32 inreg %n, i32 0, i1 false, i1 false, <5 x i16> zeroinitializer, i8 0)
  %v19 = zext <8 x i63> %v18 to <8 x i64>
  store <8 x i64> %v19, ptr addrspace(1) %out, align 16
  ret void
}

attributes #0 = { convergent }

; WRONG: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; WRONG: s_getpc_b64 s[4:5]
; WRONG: s_add_u32 s4, s4, edges.i64@rel32@lo+4
; WRONG: s_addc_u32 s5, s5, edges.i64@rel32@hi+12
; WRONG: s_load_dwordx16 s[12:27], s[4:5], 0x0
; WRONG: s_waitcnt lgkmcnt(0)
; WRONG: s_mov_b32 s11, s12
; WRONG: s_mov_b32 s10, s14
; WRONG: s_mov_b32 s9, s16
; WRONG: s_mov_b32 s8, s18
; WRONG: s_mov_b32 s7, s20
; WRONG: s_mov_b32 s6, s22
; WRONG: s_mov_b32 s5, s24
; WRONG: s_mov_b32 s4, s26
; WRONG: v_mov_b32_e32 v0, s11
; WRONG: v_mov_b32_e32 v1, s10
; WRONG: v_mov_b32_e32 v2, s9
; WRONG: v_mov_b32_e32 v3, s8
; WRONG: v_mov_b32_e32 v4, s7
; WRONG: v_mov_b32_e32 v5, s6
; WRONG: v_mov_b32_e32 v6, s5
; WRONG: v_mov_b32_e32 v7, s4
; WRONG: v_mov_b32_e32 v8, s4
; WRONG: v_mov_b32_e32 v9, s4
; WRONG: v_mov_b32_e32 v10, s4
; WRONG: v_mov_b32_e32 v11, s4
; WRONG: v_mov_b32_e32 v12, s4
; WRONG: v_mov_b32_e32 v13, s4
; WRONG: v_mov_b32_e32 v14, s4
; WRONG: v_mov_b32_e32 v15, s4
; WRONG: s_setpc_b64 s[30:31]
; WRONG: s_mov_b32 s32, 0x800
; WRONG: s_add_u32 flat_scratch_lo, s12, s17
; WRONG: s_addc_u32 flat_scratch_hi, s13, 0
; WRONG: s_add_u32 s0, s0, s17
; WRONG: s_addc_u32 s1, s1, 0
; WRONG: v_writelane_b32 v17, s16, 0
; WRONG: s_mov_b32 s13, s15
; WRONG: s_mov_b32 s12, s14
; WRONG: v_readlane_b32 s14, v17, 0
; WRONG: s_mov_b64 s[18:19], s[8:9]
; WRONG: s_load_dwordx2 s[8:9], s[18:19], 0x0
; WRONG: s_waitcnt lgkmcnt(0)
; WRONG: v_writelane_b32 v17, s8, 1
; WRONG: v_writelane_b32 v17, s9, 2
; WRONG: s_load_dwordx2 s[16:17], s[18:19], 0x8
; WRONG: s_load_dword s15, s[18:19], 0x10
; WRONG: s_mov_b64 s[20:21], 24
; WRONG: s_mov_b32 s8, s18
; WRONG: s_mov_b32 s9, s19
; WRONG: s_mov_b32 s19, s20
; WRONG: s_mov_b32 s18, s21
; WRONG: s_add_u32 s8, s8, s19
; WRONG: s_addc_u32 s18, s9, s18
; WRONG: s_mov_b32 s9, s18
; WRONG: s_mov_b32 s18, 32
; WRONG: s_waitcnt lgkmcnt(0)
; WRONG: s_lshr_b64 s[18:19], s[16:17], s18
; WRONG: s_mov_b32 s19, s18
; WRONG: s_mov_b32 s20, s16
; WRONG: v_mov_b32_e32 v3, s15
; WRONG: v_readfirstlane_b32 s18, v3
; WRONG: v_mov_b32_e32 v7, 0
; WRONG: s_getpc_b64 s[16:17]
; WRONG: s_add_u32 s16, s16, k.b1@rel32@lo+4
; WRONG: s_addc_u32 s17, s17, k.b1@rel32@hi+12
; WRONG: s_mov_b64 s[26:27], s[2:3]
; WRONG: s_mov_b64 s[24:25], s[0:1]
; WRONG: s_mov_b32 s15, 20
; WRONG: v_lshlrev_b32_e64 v2, s15, v2
; WRONG: s_mov_b32 s15, 10
; WRONG: v_lshlrev_b32_e64 v1, s15, v1
; WRONG: v_or3_b32 v31, v0, v1, v2
; WRONG: v_mov_b32_e32 v4, 0
; WRONG: buffer_store_dword v4, off, s[0:3], 0 offset:20
; WRONG: v_mov_b32_e32 v8, 0
; WRONG: s_mov_b64 s[0:1], s[24:25]
; WRONG: s_mov_b64 s[2:3], s[26:27]
; WRONG: v_mov_b32_e32 v0, s20
; WRONG: v_mov_b32_e32 v1, s19
; WRONG: s_mov_b32 s0, s18
; WRONG: v_mov_b32_e32 v2, v4
; WRONG: v_mov_b32_e32 v3, v4
; WRONG: v_mov_b32_e32 v5, v7
; WRONG: v_mov_b32_e32 v6, v7
; WRONG: s_swappc_b64 s[30:31], s[16:17]
; WRONG: v_readlane_b32 s4, v17, 1
; WRONG: v_readlane_b32 s5, v17, 2
; WRONG: v_mov_b32_e32 v16, v0
; WRONG: buffer_load_dword v0, off, s[0:3], 0 offset:20
; WRONG: s_nop 0
; WRONG: buffer_store_dword v16, off, s[0:3], 0 offset:16
; WRONG: v_mov_b32_e32 v16, v1
; WRONG: buffer_load_dword v1, off, s[0:3], 0 offset:16
; WRONG: s_nop 0
; WRONG: buffer_store_dword v16, off, s[0:3], 0 offset:12
; WRONG: buffer_store_dword v2, off, s[0:3], 0 offset:8
; WRONG: buffer_store_dword v4, off, s[0:3], 0 offset:4
; WRONG: v_mov_b32_e32 v2, v5
; WRONG: buffer_load_dword v5, off, s[0:3], 0 offset:12
; WRONG: v_mov_b32_e32 v4, v6
; WRONG: buffer_load_dword v6, off, s[0:3], 0 offset:8
; WRONG: s_nop 0
; WRONG: buffer_store_dword v4, off, s[0:3], 0
; WRONG: v_mov_b32_e32 v4, v7
; WRONG: buffer_load_dword v7, off, s[0:3], 0 offset:4
; WRONG: buffer_load_dword v8, off, s[0:3], 0
; WRONG: s_waitcnt vmcnt(10)
; WRONG: v_mov_b32_e32 v9, v0
; WRONG: v_mov_b32_e32 v10, v4
; WRONG: v_mov_b32_e32 v11, v0
; WRONG: s_waitcnt vmcnt(0)
; WRONG: global_store_dwordx4 v0, v[8:11], s[4:5] offset:48
; WRONG: s_nop 0
; WRONG: v_mov_b32_e32 v8, v0
; WRONG: v_mov_b32_e32 v9, v2
; WRONG: v_mov_b32_e32 v10, v0
; WRONG: global_store_dwordx4 v0, v[7:10], s[4:5] offset:32
; WRONG: s_nop 0
; WRONG: v_mov_b32_e32 v7, v0
; WRONG: v_mov_b32_e32 v8, v3
; WRONG: v_mov_b32_e32 v9, v0
; WRONG: global_store_dwordx4 v0, v[6:9], s[4:5] offset:16
; WRONG: v_mov_b32_e32 v2, v0
; WRONG: v_mov_b32_e32 v3, v5
; WRONG: v_mov_b32_e32 v4, v0
; WRONG: global_store_dwordx4 v0, v[1:4], s[4:5]
; WRONG: s_endpgm
