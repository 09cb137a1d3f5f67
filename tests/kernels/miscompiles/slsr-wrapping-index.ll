; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -O2 -stop-after=slsr %s -o - | not FileCheck --check-prefix=WRONG %s
;
; slsr [wrong-value]: lane 0 no longer stores 2 to out[-2147483648]; %q in entry now takes %p, which is 0x587fffffff, in place of 0x5800000000
; Input: --seed 0 --lanes 0 --arg a=2147483647
; Found with LLVM 22.1.8 by: lanescope check --mtriple amdgcn-amd-amdhsa --mcpu gfx90a FILE
; Cause: slsr

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %a) {
entry:
  %i = add i32 %a, 1
  %e = sext i32 %a to i64
  %f = sext i32 %i to i64
  %p = getelementptr i8, ptr addrspace(1) %out, i64 %e
  %q = getelementptr i8, ptr addrspace(1) %out, i64 %f
  store volatile i8 1, ptr addrspace(1) %p, align 1
  store volatile i8 2, ptr addrspace(1) %q, align 1
  ret void
}

; WRONG: %e = sext i32 %a to i64
; WRONG: %p = getelementptr i8, ptr addrspace(1) %out, i64 %e
; WRONG: %q = getelementptr i8, ptr addrspace(1) %p, i64 1
; WRONG: store volatile i8 1, ptr addrspace(1) %p, align 1
; WRONG: store volatile i8 2, ptr addrspace(1) %q, align 1
; WRONG: ret void
