; A break out of two loops. Lanes store 104 104 104 104 108 108 108 108.
target triple = "amdgcn-amd-amdhsa"
declare i32 @llvm.amdgcn.workitem.id.x()

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  br label %outer
outer:
  %base = phi i32 [ 0, %entry ], [ %base.next, %step ]
  %base.next = add i32 %base, 4
  br label %inner
inner:
  %j = phi i32 [ %base, %outer ], [ %j.next, %step ]
  %found = icmp eq i32 %j, %tid
  br i1 %found, label %done, label %step
step:
  %j.next = add i32 %j, 1
  %row.end = icmp uge i32 %j.next, %base.next
  br i1 %row.end, label %outer, label %inner
done:
  %r = add i32 %base.next, 100
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %r, ptr addrspace(1) %p
  ret void
}
