; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -O2 %s -o - | not FileCheck --check-prefix=WRONG %s
;
; amdgpu-isel [wrong-value]: lane 0 stores 31 to out[0], not 15; the first wrong value is in %16, from S_FLBIT_I32_B32 in bb.0: 31, expected 15
; Input: --seed 0 --lanes 0 --arg x=1
; Found with LLVM 22.1.8 by: lanescope check --mtriple amdgcn-amd-amdhsa --mcpu gfx90a FILE
; Cause: amdgpu-isel; ctlz icmp select

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i16 %x) {
  %zero = icmp eq i16 %x, 0
  %count = call i16 @llvm.ctlz.i16(i16 %x, i1 true)
  %r = select i1 %zero, i16 -1, i16 %count
  store i16 %r, ptr addrspace(1) %out, align 2
  ret void
}

; WRONG: s_load_dword s2, s[8:9], 0x8
; WRONG: s_load_dwordx2 s[0:1], s[8:9], 0x0
; WRONG: v_mov_b32_e32 v0, 0
; WRONG: s_waitcnt lgkmcnt(0)
; WRONG: s_and_b32 s2, s2, 0xffff
; WRONG: s_flbit_i32_b32 s2, s2
; WRONG: v_mov_b32_e32 v1, s2
; WRONG: global_store_short v0, v1, s[0:1]
; WRONG: s_endpgm
