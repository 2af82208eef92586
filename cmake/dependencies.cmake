# The libraries that the tests, examples and benchmarks use.
include(${CMAKE_CURRENT_LIST_DIR}/find_or_fetch.cmake)

arcshot_header_library(doctest doctest::doctest . ${github}/doctest/doctest.git GIT_TAG v2.4.11 FIND_PACKAGE_ARGS CONFIG)
if(ARCSHOT_CORE_ONLY)
  return()
endif()

arcshot_header_library(Boost Boost::headers .
  URL https://archives.boost.io/release/1.81.0/source/boost_1_81_0.tar.bz2 FIND_PACKAGE_ARGS CONFIG)
arcshot_header_library(CLI11 CLI11::CLI11 include ${github}/CLIUtils/CLI11.git GIT_TAG v2.1.2 FIND_PACKAGE_ARGS 2 CONFIG)
arcshot_header_library(Eigen3 Eigen3::Eigen .
  GIT_SHALLOW ON GIT_REPOSITORY https://gitlab.com/libeigen/eigen.git GIT_TAG 3.4.0 FIND_PACKAGE_ARGS CONFIG)
arcshot_header_library(glm glm::glm . ${github}/g-truc/glm.git GIT_TAG 0.9.9.8 FIND_PACKAGE_ARGS CONFIG)

# Of a fetched project, build only the library, and install nothing.
foreach(switch BENCHMARK_ENABLE_TESTING BENCHMARK_ENABLE_INSTALL BENCHMARK_ENABLE_WERROR BOX2D_BUILD_UNIT_TESTS
    BOX2D_BUILD_TESTBED BUILD_BULLET2_DEMOS BUILD_BULLET3 BUILD_CPU_DEMOS BUILD_EXTRAS BUILD_OPENGL3_DEMOS
    BUILD_UNIT_TESTS INSTALL_LIBS)
  set(${switch} OFF CACHE INTERNAL "")
endforeach()
set(USE_MSVC_RUNTIME_LIBRARY_DLL ON CACHE INTERNAL "")
set(CMAKE_POLICY_VERSION_MINIMUM 3.5)  # CMake 4 would refuse Bullet's project.

arcshot_compiled_library(benchmark benchmark::benchmark_main BUILDS benchmark_main HEADERS include
  FROM ${github}/google/benchmark.git GIT_TAG v1.7.1 FIND_PACKAGE_ARGS CONFIG)
arcshot_compiled_library(box2d box2d::box2d BUILDS box2d HEADERS include
  FROM ${github}/erincatto/box2d.git GIT_TAG v2.4.1 FIND_PACKAGE_ARGS 2.4 CONFIG)

arcshot_compiled_library(Bullet Bullet::Bullet BUILDS BulletDynamics BulletCollision LinearMath HEADERS src
  FROM ${github}/bulletphysics/bullet3.git GIT_TAG 3.24 FIND_PACKAGE_ARGS MODULE)
if(NOT TARGET Bullet::Bullet)  # CMake's FindBullet sets only variables.
  add_library(Bullet::Bullet INTERFACE IMPORTED)
  target_link_libraries(Bullet::Bullet INTERFACE ${BULLET_LIBRARIES})
  target_include_directories(Bullet::Bullet INTERFACE ${BULLET_INCLUDE_DIRS})
endif()

include(${CMAKE_CURRENT_LIST_DIR}/ext_dependencies.cmake)

# The headers in ext/ are linked as a user links them: arcshot::boost, arcshot::xsimd and arcshot::terrain.
foreach(component boost xsimd terrain)
  arcshot_add_component(${component} problem)
endforeach()
