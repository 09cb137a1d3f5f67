; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -O2 -stop-after=amdgpu-codegenprepare %s -o - | not FileCheck --check-prefix=WRONG %s
;
; amdgpu-codegenprepare [wrong-value]: lane 0 stores 16777215 to out[0], not 16744448; the first wrong value is that of %15 in entry: 16777215, expected 16744448
; Input: --seed 0 --lanes 0 --arg x=-32768 --arg y=-32768
; Found with LLVM 22.1.8 by: lanescope check --mtriple amdgcn-amd-amdhsa --mcpu gfx90a FILE
; Cause: amdgpu-codegenprepare; and or urem

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %x, i32 %y) {
entry:
  %a = and i32 %x, 16777215
  %b = and i32 %y, 16777215
  %c = or i32 %b, 1
  %r = urem i32 %a, %c
  store i32 %r, ptr addrspace(1) %out, align 4
  ret void
}

; WRONG: %a = and i32 %x, 16777215
; WRONG: %b = and i32 %y, 16777215
; WRONG: %c = or i32 %b, 1
; WRONG: %0 = uitofp i32 %a to float
; WRONG: %1 = uitofp i32 %c to float
; WRONG: %2 = call fast float @llvm.amdgcn.rcp.f32(float %1)
; WRONG: %3 = fmul fast float %0, %2
; WRONG: %4 = call fast float @llvm.trunc.f32(float %3)
; WRONG: %5 = fneg fast float %4
; WRONG: %6 = call fast float @llvm.amdgcn.fmad.ftz.f32(float %5, float %1, float %0)
; WRONG: %7 = fptoui float %4 to i32
; WRONG: %8 = call fast float @llvm.fabs.f32(float %6)
; WRONG: %9 = call fast float @llvm.fabs.f32(float %1)
; WRONG: %10 = fcmp fast oge float %8, %9
; WRONG: %11 = select i1 %10, i32 1, i32 0
; WRONG: %12 = add i32 %7, %11
; WRONG: %13 = mul i32 %12, %c
; WRONG: %14 = sub i32 %a, %13
; WRONG: %15 = and i32 %14, 16777215
; WRONG: store i32 %15, ptr addrspace(1) %out, align 4
; WRONG: ret void
