# Each library is found, or else a pinned release is fetched, and either way it has the same target.
include(FetchContent)

# Finds or fetches a library of headers, and defines `target`. `folder` is the release's folder to include, and the
# other arguments go to FetchContent_Declare.
function(arcshot_header_library package target folder)
  # SOURCE_SUBDIR names a folder with no CMakeLists.txt, so the release's own project is not configured.
  FetchContent_Declare(${package} SOURCE_SUBDIR download-only ${ARGN})
  FetchContent_MakeAvailable(${package})
  if(NOT TARGET ${target})
    FetchContent_GetProperties(${package} SOURCE_DIR source)
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE ${source}/${folder})
  endif()
endfunction()

# Finds a compiled library, or fetches it and adds its project, and defines `target`. Of a fetched release, BUILDS are
# the targets to link, and HEADERS is the folder to include. FROM has the arguments of FetchContent_Declare.
macro(arcshot_compiled_library package target)
  cmake_parse_arguments(library "" "HEADERS" "BUILDS;FROM" ${ARGN})
  FetchContent_Declare(${package} SOURCE_SUBDIR download-only ${library_FROM})
  FetchContent_MakeAvailable(${package})
  unset(library_source)  # A package that is found leaves it as it was.
  FetchContent_GetProperties(${package} SOURCE_DIR library_source BINARY_DIR library_binary)
  if(library_source)
    add_subdirectory(${library_source} ${library_binary} EXCLUDE_FROM_ALL)
    if(NOT TARGET ${target})
      add_library(${target} INTERFACE IMPORTED)
      target_link_libraries(${target} INTERFACE ${library_BUILDS})
      target_include_directories(${target} INTERFACE ${library_source}/${library_HEADERS} ${library_binary})
    endif()
  endif()
endmacro()

set(github GIT_SHALLOW ON GIT_REPOSITORY https://github.com)
