add_subdirectory(shader-opt)
add_subdirectory(shader-translate)
