; The example exit-ballot.ll with %found wired inside the loop, so that its ballot runs once for each turn.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @exit_ballot(ptr addrspace(1) %out, i32 %n) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %turn = and i32 %tid, 3
  %slot = getelementptr i64, ptr addrspace(1) %out, i32 %tid
  br label %search

search:
  %i = phi i32 [ 0, %entry ], [ %0, %Flow1 ]
  %hit = icmp ne i32 %i, %turn
  br i1 %hit, label %latch, label %Flow

Flow:
  %0 = phi i32 [ %next, %latch ], [ poison, %search ]
  %1 = phi i1 [ %more, %latch ], [ true, %search ]
  %2 = phi i1 [ false, %latch ], [ true, %search ]
  br i1 %2, label %found, label %Flow1

found:
  %peers = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  store i64 %peers, ptr addrspace(1) %slot, align 8
  br label %Flow1

latch:
  %next = add i32 %i, 1
  %more = icmp uge i32 %next, %n
  br label %Flow

Flow1:
  %3 = phi i1 [ true, %found ], [ %1, %Flow ]
  br i1 %3, label %done, label %search

done:
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i64 @llvm.amdgcn.ballot.i64(i1)
