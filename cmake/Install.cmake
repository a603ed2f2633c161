# What `cmake --install` and CPack deliver. Every path in it is relative, so the
# prefix can be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/ShaderDialect)

install(TARGETS shader-cross shader-dialect
  EXPORT ShaderDialectTargets
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS shader-opt shader-translate)
if(TARGET shader-verify)
  install(TARGETS shader-verify)
endif()

# The dialects, passes and driver, for those who build on them with MLIR.
get_property(archives GLOBAL PROPERTY SHADER_LIBRARIES)
list(FILTER archives EXCLUDE REGEX "Verify|Test|Fuzz")
install(TARGETS ${archives}
  EXPORT ShaderDialectMLIRTargets
  ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/ShaderDialect
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(
  DIRECTORY include/ShaderDialect ${PROJECT_BINARY_DIR}/include/ShaderDialect
  TYPE INCLUDE
  FILES_MATCHING REGEX "\\.(h|td|def|inc)$"
  REGEX "/(CMakeFiles|Verify)$" EXCLUDE)

foreach(export ShaderDialectTargets ShaderDialectMLIRTargets)
  install(EXPORT ${export} NAMESPACE ShaderDialect:: DESTINATION ${package_dir})
endforeach()
write_basic_package_version_file(ShaderDialectConfigVersion.cmake
  COMPATIBILITY SameMajorVersion)
install(FILES
  cmake/ShaderDialectConfig.cmake
  cmake/ShaderDependencies.cmake
  ${PROJECT_BINARY_DIR}/ShaderDialectConfigVersion.cmake
  DESTINATION ${package_dir})

file(RELATIVE_PATH include_from_pkgconfig
  ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
if(APPLE)
  set(pkgconfig_rpath [[-Wl,-rpath,${libdir} ]])
endif()
configure_file(cmake/shader-dialect.pc.in shader-dialect.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/shader-dialect.pc
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# shader-verify looks for Skia here, starting from its own path.
set(skia tools/shader-verify/skia)
install(DIRECTORY ${skia} DESTINATION share/ShaderDialect
  REGEX "/(node_modules|eslint.config.js|tsconfig.json)$" EXCLUDE)
install(DIRECTORY ${skia}/node_modules/canvaskit-wasm
  DESTINATION share/ShaderDialect/skia/node_modules OPTIONAL
  REGEX "/(profiling|full|types)$" EXCLUDE)
install(DIRECTORY flutter DESTINATION share/ShaderDialect
  REGEX "/(\\.dart_tool|pubspec\\.lock)$" EXCLUDE)
install(FILES docs/reflection.schema.json DESTINATION share/ShaderDialect)
install(DIRECTORY docs/ examples TYPE DOC)
include(Notices)

set(CPACK_GENERATOR TGZ)
if(LINUX)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_NAME shader-dialect)
set(CPACK_PACKAGE_CONTACT ShaderDialect)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY
  "Shader compiler from SPIR-V and GLSL to MSL, GLSL, SkSL and SPIR-V")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What shader-verify runs, and what the MLIR libraries are used with.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "clang-22, mesa-vulkan-drivers, nodejs, chromium, libmlir-22-dev")
include(CPack)
