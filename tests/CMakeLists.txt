add_library(arcshot_test_main OBJECT main.cpp)
target_include_directories(arcshot_test_main PUBLIC .)
target_compile_definitions(arcshot_test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
target_link_libraries(arcshot_test_main PUBLIC doctest::doctest)

# The tests that need more than doctest.
arcshot_link_sources(engines/lanes_test.cpp arcshot::xsimd)
arcshot_link_sources(engines/real_engines_test.cpp box2d::box2d Bullet::Bullet)
arcshot_link_sources(ext/*_test.cpp arcshot::boost arcshot::xsimd arcshot::terrain)
arcshot_link_sources(ext/weapon_file_test.cpp nlohmann_json::nlohmann_json)
arcshot_link_sources(runtime/*_test.cpp arcshot::runtime)
arcshot_link_sources(world/real_*_test.cpp box2d::box2d Bullet::Bullet)
arcshot_link_sources(pool/real_*_test.cpp box2d::box2d Bullet::Bullet)
arcshot_link_sources(vectors/*_test.cpp box2d::box2d Bullet::Bullet Eigen3::Eigen glm::glm)

# One program for each folder of *_test.cpp files, unless the folder has a CMakeLists.txt of its own.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  arcshot_glob(sources ${folder}/*_test.cpp)
  if(sources AND NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    arcshot_add_test(test_${folder} SOURCES ${sources} UNITY)
  endif()
endforeach()
arcshot_add_subfolders()

# Bit-for-bit results are promised only without fused multiply-adds.
if(TARGET test_lockstep AND NOT MSVC)
  target_compile_options(test_lockstep PRIVATE -ffp-contract=off)
endif()

# These come out the same in every build.
if(NOT ARCSHOT_CORE_ONLY AND NOT ARCSHOT_SANITIZE)
  add_test(NAME layers COMMAND ${CMAKE_COMMAND} -P ${PROJECT_SOURCE_DIR}/cmake/check_layers.cmake)
  add_test(NAME vcpkg_version
    COMMAND ${CMAKE_COMMAND} -DVERSION=${PROJECT_VERSION} -P ${PROJECT_SOURCE_DIR}/cmake/check_vcpkg_version.cmake)

  # It sees the generated header and no other.
  add_executable(test_single_header packaging/consumer/main.cpp packaging/consumer/second.cpp)
  add_dependencies(test_single_header arcshot_single_header)
  target_include_directories(test_single_header PRIVATE ${PROJECT_BINARY_DIR}/single_include)
  target_link_libraries(test_single_header PRIVATE arcshot_warnings)
  add_test(NAME single_header COMMAND test_single_header ${PROJECT_VERSION})

  include(${PROJECT_SOURCE_DIR}/cmake/doc_blocks.cmake)
  file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
  arcshot_compile_doc_blocks(doc_blocks ${pages})
  target_link_libraries(doc_blocks PRIVATE arcshot::boost arcshot::xsimd arcshot::terrain Bullet::Bullet glm::glm
    nlohmann_json::nlohmann_json)
endif()
