; A cycle that can be entered at %left and at %right, by a divergent branch.
target triple = "amdgcn-amd-amdhsa"
declare i32 @llvm.amdgcn.workitem.id.x()

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %low = icmp ult i32 %tid, 4
  %bit = and i32 %tid, 1
  %odd = icmp ne i32 %bit, 0
  br i1 %low, label %right, label %left
left:
  %a = phi i32 [ %tid, %entry ], [ %c.next, %choose ]
  %a.next = add i32 %a, 10
  br label %tail
right:
  %b = phi i32 [ %tid, %entry ], [ %c.next, %choose ]
  %b.next = add i32 %b, 100
  br label %tail
tail:
  %c = phi i32 [ %a.next, %left ], [ %b.next, %right ]
  %c.next = add i32 %c, 1000
  %enough = icmp ugt i32 %c.next, 2000
  br i1 %enough, label %done, label %choose
choose:
  br i1 %odd, label %left, label %right
done:
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %c.next, ptr addrspace(1) %p
  ret void
}
