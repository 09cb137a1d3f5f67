; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -O2 -stop-after=amdgpu-codegenprepare %s -o - | not FileCheck --check-prefix=WRONG %s
;
; amdgpu-codegenprepare [wrong-value]: lane 0 stores nan to out[0], not 0.99999994; the first wrong value is that of %r in entry: nan, expected 0.99999994
; Input: --seed 0 --lanes 0 --arg x=inf
; Found with LLVM 22.1.8 by: lanescope check --mtriple amdgcn-amd-amdhsa --mcpu gfx90a FILE
; Cause: amdgpu-codegenprepare; fcmp floor fsub minnum select

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x) {
entry:
  %f = call float @llvm.floor.f32(float %x)
  %s = fsub float %x, %f
  %m = call float @llvm.minnum.f32(float %s, float 0x3FEFFFFFE0000000)
  %n = fcmp uno float %x, 0.000000e+00
  %r = select i1 %n, float %x, float %m
  store float %r, ptr addrspace(1) %out, align 4
  ret void
}

; WRONG: %r = call float @llvm.amdgcn.fract.f32(float %x)
; WRONG: store float %r, ptr addrspace(1) %out, align 4
; WRONG: ret void
