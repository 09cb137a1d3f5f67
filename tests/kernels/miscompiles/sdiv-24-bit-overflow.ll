; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -O2 -stop-after=amdgpu-codegenprepare %s -o - | not FileCheck --check-prefix=WRONG %s
;
; amdgpu-codegenprepare [wrong-value]: lane 0 stores -32768 to out[0], not 32768; the first wrong value is that of %17 in entry: -32768, expected 32768
; Input: --seed 0 --lanes 0 --workgroup 64 --arg x=-1 --arg x1=-32768
; Found with LLVM 22.1.8 by: lanescope check --mtriple amdgcn-amd-amdhsa --mcpu gfx900 -O2 FILE
; Cause: amdgpu-codegenprepare; sdiv sext

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, i16 %x, i16 %x1) {
entry:
  %v37 = sext i16 %x1 to i32
  %v42 = sext i16 %x to i32
  %v44 = sdiv i32 %v37, %v42
  store i32 %v44, ptr addrspace(1) %out, align 4
  ret void
}

; WRONG: %v37 = sext i16 %x1 to i32
; WRONG: %v42 = sext i16 %x to i32
; WRONG: %0 = xor i32 %v37, %v42
; WRONG: %1 = ashr i32 %0, 30
; WRONG: %2 = or i32 %1, 1
; WRONG: %3 = sitofp i32 %v37 to float
; WRONG: %4 = sitofp i32 %v42 to float
; WRONG: %5 = call fast float @llvm.amdgcn.rcp.f32(float %4)
; WRONG: %6 = fmul fast float %3, %5
; WRONG: %7 = call fast float @llvm.trunc.f32(float %6)
; WRONG: %8 = fneg fast float %7
; WRONG: %9 = call fast float @llvm.amdgcn.fmad.ftz.f32(float %8, float %4, float %3)
; WRONG: %10 = fptosi float %7 to i32
; WRONG: %11 = call fast float @llvm.fabs.f32(float %9)
; WRONG: %12 = call fast float @llvm.fabs.f32(float %4)
; WRONG: %13 = fcmp fast oge float %11, %12
; WRONG: %14 = select i1 %13, i32 %2, i32 0
; WRONG: %15 = add i32 %10, %14
; WRONG: %16 = shl i32 %15, 16
; WRONG: %17 = ashr i32 %16, 16
; WRONG: store i32 %17, ptr addrspace(1) %out, align 4
; WRONG: ret void
