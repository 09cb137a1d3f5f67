; A uniform loop over rows around a divergent loop over columns, which a lane may break out of altogether.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @scan(ptr addrspace(1) %table, ptr addrspace(1) %out, i32 %rows) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  br label %row

row:
  %y = phi i32 [ 0, %entry ], [ %y.next, %row.end ]
  %start = shl i32 %y, 6
  br label %column

column:
  %x = phi i32 [ 0, %row ], [ %x.next, %column.end ]
  %index = add i32 %start, %x
  %cell = getelementptr i32, ptr addrspace(1) %table, i32 %index
  %value = load i32, ptr addrspace(1) %cell
  %hit = icmp eq i32 %value, %tid
  br i1 %hit, label %done, label %column.end

column.end:
  %x.next = add i32 %x, 1
  %more.columns = icmp ule i32 %x.next, %tid
  br i1 %more.columns, label %column, label %row.end

row.end:
  %y.next = add i32 %y, 1
  %more.rows = icmp ult i32 %y.next, %rows
  br i1 %more.rows, label %row, label %done

done:
  %found = phi i32 [ %index, %column ], [ -1, %row.end ]
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %found, ptr addrspace(1) %slot
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
