; The branch depends on the lane, yet carries !structurizecfg.uniform. The structurizer builds the branch
; anew, without the mark. Alone, si-annotate-control-flow would trust it, and mask no lanes.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @wrong_mark(ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %low = icmp ult i32 %tid, 16
  br i1 %low, label %then, label %done, !structurizecfg.uniform !0

then:
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 1, ptr addrspace(1) %slot
  br label %done

done:
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

!0 = !{}
