; A loop that lanes leave in different iterations, with an if/else inside.
; Each lane walks the Collatz sequence from its own id, until it reaches 1 or has taken %limit steps.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @collatz(ptr addrspace(1) %out, i32 %limit) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  br label %header

header:
  %x = phi i32 [ %tid, %entry ], [ %x.next, %latch ]
  %steps = phi i32 [ 0, %entry ], [ %steps.next, %latch ]
  %arrived = icmp ule i32 %x, 1
  br i1 %arrived, label %found, label %body

body:
  %odd = trunc i32 %x to i1
  br i1 %odd, label %grow, label %shrink

grow:
  %triple = mul i32 %x, 3
  %grown = add i32 %triple, 1
  br label %latch

shrink:
  %half = lshr i32 %x, 1
  br label %latch

latch:
  %x.next = phi i32 [ %grown, %grow ], [ %half, %shrink ]
  %steps.next = add i32 %steps, 1
  %more = icmp ult i32 %steps.next, %limit
  br i1 %more, label %header, label %exit

found:
  store i32 %steps, ptr addrspace(1) %slot
  br label %exit

exit:
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
