define amdgpu_kernel void @halve(ptr addrspace(1) %values) {
entry:
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %values, i32 %item
  %value = load i32, ptr addrspace(1) %slot
  %odd = trunc i32 %value to i1
  br i1 %odd, label %done, label %even
even:
  %half = ashr i32 %value, 1
  store i32 %half, ptr addrspace(1) %slot
  br label %done
done:
  ret void
}
