; %side is a phi at the join of two long arms, and divergent.
target triple = "amdgcn-amd-amdhsa"
declare i32 @llvm.amdgcn.workitem.id.x()
define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %low = icmp ult i32 %tid, 3
  br i1 %low, label %l1, label %r1
l1:
  br label %l2
l2:
  br label %l3
l3:
  br label %join
r1:
  br label %r2
r2:
  br label %r3
r3:
  br label %join
join:
  %side = phi i32 [ 11, %l3 ], [ 22, %r3 ]
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %side, ptr addrspace(1) %p
  ret void
}
