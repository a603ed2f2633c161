add_subdirectory(shader-cross)
add_subdirectory(shader-opt)
add_subdirectory(shader-translate)
add_subdirectory(shader-verify)
