; Lanes leave the loop in different iterations, yet must all take the ballot in %found together.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @exit_ballot(ptr addrspace(1) %out, i32 %n) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %turn = and i32 %tid, 3
  %slot = getelementptr i64, ptr addrspace(1) %out, i32 %tid
  br label %search

search:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %hit = icmp eq i32 %i, %turn
  br i1 %hit, label %found, label %latch

found:
  %peers = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  store i64 %peers, ptr addrspace(1) %slot
  br label %done

latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %search, label %done

done:
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i64 @llvm.amdgcn.ballot.i64(i1)
