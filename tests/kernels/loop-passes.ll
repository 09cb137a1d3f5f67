; canon-freeze and loop-reduce share a loop pass manager. The first loop has work for both, the second
; only for loop-reduce.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @loops(ptr addrspace(1) %out, i32 %n) {
entry:
  br label %first
first:
  %i = phi i32 [ 0, %entry ], [ %i.next, %first ]
  %i.next = add nsw i32 %i, 1
  %frozen = freeze i32 %i.next
  %i.scaled = mul i32 %i, 12
  store volatile i32 %i.scaled, ptr addrspace(1) %out
  %more = icmp ne i32 %frozen, %n
  br i1 %more, label %first, label %second
second:
  %j = phi i32 [ 0, %first ], [ %j.next, %second ]
  %j.scaled = mul i32 %j, 20
  store volatile i32 %j.scaled, ptr addrspace(1) %out
  %j.next = add i32 %j, 1
  %again = icmp ne i32 %j.next, %n
  br i1 %again, label %second, label %done
done:
  ret void
}
