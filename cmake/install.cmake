# Installs the headers, a CMake package and a pkg-config file. None holds an absolute path, so the prefix may
# move, and none needs a library until a consumer asks for a component.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_DATADIR}/cmake/arcshot)
install(DIRECTORY include/arcshot TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/arcshot)
install(TARGETS arcshot EXPORT arcshot-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT arcshot-targets NAMESPACE arcshot:: DESTINATION ${package_folder})

# Before 1.0, a minor version may change the interface.
write_basic_package_version_file(arcshot-config-version.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES cmake/arcshot-config.cmake cmake/arcshot-components.cmake cmake/arcshot-runtime.cmake
  ${PROJECT_BINARY_DIR}/arcshot-config-version.cmake DESTINATION ${package_folder})

cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig
  OUTPUT_VARIABLE arcshot_pc_to_prefix)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}
  OUTPUT_VARIABLE arcshot_prefix_to_include)
configure_file(cmake/arcshot.pc.in arcshot.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/arcshot.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)
