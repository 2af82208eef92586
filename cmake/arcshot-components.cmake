# The opt-in parts, for the source tree and the installed package alike. Each is the target arcshot::<component>:
# arcshot::arcshot and the libraries that some headers in ext/ stand on.

# Adds a component's target and sets `problem` to nothing, or else to a sentence on what is missing.
# A third argument, GLOBAL, shows the target to every folder.
function(arcshot_add_component component problem)
  set(${problem} "" PARENT_SCOPE)
  if(TARGET arcshot::${component})
    return()
  elseif(component STREQUAL "runtime")
    include(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/arcshot-runtime.cmake)
    return()
  endif()

  set(missing "")
  set(libraries "")
  set(includes "")
  macro(arcshot_find target description)
    if(NOT TARGET ${target})
      find_package(${ARGN} QUIET)
    endif()
    if(TARGET ${target})
      list(APPEND libraries ${target})
    else()
      list(APPEND missing "${description}")
    endif()
  endmacro()

  if(component STREQUAL "boost")
    arcshot_find(Boost::headers "the Boost headers (Debian: libboost-dev)" Boost CONFIG)
  elseif(component STREQUAL "xsimd")
    arcshot_find(xsimd "xsimd (Debian: libxsimd-dev)" xsimd CONFIG)
    # Only its headers: Debian's target links xtl, which xsimd neither needs nor installs.
    if(TARGET xsimd)
      get_target_property(includes xsimd INTERFACE_INCLUDE_DIRECTORIES)
      set(libraries "")
    endif()
  elseif(component STREQUAL "terrain")
    arcshot_find(FastFloat::fast_float "fast_float (Debian: libfast-float-dev)" FastFloat CONFIG)
    arcshot_find(ZLIB::ZLIB "zlib (Debian: zlib1g-dev)" ZLIB)
    arcshot_find(PNG::PNG "libpng (Debian: libpng-dev)" PNG)
  elseif(component STREQUAL "weapon_file")
    arcshot_find(nlohmann_json::nlohmann_json "nlohmann/json (Debian: nlohmann-json3-dev)" nlohmann_json 3 CONFIG)
  else()
    set(${problem} "arcshot has no component `${component}`. It has boost, xsimd, terrain, weapon_file and runtime."
      PARENT_SCOPE)
    return()
  endif()

  if(missing)
    list(JOIN missing " and " missing)
    set(${problem} "arcshot's component `${component}` needs ${missing}. Install what is missing, \
or add its prefix to CMAKE_PREFIX_PATH." PARENT_SCOPE)
    return()
  endif()
  add_library(arcshot::${component} INTERFACE IMPORTED ${ARGN})
  target_link_libraries(arcshot::${component} INTERFACE arcshot::arcshot ${libraries})
  target_include_directories(arcshot::${component} INTERFACE ${includes})
endfunction()
