add_subdirectory(Dialect/Shader/IR)
add_subdirectory(Frontend)
add_subdirectory(Dialect/Shader/Transforms)
add_subdirectory(InitAll)
