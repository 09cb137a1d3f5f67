; With n = 2, lanes store 11 11 11 11 22 22 22 22. No lane can take loop -> again.
target triple = "amdgcn-amd-amdhsa"
declare i32 @llvm.amdgcn.workitem.id.x()

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %high = icmp ugt i32 %tid, 3
  br i1 %high, label %check, label %loop
check:
  %flag = and i32 %n, 2
  %off = icmp eq i32 %flag, 0
  br i1 %off, label %again, label %done
again:
  br label %loop
loop:
  %bit = and i32 %tid, 64
  %stop = icmp eq i32 %bit, 0
  br i1 %stop, label %done, label %again
done:
  %r = phi i32 [ 11, %loop ], [ 22, %check ]
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %r, ptr addrspace(1) %p
  ret void
}
