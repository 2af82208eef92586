# What find_package(arcshot CONFIG [COMPONENTS boost xsimd terrain weapon_file runtime]) reads.
cmake_policy(VERSION 3.21...3.25)
include("${CMAKE_CURRENT_LIST_DIR}/arcshot-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/arcshot-components.cmake")

foreach(arcshot_component IN LISTS arcshot_FIND_COMPONENTS)
  arcshot_add_component(${arcshot_component} arcshot_problem)
  string(COMPARE EQUAL "${arcshot_problem}" "" arcshot_${arcshot_component}_FOUND)
  if(arcshot_problem AND arcshot_FIND_REQUIRED_${arcshot_component})
    set(arcshot_FOUND FALSE)
    string(APPEND arcshot_NOT_FOUND_MESSAGE "${arcshot_problem}\n")
  endif()
endforeach()
