// CHECK-LABEL: shader.func @brighten(
// CHECK-SAME: %[[X:[^:]*]]: f32
// CHECK: shader.if
// CHECK: %[[SUM:.*]] = shader.add %[[X]], %[[X]]
// CHECK: %[[LIMITED:.*]] = shader.intrinsic clamp(%[[SUM]],
// CHECK: shader.store %[[PHI:.*]], %[[LIMITED]]
// CHECK: %[[RESULT:.*]] = shader.load %[[PHI]]
// CHECK: shader.return %[[RESULT]]
spirv.func @brighten(%x: f32, %isDark: i1) -> f32 "None" {
  spirv_ext.merge 1
  spirv.BranchConditional %isDark, ^dark, ^end(%x : f32)
^dark:
  %sum = spirv.FAdd %x, %x : f32
  %limited = "engine.saturate"(%sum) : (f32) -> f32
  spirv.Branch ^end(%limited : f32)
^end(%result: f32):
  spirv_ext.label 1
  spirv.ReturnValue %result : f32
}
