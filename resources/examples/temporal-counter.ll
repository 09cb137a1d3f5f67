; %i.next is the same in all lanes inside the loop, but they leave in different iterations, so after
; the loop it differs from lane to lane.
target triple = "amdgcn-amd-amdhsa"
declare i32 @llvm.amdgcn.workitem.id.x()

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %i.next = add i32 %i, %n
  %more = icmp ule i32 %i.next, %tid
  br i1 %more, label %loop, label %done
done:
  %r = mul i32 %i.next, 10
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %r, ptr addrspace(1) %p
  ret void
}
