# How the tests, examples and benchmarks are built. docs/contributing.md lists these functions.
if(CMAKE_VERSION VERSION_LESS 3.24)
  message(FATAL_ERROR "arcshot's tests, examples and command line need CMake 3.24. For the library alone, pass \
-DARCSHOT_DEVELOP=OFF.")
endif()

option(ARCSHOT_WERROR "Treat warnings as errors" OFF)
option(ARCSHOT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(ARCSHOT_CORE_ONLY "Leave out whatever needs a library other than doctest" OFF)

# The build type `Check` compiles fastest: it optimises only the tests, and those lightly.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, Debug or Check" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)

add_library(arcshot_warnings INTERFACE)
if(MSVC)
  target_compile_options(arcshot_warnings INTERFACE /W4 /permissive- /utf-8 /bigobj $<$<BOOL:${ARCSHOT_WERROR}>:/WX>)
else()
  target_compile_options(arcshot_warnings INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion $<$<BOOL:${ARCSHOT_WERROR}>:-Werror>)
endif()

# The target all_verify_interface_header_sets compiles each header alone. The header set is not on `arcshot` itself,
# because users of that need only CMake 3.21.
if(NOT ARCSHOT_CORE_ONLY)
  add_library(arcshot_headers INTERFACE)
  target_sources(arcshot_headers INTERFACE FILE_SET HEADERS BASE_DIRS include FILES ${headers})
  target_link_libraries(arcshot_headers INTERFACE arcshot::boost arcshot::xsimd arcshot::terrain arcshot_warnings
    nlohmann_json::nlohmann_json)
  set_target_properties(arcshot_headers PROPERTIES VERIFY_INTERFACE_HEADER_SETS ON)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/arcshot-runtime.cmake)
target_link_libraries(arcshot_runtime PRIVATE arcshot_warnings)
if(ARCSHOT_SANITIZE)
  target_compile_options(arcshot_runtime PRIVATE -fsanitize=address,undefined -fno-sanitize-recover=all)
endif()

# arcshot_link_sources(<pattern> <library>...) links each program that has one of these sources to the libraries.
# ARCSHOT_CORE_ONLY leaves such sources out.
function(arcshot_link_sources pattern)
  file(GLOB sources CONFIGURE_DEPENDS ${pattern})
  set_property(SOURCE ${sources} APPEND PROPERTY ARCSHOT_LINKS ${ARGN})
endfunction()

# arcshot_add_program(<name> SOURCES <file>... [LINKS <library>...] [UNITY] [OWN_SANITIZER])
# A program with our warnings, linked to arcshot and to LINKS.
# UNITY compiles the sources as one file. OWN_SANITIZER keeps ARCSHOT_SANITIZE away from it.
function(arcshot_add_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "UNITY;OWN_SANITIZER" "" "SOURCES;LINKS")
  foreach(source IN LISTS arg_SOURCES)
    get_property(links SOURCE ${source} PROPERTY ARCSHOT_LINKS)
    list(APPEND arg_LINKS ${links})
  endforeach()

  add_executable(${name} ${arg_SOURCES})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ${arg_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(${name} PRIVATE arcshot::arcshot arcshot_warnings ${arg_LINKS})
  if(ARCSHOT_SANITIZE AND NOT arg_OWN_SANITIZER)
    target_compile_options(${name} PRIVATE -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_link_options(${name} PRIVATE -fsanitize=address,undefined)
  endif()
endfunction()

# arcshot_add_test(<name> ...) takes the same arguments, adds doctest's main and registers the program with CTest.
function(arcshot_add_test name)
  arcshot_add_program(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE arcshot_test_main)
  if(NOT ARCSHOT_SANITIZE)  # Optimising all its checks takes longer than running them.
    target_compile_options(${name} PRIVATE $<$<CONFIG:Check>:-O1>)
  endif()
  add_test(NAME ${name} COMMAND ${name})
endfunction()

# arcshot_add_example(<file>) builds example_<name>, and tests that it prints what its `// Prints:` lines say.
function(arcshot_add_example source)
  cmake_path(ABSOLUTE_PATH source)
  cmake_path(GET source STEM name)
  arcshot_add_program(example_${name} SOURCES ${source} ${ARGN})
  add_test(NAME example_${name} COMMAND ${CMAKE_COMMAND} -DSOURCE=${source}
    "-DRUN=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:example_${name}>"
    -P ${PROJECT_SOURCE_DIR}/cmake/check_example.cmake)
endfunction()

# Sets `out` to the sources that match a pattern, less those that ARCSHOT_CORE_ONLY leaves out.
function(arcshot_glob out pattern)
  file(GLOB sources CONFIGURE_DEPENDS ${pattern})
  if(ARCSHOT_CORE_ONLY)
    foreach(source IN LISTS sources)
      get_property(links SOURCE ${source} PROPERTY ARCSHOT_LINKS)
      if(links)
        list(REMOVE_ITEM sources ${source})
      endif()
    endforeach()
  endif()
  set(${out} ${sources} PARENT_SCOPE)
endfunction()

# Adds each folder under the current one that has a CMakeLists.txt.
function(arcshot_add_subfolders)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  if(NOT ARCSHOT_CORE_ONLY)
    foreach(list IN LISTS lists)
      cmake_path(GET list PARENT_PATH folder)
      add_subdirectory(${folder})
    endforeach()
  endif()
endfunction()
