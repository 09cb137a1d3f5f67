; Only lanes 0 to 9 end. Without lower-switch first, the structurizer destroys the switch.
target triple = "amdgcn-amd-amdhsa"
declare i32 @llvm.amdgcn.workitem.id.x()

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  br label %head
head:
  %i = phi i32 [ %tid, %entry ], [ %i.next, %latch ]
  switch i32 %i, label %latch [ i32 3, label %three
                                i32 9, label %nine ]
latch:
  %i.next = add i32 %i, 1
  br label %head
three:
  br label %done
nine:
  br label %done
done:
  %r = phi i32 [ 33, %three ], [ 99, %nine ]
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %r, ptr addrspace(1) %p
  ret void
}
