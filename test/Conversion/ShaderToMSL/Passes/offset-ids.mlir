// RUN: shader-opt %s --msl-offset-ids | FileCheck %s

// Without its option, it changes nothing.
// RUN: sed '/^module/s/msl.options = {[^}]*}, //' %s | shader-opt > %t
// RUN: shader-opt %t --msl-offset-ids | diff %t -

// CHECK-DAG: shader.interface input {{.*}} io<builtin = base_vertex>
// CHECK: shader.func @main
// CHECK: shader.sub
module attributes {msl.options = {baseIndexZero}, msl.version = 20300 : i32, shader.lowered} {
  shader.interface input @index : si32 io<builtin = vertex_index>
  shader.interface output @o : si32 io<location = 0>
  shader.entry_point "main" @main <vertex>
  shader.func @main() attributes {debug_name = "main0"} {
    %index = shader.address_of @index : <si32, input>
    %o = shader.address_of @o : <si32, output>
    %0 = shader.load %index : <si32, input>
    shader.store %o, %0 : <si32, output>
    shader.return
  }
}
