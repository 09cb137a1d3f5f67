; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -passes=instcombine -S %s -o - | not FileCheck --check-prefix=WRONG %s
;
; instcombine [wrong-value]: lane 0 stores inf to out[0], not -inf; the first wrong value is that of %r in entry: inf, expected -inf
; Input: --seed 0 --lanes 0 --arg x=nan
; Found with LLVM 22.1.8 by: lanescope check --mtriple amdgcn-amd-amdhsa --mcpu gfx90a --passes instcombine FILE
; Cause: instcombine; amdgcn.fmed3

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x) {
entry:
  %r = call float @llvm.amdgcn.fmed3.f32(float %x, float 0xFFF0000000000000, float 0x7FF0000000000000)
  store float %r, ptr addrspace(1) %out, align 4
  ret void
}

; WRONG: %r = call float @llvm.minnum.f32(float %x, float 0x7FF0000000000000)
; WRONG: store float %r, ptr addrspace(1) %out, align 4
; WRONG: ret void
