; Odd and even lanes take different sides. A wave has one program counter, so it has to run both.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @diamond(ptr addrspace(1) %out, i32 %n) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %odd = trunc i32 %tid to i1
  br i1 %odd, label %then, label %else

then:
  %loaded = load volatile i32, ptr addrspace(1) %out
  br label %join

else:
  store volatile i32 0, ptr addrspace(1) %slot
  br label %join

join:
  %result = phi i32 [ %loaded, %then ], [ %n, %else ]
  store i32 %result, ptr addrspace(1) %slot
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
