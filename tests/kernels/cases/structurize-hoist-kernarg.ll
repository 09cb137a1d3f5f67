; With a = 11 and limit = 4, lanes store 11 7 11 7 11 11 11 11. In llc of LLVM 22.1, the structurizer hoists
; the extraction of %a out of %pick and gives lanes 0 and 2 a 7.
target triple = "amdgcn-amd-amdhsa"
declare i32 @llvm.amdgcn.workitem.id.x()

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %a, i32 %limit) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = add i32 %tid, 64
  %q = getelementptr i32, ptr addrspace(1) %out, i32 %slot
  %low = icmp ult i32 %tid, %limit
  br i1 %low, label %test, label %pick
test:
  %bit = and i32 %tid, 1
  %even = icmp eq i32 %bit, 0
  br i1 %even, label %note, label %join
note:
  store i32 1, ptr addrspace(1) %q
  br label %pick
pick:
  store i32 2, ptr addrspace(1) %q
  br label %join
join:
  %r = phi i32 [ %a, %pick ], [ 7, %test ]
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %r, ptr addrspace(1) %p
  ret void
}
