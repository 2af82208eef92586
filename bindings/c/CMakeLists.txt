cmake_minimum_required(VERSION 3.24)
project(arcshot_c DESCRIPTION "arcshot for C" LANGUAGES C CXX)

option(ARCSHOT_C_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(ARCSHOT_C_BENCH "Build the benchmark" OFF)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release or Debug" FORCE)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})  # Windows looks for the library beside the tests.
if(NOT MSVC)
  add_compile_options(-ffp-contract=off)  # the same bits on every machine
  add_compile_options($<$<CONFIG:Release>:-O2>)  # It takes long enough to compile without -O3.
endif()

include(../../cmake/xsimd.cmake)
set(ARCSHOT_WITH_XSIMD ON)
set(ARCSHOT_WITH_RUNTIME ON)
add_subdirectory(../.. arcshot)
get_directory_property(version DIRECTORY ../.. DEFINITION PROJECT_VERSION)
file(STRINGS include/arcshot/c/base.h abi_version REGEX "^#define ARCSHOT_ABI_VERSION")
string(REGEX MATCH "[0-9]+" abi_version ${abi_version})

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(arcshot_c SHARED ${sources})
add_library(arcshot::c ALIAS arcshot_c)
set_target_properties(arcshot_c PROPERTIES EXPORT_NAME c DEFINE_SYMBOL ARCSHOT_C_BUILD
  SOVERSION ${abi_version} CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(arcshot_c PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(arcshot_c PRIVATE arcshot::runtime)

# Export only the arcshot_ functions. The standard library's templates would show in spite of their visibility.
if(MINGW)
  set_target_properties(arcshot_c PROPERTIES PREFIX "")
  target_link_options(arcshot_c PRIVATE -static)
elseif(APPLE)
  target_link_options(arcshot_c PRIVATE LINKER:-exported_symbol,_arcshot_*)
elseif(UNIX)
  file(CONFIGURE OUTPUT exports.map CONTENT "{ global: arcshot_*; local: *; };\n")
  target_link_options(arcshot_c PRIVATE LINKER:--version-script=${PROJECT_BINARY_DIR}/exports.map)
endif()

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/arcshot_c)
install(DIRECTORY include/arcshot TYPE INCLUDE)
install(TARGETS arcshot_c EXPORT arcshot_c-config INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT arcshot_c-config NAMESPACE arcshot:: DESTINATION ${package_folder})
write_basic_package_version_file(arcshot_c-config-version.cmake VERSION ${version} COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/arcshot_c-config-version.cmake DESTINATION ${package_folder})

if(ARCSHOT_C_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(ARCSHOT_C_BENCH)
  add_executable(bench bench/bench.cpp)
  target_include_directories(bench PRIVATE ../../bench/tables ../../tests)
  target_link_libraries(bench PRIVATE arcshot::c arcshot::runtime arcshot::xsimd)
endif()
