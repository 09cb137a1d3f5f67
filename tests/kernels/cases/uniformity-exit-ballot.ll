; With 1 <= n <= 63 some lanes hit, so all store 11. LLVM 22.1 calls %hit uniform, and
; amdgpu-uniform-intrinsic-combine then replaces the vote by %hit.
target triple = "amdgcn-amd-amdhsa"
declare i32 @llvm.amdgcn.workitem.id.x()
declare i64 @llvm.amdgcn.ballot.i64(i1)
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
  %hit = phi i1 [ false, %head ], [ true, %latch ]
  %votes = call i64 @llvm.amdgcn.ballot.i64(i1 %hit)
  %any = icmp ne i64 %votes, 0
  %r = select i1 %any, i32 11, i32 22
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %r, ptr addrspace(1) %p
  ret void
}
