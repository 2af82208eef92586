# The libraries behind batches, terrain files and weapon files, for the tests and for the Python package.
include(${CMAKE_CURRENT_LIST_DIR}/find_or_fetch.cmake)

arcshot_header_library(FastFloat FastFloat::fast_float include
  ${github}/fastfloat/fast_float.git GIT_TAG v3.9.0 FIND_PACKAGE_ARGS CONFIG)
arcshot_header_library(nlohmann_json nlohmann_json::nlohmann_json single_include
  ${github}/nlohmann/json.git GIT_TAG v3.11.2 FIND_PACKAGE_ARGS 3 CONFIG)
include(${CMAKE_CURRENT_LIST_DIR}/xsimd.cmake)

# Of a fetched project, build only the library, and install nothing.
foreach(switch ZLIB_BUILD_EXAMPLES PNG_SHARED PNG_TESTS PNG_TOOLS)
  set(${switch} OFF CACHE INTERNAL "")
endforeach()
set(SKIP_INSTALL_ALL ON)

arcshot_compiled_library(ZLIB ZLIB::ZLIB BUILDS zlibstatic HEADERS .
  FROM ${github}/madler/zlib.git GIT_TAG v1.3.1 FIND_PACKAGE_ARGS MODULE)
if(TARGET zlibstatic)  # libpng looks for zlib, and must find the fetched one.
  set(ZLIB_LIBRARY zlibstatic)
  get_target_property(ZLIB_INCLUDE_DIR zlibstatic INTERFACE_INCLUDE_DIRECTORIES)
endif()
arcshot_compiled_library(PNG PNG::PNG BUILDS png_static HEADERS .
  FROM ${github}/pnggroup/libpng.git GIT_TAG v1.6.48 FIND_PACKAGE_ARGS MODULE)
