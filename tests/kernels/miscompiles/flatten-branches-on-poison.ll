; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -O2 -stop-after=flattencfg %s -o - | not FileCheck --check-prefix=WRONG %s
;
; flattencfg [undefined]: lane 0 branches on poison, in entry; the poison comes from %s in entry
; Input: --seed 2 --lanes 0 --arg a=78 --arg b=0
; Found with LLVM 22.1.8 by: lanescope check --mtriple amdgcn-amd-amdhsa --mcpu gfx90a FILE
; Cause: flattencfg

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %a, i32 %b) {
entry:
  %c = icmp ult i32 %a, 32
  br i1 %c, label %x, label %e

x:                                                ; preds = %entry
  %s = shl i32 %b, %a
  %d = icmp eq i32 %s, 0
  br i1 %d, label %y, label %e

y:                                                ; preds = %x
  store i32 1, ptr addrspace(1) %out, align 4
  br label %e

e:                                                ; preds = %y, %x, %entry
  ret void
}

; WRONG: %k.kernarg.segment = call nonnull align 16 dereferenceable(272) ptr addrspace(4) @llvm.amdgcn.kernarg.segment.ptr()
; WRONG: %out.kernarg.offset1 = bitcast ptr addrspace(4) %k.kernarg.segment to ptr addrspace(4)
; WRONG: %out.load = load ptr addrspace(1), ptr addrspace(4) %out.kernarg.offset1, align 16, !invariant.load !0
; WRONG: %a.kernarg.offset = getelementptr inbounds i8, ptr addrspace(4) %k.kernarg.segment, i64 8
; WRONG: %0 = load <2 x i32>, ptr addrspace(4) %a.kernarg.offset, align 8, !invariant.load !0
; WRONG: %a.load2 = extractelement <2 x i32> %0, i32 0
; WRONG: %b.load3 = extractelement <2 x i32> %0, i32 1
; WRONG: %c = icmp ult i32 %a.load2, 32
; WRONG: %s = shl i32 %b.load3, %a.load2
; WRONG: %d = icmp eq i32 %s, 0
; WRONG: %1 = and i1 %c, %d
; WRONG: br i1 %1, label %y, label %e
; WRONG: store i32 1, ptr addrspace(1) %out.load, align 4
; WRONG: br label %e
; WRONG: ret void
