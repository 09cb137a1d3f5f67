; A pixel shader with no triple: HSA would refuse it.
define amdgpu_ps float @shade(float %x, i32 inreg %mode) {
entry:
  %dark = fcmp olt float %x, 0.5
  br i1 %dark, label %lift, label %done
lift:
  %root = call float @llvm.sqrt.f32(float %x)
  br label %done
done:
  %y = phi float [ %x, %entry ], [ %root, %lift ]
  ret float %y
}
