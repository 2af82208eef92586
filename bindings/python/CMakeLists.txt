# The extension module and its type stubs. pip runs this, through scikit-build-core.
cmake_minimum_required(VERSION 3.24)
project(arcshot_python LANGUAGES C CXX)

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
if(NOT MSVC)
  add_compile_options(-ffp-contract=off)  # the same bits on every machine
endif()
set(root ${CMAKE_CURRENT_SOURCE_DIR}/../..)
include(${root}/cmake/ext_dependencies.cmake)
foreach(component XSIMD TERRAIN WEAPON_FILE RUNTIME)
  set(ARCSHOT_WITH_${component} ON)
endforeach()
add_subdirectory(${root} library EXCLUDE_FROM_ALL)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_core NOMINSIZE NB_SUPPRESS_WARNINGS)
target_link_libraries(_core PRIVATE arcshot::runtime arcshot::terrain arcshot::weapon_file)
# Each folder is compiled as one file, since its sources instantiate the same templates.
set_target_properties(_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(folder native native/gunnery)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  cmake_path(GET folder FILENAME group)
  target_sources(_core PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
endforeach()

# The module imports the package's Python files, so the stubs are made from a whole package in the build folder.
set(package ${CMAKE_CURRENT_BINARY_DIR}/arcshot)
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY $<1:${package}>)
file(GLOB python_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/src src/arcshot/*.py src/arcshot/py.typed)
foreach(file IN LISTS python_files)
  configure_file(src/${file} ${file} COPYONLY)
endforeach()
nanobind_add_stub(stubs MODULE arcshot._core OUTPUT ${package}/_core.pyi PYTHON_PATH ${CMAKE_CURRENT_BINARY_DIR}
  PATTERN_FILE ${CMAKE_CURRENT_SOURCE_DIR}/stub_patterns.txt DEPENDS _core)

install(TARGETS _core LIBRARY DESTINATION arcshot)
install(FILES ${package}/_core.pyi DESTINATION arcshot)
