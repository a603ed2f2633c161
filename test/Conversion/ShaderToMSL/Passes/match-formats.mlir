// RUN: shader-opt %s --msl-match-formats | FileCheck %s

// Without its option, it changes nothing.
// RUN: sed '/^module/s/msl.options = {[^}]*}, //' %s | shader-opt > %t
// RUN: shader-opt %t --msl-match-formats | diff %t -

// CHECK-DAG: shader.interface input {{.*}} : vector<3xui{{16|32}}> io<location = 0>
// CHECK-DAG: shader.global private @a : si32
module attributes {msl.options = {formats = [#msl.format<location = 0, kind = 2, width = 3>]}, msl.version = 20300 : i32, shader.lowered} {
  shader.interface input @a : si32 io<location = 0>
  shader.interface output @o : si32 io<location = 0>
  shader.entry_point "main" @main <vertex>
  shader.func @main() attributes {debug_name = "main0"} {
    %a = shader.address_of @a : <si32, input>
    %o = shader.address_of @o : <si32, output>
    %0 = shader.load %a : <si32, input>
    shader.store %o, %0 : <si32, output>
    shader.return
  }
}
