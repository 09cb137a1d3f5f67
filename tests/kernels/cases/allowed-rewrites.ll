; In each function, llc or opt -O2 makes a change that is right although it looks like a difference.
target triple = "amdgcn-amd-amdhsa"

; The atomic optimizer makes one lane add for all.
define amdgpu_kernel void @buffer_counter(ptr addrspace(1) %out, <4 x i32> %buffer) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %ticket = call i32 @llvm.amdgcn.raw.buffer.atomic.add(i32 1, <4 x i32> %buffer, i32 0, i32 0, i32 0)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %ticket, ptr addrspace(1) %slot
  ret void
}

; Trailing zeros need not be stored.
define void @trimmed_store(<4 x i32> inreg %buffer, float %x) {
  %texel = insertelement <4 x float> zeroinitializer, float %x, i32 0
  call void @llvm.amdgcn.raw.buffer.store.format(<4 x float> %texel, <4 x i32> %buffer, i32 0, i32 0, i32 0)
  ret void
}

define float @flushed() "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %tiny = call float @llvm.canonicalize(float 0x36A0000000000000)
  ret float %tiny
}

define amdgpu_kernel void @packed_argument(ptr addrspace(1) %out, <4 x i1> %flags, <2 x i4> %nibbles) {
  %flag = extractelement <4 x i1> %flags, i32 2
  %nibble = extractelement <2 x i4> %nibbles, i32 1
  %chosen = select i1 %flag, i4 %nibble, i4 -1
  %word = zext i4 %chosen to i32
  store i32 %word, ptr addrspace(1) %out
  ret void
}

define i32 @own_copy(ptr addrspace(5) byval(i32) %copy, i32 %x) {
  store i32 %x, ptr addrspace(5) %copy
  ret i32 %x
}

; Large arguments recurse deeper than the interpreter goes.
define i32 @countdown(i32 %n) {
entry:
  %last = icmp eq i32 %n, 0
  br i1 %last, label %done, label %more
more:
  %fewer = sub i32 %n, 1
  %rest = call i32 @countdown(i32 %fewer)
  %mixed = urem i32 1000, %n
  %sum = sub i32 %mixed, %rest
  ret i32 %sum
done:
  ret i32 0
}
