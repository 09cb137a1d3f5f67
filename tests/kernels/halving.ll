; Compiled rightly. Each odd lane counts the bits of its id, and stores the count. The tests' faulty build of LLVM
; makes %rest stale.
target triple = "amdgcn-amd-amdhsa"
declare i32 @llvm.amdgcn.workitem.id.x()

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %odd = trunc i32 %tid to i1
  br i1 %odd, label %loop, label %done
loop:
  %rest = phi i32 [ %tid, %entry ], [ %half, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %count, %loop ]
  %bit = and i32 %rest, 1
  %count = add i32 %sum, %bit
  %half = lshr i32 %rest, 1
  %more = icmp ne i32 %half, 0
  br i1 %more, label %loop, label %done
done:
  %r = phi i32 [ 0, %entry ], [ %count, %loop ]
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %r, ptr addrspace(1) %p
  ret void
}
