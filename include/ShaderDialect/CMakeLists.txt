add_subdirectory(Dialect/Shader)
add_subdirectory(Dialect/Shader/Transforms)
add_subdirectory(Dialect/Syntax)
