; Debug records stand between the instructions, and become DBG_VALUEs.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @traced(ptr addrspace(1) %out) !dbg !3 {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x(), !dbg !6
    #dbg_value(i32 %tid, !5, !DIExpression(), !6)
  %low = icmp ult i32 %tid, 4, !dbg !6
  br i1 %low, label %write, label %done, !dbg !6
write:
    #dbg_value(i32 0, !5, !DIExpression(), !6)
  store i32 %tid, ptr addrspace(1) %out, !dbg !6
  br label %done, !dbg !6
done:
  ret void, !dbg !6
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "traced.cl", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "traced", file: !1, line: 1, type: !4, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "tid", scope: !3, file: !1, line: 2, type: !7)
!6 = !DILocation(line: 2, scope: !3)
!7 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
