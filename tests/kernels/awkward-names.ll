; Unnamed blocks and functions, a user's block called Flow, names that look like markup, a mangled name,
; typed pointers, a switch, an unreachable cycle, and no triple.
declare i32 @llvm.amdgcn.workitem.id.x()

define i32 @0(i32 %0) {
  %2 = icmp eq i32 %0, 0
  br i1 %2, label %3, label %4
3:
  br label %4
4:
  %5 = phi i32 [ 1, %1 ], [ 2, %3 ]
  ret i32 %5
}

define amdgpu_kernel void @_Z5scalePii(i32 addrspace(1)* %out, i32 %n) {
  %1 = call i32 @llvm.amdgcn.workitem.id.x()
  %2 = icmp ult i32 %1, %n
  br i1 %2, label %Flow, label %"<b>a & \22b\22</b>"
Flow:
  store volatile i32 1, i32 addrspace(1)* %out
  br label %3
"<b>a & \22b\22</b>":
  store volatile i32 2, i32 addrspace(1)* %out
  store volatile i32 %1, i32 addrspace(1)* %out
  br label %3
3:
  switch i32 %1, label %5 [
    i32 1, label %4
    i32 7, label %4
  ]
4:
  store volatile i32 3, i32 addrspace(1)* %out
  br label %5
5:
  ret void
island:
  br label %shore
shore:
  br label %island
}
