; Lanes below n leave through the latch and the others through the header, so %why differs by lane.
; LLVM 22.1 calls it uniform.
target triple = "amdgcn-amd-amdhsa"
declare i32 @llvm.amdgcn.workitem.id.x()

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  %more = icmp ult i32 %i, %n
  br i1 %more, label %latch, label %done
latch:
  %i.next = add i32 %i, 1
  %found = icmp eq i32 %i, %tid
  br i1 %found, label %done, label %head
done:
  %why = phi i32 [ 22, %head ], [ 11, %latch ]
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %why, ptr addrspace(1) %p
  ret void
}
