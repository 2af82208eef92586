# arcshot::runtime: the one file behind ext/runtime.hpp, as a static library. It is compiled in the user's build and
# with the user's flags, so an installed arcshot holds no binary. With arcshot::xsimd, batches use SIMD lanes.
if(NOT TARGET arcshot_runtime)
  # The include path finds the file, wherever a package manager has put it.
  file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/arcshot_runtime.cpp CONTENT "#include <arcshot/ext/runtime.cpp>\n")
  add_library(arcshot_runtime STATIC EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/arcshot_runtime.cpp)
  add_library(arcshot::runtime ALIAS arcshot_runtime)
  set_target_properties(arcshot_runtime PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_compile_features(arcshot_runtime PUBLIC cxx_std_20)
  target_link_libraries(arcshot_runtime PUBLIC arcshot::arcshot PRIVATE $<TARGET_NAME_IF_EXISTS:arcshot::xsimd>)
  target_compile_definitions(arcshot_runtime PRIVATE $<$<TARGET_EXISTS:arcshot::xsimd>:ARCSHOT_RUNTIME_XSIMD>)
  # It has more sections than a plain Windows object file holds.
  target_compile_options(arcshot_runtime PRIVATE $<$<BOOL:${MSVC}>:/bigobj> $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>)
endif()
