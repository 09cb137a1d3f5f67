; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -O1 -stop-after=amdgpu-late-codegenprepare %s -o - | not FileCheck --check-prefix=WRONG %s
;
; amdgpu-late-codegenprepare [wrong-value]: lane 0 stores poison to out[0], not 1; the first wrong value is that of %2 in b8: poison, expected 1; the only difference is new poison
; Input: --seed 0 --lanes 0
; Found with LLVM 22.1.8 by: lanescope check --mtriple amdgcn-amd-amdhsa --mcpu gfx1100 -O1 FILE
; Cause: amdgpu-late-codegenprepare poison

target triple = "amdgcn-amd-amdhsa"

@edges.i8 = internal addrspace(4) constant [40 x i8] c"\01\FE\00\80\FF\00\01\02\80\7F\01\80\7F\00\80\FF\7F\80\FF\00\01\01\80\00\01\80\FF\7F\80\80\7F\80\01\FE\00\80\FF\00\01\02", align 8

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out) {
entry:
  %v29 = load <2 x i8>, ptr addrspace(4) @edges.i8, align 1
  br label %b5

b5:                                               ; preds = %b5, %entry
  %v52 = icmp ult i32 0, 0
  br i1 %v52, label %b5, label %b8

b8:                                               ; preds = %b5
  store <2 x i8> %v29, ptr addrspace(1) %out, align 2
  ret void
}

; WRONG: %k.kernarg.segment = call nonnull align 16 dereferenceable(264) ptr addrspace(4) @llvm.amdgcn.kernarg.segment.ptr()
; WRONG: %v29 = load <2 x i8>, ptr addrspace(4) @edges.i8, align 1
; WRONG: %0 = shufflevector <2 x i8> %v29, <2 x i8> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 2>
; WRONG: %v29.bc = bitcast <4 x i8> %0 to i32
; WRONG: br label %b5
; WRONG: %v52 = icmp ult i32 0, 0
; WRONG: br i1 %v52, label %b5, label %b8
; WRONG: %1 = trunc i32 %v29.bc to i16
; WRONG: %2 = bitcast i16 %1 to <2 x i8>
; WRONG: store <2 x i8> %2, ptr addrspace(1) %out, align 2
; WRONG: ret void
