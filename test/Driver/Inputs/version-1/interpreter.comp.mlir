!Step = !shader.struct<"Step" id(47) {"code" : si32 offset(0), "argument" : si32 offset(4)}>
!Step1 = !shader.struct<"Step" id(8) {"code" : si32, "argument" : si32}>
!Machine = !shader.struct<"Machine" block id(49) {"result" : si32 offset(0), "steps" : !shader.array<? x !Step, stride = 8> offset(4)}>
module {
  shader.resource storage @_51 : !Machine set(0) binding(0) {debug_name = "", id = 51 : i32}
  shader.entry_point "main" @main <compute, workgroup_size = array<i32: 1, 1, 1>> interface [@_51]
  shader.func @main() attributes {id = 4 : i32} {
    %0 = shader.constant 0 : si32
    %_51 = shader.address_of @_51 : <!Machine, storage>
    %1 = shader.constant 1 : si32
    %value = shader.var "value" : <si32, function>
    %i = shader.var "i" : <si32, function>
    %param = shader.var "param" : <si32, function>
    %param_0 = shader.var "param" : <!Step1, function>
    shader.store %value, %0 : <si32, function>
    shader.store %i, %0 : <si32, function>
    shader.loop {
      %4 = shader.load %i : <si32, function>
      %5 = shader.array_length %_51 : <!Machine, storage>
      %6 = shader.bitcast %5 : ui32 to si32
      %7 = shader.compare lt %4, %6 : si32
      %8 = shader.not %7 : i1
      shader.if %8 {
        shader.break
      }
      %9 = shader.load %i : <si32, function>
      %10 = shader.member %_51[1] : <!Machine, storage>
      %11 = shader.element %10[%9 : si32] : <!shader.array<? x !Step, stride = 8>, storage>
      %12 = shader.member %11[0] : <!Step, storage>
      %13 = shader.load %12 : <si32, storage>
      %14 = shader.compare lt %13, %0 : si32
      shader.if %14 {
        shader.continue
      }
      %15 = shader.load %i : <si32, function>
      %16 = shader.load %value : <si32, function>
      shader.store %param, %16 : <si32, function>
      %17 = shader.member %_51[1] : <!Machine, storage>
      %18 = shader.element %17[%15 : si32] : <!shader.array<? x !Step, stride = 8>, storage>
      %19 = shader.load %18 : <!Step, storage>
      %20 = shader.relayout %19 : !Step to !Step1
      shader.store %param_0, %20 : <!Step1, function>
      shader.call @"apply(i1;struct-Step-i1-i11;"(%param, %param_0) : (!shader.ptr<si32, function>, !shader.ptr<!Step1, function>) -> ()
      %21 = shader.load %param : <si32, function>
      shader.store %value, %21 : <si32, function>
      shader.yield
    } continuing {
      %4 = shader.load %i : <si32, function>
      %5 = shader.add %4, %1 : si32
      shader.store %i, %5 : <si32, function>
      shader.yield
    }
    %2 = shader.load %value : <si32, function>
    %3 = shader.member %_51[0] : <!Machine, storage>
    shader.store %3, %2 : <si32, storage>
    shader.return
  }
  shader.func @"apply(i1;struct-Step-i1-i11;"(%arg0: !shader.ptr<si32, function> {shader.name = "value"}, %arg1: !shader.ptr<!Step1, function> {shader.name = "next"}) attributes {id = 13 : i32} {
    %0 = shader.constant 4 : si32
    %1 = shader.constant 1 : si32
    %2 = shader.member %arg1[0] : <!Step1, function>
    %3 = shader.load %2 : <si32, function>
    %4 = shader.mod %3, %0 : si32
    shader.switch %4 : si32 
    case 0 {
      %5 = shader.member %arg1[1] : <!Step1, function>
      %6 = shader.load %5 : <si32, function>
      %7 = shader.load %arg0 : <si32, function>
      %8 = shader.add %7, %6 : si32
      shader.store %arg0, %8 : <si32, function>
      shader.yield
    }
    case 1 {
      %5 = shader.load %arg0 : <si32, function>
      %6 = shader.neg %5 : si32
      shader.store %arg0, %6 : <si32, function>
      shader.fallthrough
    }
    case 2 {
      %5 = shader.load %arg0 : <si32, function>
      %6 = shader.shl %5, %1 : si32, si32
      shader.store %arg0, %6 : <si32, function>
      shader.yield
    }
    case default {
      %5 = shader.load %arg0 : <si32, function>
      %6 = shader.intrinsic sign(%5) : (si32) -> si32
      shader.store %arg0, %6 : <si32, function>
      shader.yield
    }
    shader.return
  }
}

