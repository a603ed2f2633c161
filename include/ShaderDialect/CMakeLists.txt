add_subdirectory(Dialect/Shader)
add_subdirectory(Dialect/Shader/Transforms)
add_subdirectory(Dialect/Syntax)
add_subdirectory(Target/SPIRV)
