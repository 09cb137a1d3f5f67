; Work for the module passes: LDS to lower, a function to inline and delete, a constructor that makes a new
; kernel, a real call, two returns to unify, and an optnone function.
target triple = "amdgcn-amd-amdhsa"

@shared = internal addrspace(3) global [64 x i32] poison
@llvm.global_ctors = appending addrspace(1) global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @set_up, ptr null }]

define internal void @set_up() {
  ret void
}

define internal i32 @twice(i32 %x) alwaysinline {
  %y = shl i32 %x, 1
  ret i32 %y
}

define i32 @plain(i32 %x) noinline optnone {
  %dead = add i32 %x, 1
  ret i32 %x
}

define amdgpu_kernel void @caller(ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %cell = getelementptr i32, ptr addrspace(3) @shared, i32 %tid
  %doubled = call i32 @twice(i32 %tid)
  store i32 %doubled, ptr addrspace(3) %cell
  call void @llvm.amdgcn.s.barrier()
  %low = icmp ult i32 %tid, 8
  br i1 %low, label %early, label %late
early:
  %seen = load i32, ptr addrspace(3) @shared
  %old = atomicrmw add ptr addrspace(1) %out, i32 %seen syncscope("agent") monotonic
  ret void
late:
  %same = call i32 @plain(i32 %tid)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %same, ptr addrspace(1) %slot
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare void @llvm.amdgcn.s.barrier()
