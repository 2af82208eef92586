# Finds or fetches xsimd, which is all that the C library needs.
include(${CMAKE_CURRENT_LIST_DIR}/find_or_fetch.cmake)

arcshot_header_library(xsimd xsimd include ${github}/xtensor-stack/xsimd.git GIT_TAG 8.1.0 FIND_PACKAGE_ARGS CONFIG)
