; A uniform if/else: every lane takes the same side. llc gives it a Flow block all the same, unless
; the structurizer is told to skip uniform regions.
target triple = "amdgcn-amd-amdhsa"
declare i32 @llvm.amdgcn.workitem.id.x()

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %then, label %else
then:
  store volatile i32 11, ptr addrspace(1) %p
  br label %join
else:
  store i32 22, ptr addrspace(1) %p
  br label %join
join:
  ret void
}
