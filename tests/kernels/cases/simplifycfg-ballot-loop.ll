; Even and odd lanes vote apart. simplifycfg of LLVM 22.1 threads %vote out of the loop, where they meet.
target triple = "amdgcn-amd-amdhsa"
declare i32 @llvm.amdgcn.workitem.id.x()
declare i64 @llvm.amdgcn.ballot.i64(i1)
declare i32 @llvm.amdgcn.readfirstlane(i32)
define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %key = and i32 %tid, 1
  br label %loop
loop:
  %first = call i32 @llvm.amdgcn.readfirstlane(i32 %key)
  %mine = icmp eq i32 %first, %key
  br i1 %mine, label %vote, label %latch
vote:
  %m = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  %m32 = trunc i64 %m to i32
  br label %latch
latch:
  %peers = phi i32 [ %m32, %vote ], [ 0, %loop ]
  %served = phi i1 [ true, %vote ], [ false, %loop ]
  br i1 %served, label %done, label %loop
done:
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %peers, ptr addrspace(1) %p
  ret void
}
