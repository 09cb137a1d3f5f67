; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1150 -mattr=+wavefrontsize64 -O0 -stop-after=structurizecfg %s -o - | not FileCheck --check-prefix=WRONG %s
;
; structurizecfg [undefined]: lane 0 branches on poison, in loop.exit.guard; the poison comes from %1 in Flow, which takes it on the edge from irr.guard1; it first takes a different edge, Flow4 → loop.exit.guard
; Input: --seed 1 --lanes 0
; Found with LLVM 22.1.8 by: lanescope check --mtriple amdgcn-amd-amdhsa --mcpu gfx1150 --mattr=+wavefrontsize64 -O0 FILE
; Cause: structurizecfg

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k() {
entry:
  br i1 true, label %b2, label %b5

b2:                                               ; preds = %b4, %entry
  br i1 false, label %b3, label %b3

b3:                                               ; preds = %b5, %b2, %b2
  br i1 true, label %exit, label %b4

b4:                                               ; preds = %b3
  br i1 true, label %b5, label %b2

b5:                                               ; preds = %b4, %entry
  br label %b3

exit:                                             ; preds = %b3
  ret void
}

; WRONG: br label %irr.guard
; WRONG: %0 = phi i1 [ false, %b4 ], [ true, %b3 ]
; WRONG: br label %Flow
; WRONG: br label %Flow3
; WRONG: br i1 false, label %b4, label %Flow2
; WRONG: %1 = phi i1 [ %0, %Flow2 ], [ poison, %irr.guard1 ]
; WRONG: %2 = phi i1 [ false, %Flow2 ], [ true, %irr.guard1 ]
; WRONG: br i1 %2, label %b2, label %Flow3
; WRONG: br label %Flow2
; WRONG: br label %irr.guard1
; WRONG: ret void
; WRONG: %Guard.b5 = phi i1 [ false, %entry ], [ true, %loop.exit.guard ]
; WRONG: br i1 %Guard.b5, label %b5, label %irr.guard1
; WRONG: %Guard.b3 = phi i1 [ true, %Flow4 ], [ true, %b5 ], [ true, %Flow3 ], [ false, %irr.guard ]
; WRONG: br i1 %Guard.b3, label %b3, label %Flow
; WRONG: br i1 true, label %Flow4, label %irr.guard1
; WRONG: br i1 true, label %loop.exit.guard, label %irr.guard1
; WRONG: br i1 %1, label %exit, label %irr.guard
