; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -O3 %s -o - | not FileCheck --check-prefix=WRONG %s
;
; dead-mi-elimination [wrong-value]: lane 0 stores 1.7333984 to out[0], not 1.0; the first wrong value is in %52, from REG_SEQUENCE in bb.0: -16657, expected 15360
; Input: --seed 3 --lanes 0 --arg n=1 --arg x=0 --arg x1=0
; Found with LLVM 22.1.8 by: lanescope check --mtriple amdgcn-amd-amdhsa --mcpu gfx1100 -O3 FILE
; Cause: dead-mi-elimination; copysign uitofp

target triple = "amdgcn-amd-amdhsa"

@edges.i16 = internal addrspace(4) constant [40 x i16] [i16 1, i16 -2, i16 255, i16 128, i16 -256, i16 0, i16 1, i16 2, i16 -128, i16 32767, i16 256, i16 -32768, i16 32767, i16 0, i16 128, i16 -256, i16 127, i16 -32768, i16 -1, i16 0, i16 1, i16 256, i16 -32768, i16 255, i16 1, i16 -32768, i16 -1, i16 127, i16 -32768, i16 -128, i16 32767, i16 -32768, i16 1, i16 -2, i16 255, i16 128, i16 -256, i16 0, i16 1, i16 2], align 8

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, i32 %n, i1 %x, i32 %x1) {
entry:
  br label %sweep

sweep:                                            ; preds = %sweep, %entry
  %round = phi i32 [ 0, %entry ], [ %x1, %sweep ]
  %row = getelementptr [32 x i8], ptr addrspace(1) %out, i32 %round
  %v4 = uitofp i32 %n to half
  %v7 = getelementptr i16, ptr addrspace(4) @edges.i16, i32 %round
  %v8 = load i16, ptr addrspace(4) %v7, align 2
  %v10 = bitcast i16 %v8 to half
  %v11 = call half @llvm.copysign.f16(half %v4, half %v10)
  store half %v11, ptr addrspace(1) %row, align 2
  br i1 %x, label %sweep, label %done

done:                                             ; preds = %sweep
  ret void
}

; WRONG: s_clause 0x1
; WRONG: s_load_b128 s[0:3], s[4:5], 0x8
; WRONG: s_load_b64 s[4:5], s[4:5], 0x0
; WRONG: v_mov_b32_e32 v0, 0
; WRONG: s_mov_b32 s6, 0
; WRONG: s_waitcnt lgkmcnt(0)
; WRONG: s_bitcmp1_b32 s1, 0
; WRONG: s_cselect_b32 s0, -1, 0
; WRONG: s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(SALU_CYCLE_1)
; WRONG: s_xor_b32 s0, s0, -1
; WRONG: v_cndmask_b32_e64 v1, 0, 1, s0
; WRONG: s_delay_alu instid0(VALU_DEP_1)
; WRONG: v_cmp_ne_u32_e64 s0, 1, v1
; WRONG: s_ashr_i32 s7, s6, 31
; WRONG: s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(SALU_CYCLE_1)
; WRONG: s_lshl_b64 s[8:9], s[6:7], 5
; WRONG: s_add_u32 s8, s4, s8
; WRONG: s_addc_u32 s9, s5, s9
; WRONG: s_getpc_b64 s[10:11]
; WRONG: s_add_u32 s10, s10, edges.i16@rel32@lo+4
; WRONG: s_addc_u32 s11, s11, edges.i16@rel32@hi+12
; WRONG: s_lshl_b64 s[6:7], s[6:7], 1
; WRONG: s_delay_alu instid0(SALU_CYCLE_1)
; WRONG: s_add_u32 s6, s10, s6
; WRONG: s_addc_u32 s7, s11, s7
; WRONG: s_and_b32 vcc_lo, exec_lo, s0
; WRONG: global_load_d16_b16 v1, v0, s[6:7]
; WRONG: s_mov_b32 s6, s2
; WRONG: s_waitcnt vmcnt(0)
; WRONG: v_bfi_b32 v1, 0x7fff, v0, v1
; WRONG: global_store_b16 v0, v1, s[8:9]
; WRONG: s_cbranch_vccnz .LBB0_1
; WRONG: s_endpgm
