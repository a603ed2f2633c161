// RUN: shader-opt %s --convert-spirv-to-shader | FileCheck %s

// CHECK-LABEL: @empty_then(
// CHECK-NEXT:    %[[NOT:.*]] = shader.not %arg0
// CHECK-NEXT:    shader.if %[[NOT]] {
// CHECK-NEXT:      shader.discard
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:    shader.return
spirv.func @empty_then(%c: i1) "None" {
  spirv_ext.merge 1
  spirv.BranchConditional %c, ^end, ^kill
^kill:
  spirv.Kill
^end:
  spirv_ext.label 1
  spirv.Return
}

// CHECK-LABEL: @unreached_merge(
// CHECK:         } else {
// CHECK-NEXT:      shader.discard
// CHECK-NEXT:    }
// CHECK-NEXT:    shader.unreachable
spirv.func @unreached_merge(%c: i1) "None" {
  spirv_ext.merge 1
  spirv.BranchConditional %c, ^return, ^kill
^return:
  spirv.Return
^kill:
  spirv.Kill
}

// Exits do not nest what follows them, and all sources are read before any phi
// is set.
// CHECK-LABEL: @swapping_loop(
// CHECK-NEXT:    %[[A:.*]] = shader.var
// CHECK-NEXT:    %[[B:.*]] = shader.var
// CHECK:         shader.loop {
// CHECK-NEXT:      %[[STOP:.*]] = shader.not %arg0
// CHECK-NEXT:      shader.if %[[STOP]] {
// CHECK-NEXT:        shader.break
// CHECK-NEXT:      }
// CHECK-NEXT:      shader.if %arg1 {
// CHECK-NEXT:        shader.break
// CHECK-NEXT:      }
// CHECK-NEXT:      shader.yield
// CHECK-NEXT:    } continuing {
// CHECK-NEXT:      %[[OLD_B:.*]] = shader.load %[[B]]
// CHECK-NEXT:      %[[OLD_A:.*]] = shader.load %[[A]]
// CHECK-NEXT:      shader.store %[[A]], %[[OLD_B]]
// CHECK-NEXT:      shader.store %[[B]], %[[OLD_A]]
// CHECK:         %[[LAST:.*]] = shader.load %[[A]]
// CHECK-NEXT:    shader.return %[[LAST]]
spirv.func @swapping_loop(%c: i1, %d: i1, %x: f32, %y: f32) -> f32 "None" {
  spirv.Branch ^header(%x, %y : f32, f32)
^header(%a: f32, %b: f32):
  spirv_ext.merge 1 continue 2
  spirv.BranchConditional %c, ^body, ^end
^body:
  spirv.BranchConditional %d, ^end, ^next
^next:
  spirv_ext.label 2
  spirv.Branch ^header(%b, %a : f32, f32)
^end:
  spirv_ext.label 1
  spirv.ReturnValue %a : f32
}

// A value passes through a variable; a pointer is computed again.
// CHECK-LABEL: @used_after_loop(
// CHECK-NEXT:    %[[KEPT:.*]] = shader.var : <si32, function>
// CHECK-NEXT:    shader.loop {
// CHECK-NEXT:      %[[I:.*]] = shader.neg %arg2
// CHECK-NEXT:      shader.store %[[KEPT]], %[[I]]
// CHECK:           shader.break
// CHECK:         %[[AGAIN:.*]] = shader.load %[[KEPT]]
// CHECK-NEXT:    %[[P:.*]] = shader.element %arg1[%[[AGAIN]] : si32]
// CHECK-NEXT:    shader.load %[[P]]
spirv.func @used_after_loop(%c: i1, %v: !spirv.ptr<vector<4xf32>, Function>, %n: si32) "None" {
  spirv.Branch ^header
^header:
  spirv_ext.label 2
  %i = spirv.SNegate %n : si32
  %p = spirv.AccessChain %v[%i] : !spirv.ptr<vector<4xf32>, Function>, si32 -> !spirv.ptr<f32, Function>
  spirv_ext.merge 1 continue 2
  spirv.BranchConditional %c, ^header, ^end
^end:
  spirv_ext.label 1
  %x = spirv.Load "Function" %p : f32
  spirv.Return
}

// CHECK-LABEL: @default_falls_through(
// CHECK:         shader.switch %arg0 : si32
// CHECK-NEXT:    case -1, 4 {
// CHECK-NEXT:      shader.discard
// CHECK-NEXT:    }
// CHECK-NEXT:    case default {
// CHECK-NEXT:      shader.fallthrough
// CHECK-NEXT:    }
// CHECK-NEXT:    case 2 {
// CHECK-NEXT:      shader.yield
spirv.func @default_falls_through(%k: si32) "None" {
  spirv_ext.merge 1
  spirv.Switch %k : si32, [default: ^other, -1: ^kill, 2: ^two, 4: ^kill]
^other:
  spirv.Branch ^two
^kill:
  spirv.Kill
^two:
  spirv.Branch ^end
^end:
  spirv_ext.label 1
  spirv.Return
}

// CHECK-LABEL: @loop_exits_from_switch(
// CHECK:         shader.loop {
// CHECK:           %leave = shader.var "leave" = %{{.*}}
// CHECK-NEXT:      shader.switch %arg0 : si64
// CHECK-NEXT:      case -1 {
// CHECK-NEXT:        %[[TRUE:.*]] = shader.constant true
// CHECK-NEXT:        shader.store %leave, %[[TRUE]]
// CHECK-NEXT:        shader.break
// CHECK-NEXT:      }
// CHECK-NEXT:      case 1 {
// CHECK-NEXT:        shader.continue
// CHECK-NEXT:      }
// CHECK-NEXT:      %[[FLAG:.*]] = shader.load %leave
// CHECK-NEXT:      shader.if %[[FLAG]] {
// CHECK-NEXT:        shader.break
spirv.func @loop_exits_from_switch(%k: si64) "None" {
  spirv.Branch ^header
^header:
  spirv_ext.merge 1 continue 2
  spirv.Branch ^body
^body:
  spirv_ext.merge 3
  spirv_ext.switch %k : si64 [-1, 1] [^after, ^end, ^next]
^after:
  spirv_ext.label 3
  spirv.Branch ^next
^next:
  spirv_ext.label 2
  spirv.Branch ^header
^end:
  spirv_ext.label 1
  spirv.Return
}

// CHECK-LABEL: @early_merge(
// CHECK-NEXT:    shader.if %arg0 {
// CHECK-NEXT:      %[[GO_ON:.*]] = shader.not %arg1
// CHECK-NEXT:      shader.if %[[GO_ON]] {
// CHECK-NEXT:        shader.store
spirv.func @early_merge(%c: i1, %d: i1, %p: !spirv.ptr<i1, Function>) "None" {
  spirv_ext.merge 1
  spirv.BranchConditional %c, ^then, ^end
^then:
  spirv.BranchConditional %d, ^end, ^rest
^rest:
  spirv.Store "Function" %p, %c : i1
  spirv.Branch ^end
^end:
  spirv_ext.label 1
  spirv.Return
}
