# Part of .ci/slow: the tests and examples that need only the standard library, on other platforms.
# They include the lockstep test, so every platform must reach the same hash. Then the C library, with its own tests.
# shellcheck shell=bash disable=SC2154

# Builds in build/$1 and runs the tests, passing the other arguments to CMake.
test_platform() {
  local build=$root/build/$1
  # A cross compiler must see doctest, but none of the headers beside it.
  mkdir -p "$build/doctest"
  ln -sfn /usr/include/doctest "$build/doctest/doctest"
  configure "$build" -DCMAKE_BUILD_TYPE=Check -DARCSHOT_CORE_ONLY=ON -DARCSHOT_WERROR=ON \
    -DCMAKE_DISABLE_FIND_PACKAGE_doctest=ON -DFETCHCONTENT_SOURCE_DIR_DOCTEST="$build/doctest" "${@:2}"
  cmake --build "$build" -- -k 0
  ctest --test-dir "$build" --output-on-failure --no-tests=error
}

check_libcxx() {
  install_packages clang-19 libc++-19-dev libc++abi-19-dev
  test_platform libcxx -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_CXX_FLAGS=-stdlib=libc++
}

for_windows=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix
  -DCMAKE_CROSSCOMPILING_EMULATOR=wine)
for_arm=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++
  -DCMAKE_CROSSCOMPILING_EMULATOR=qemu-aarch64)

start_wine() {
  install_packages g++-mingw-w64-x86-64-posix wine wine64
  export WINEPREFIX=$PWD/wine WINEDEBUG=-all
  wineboot --init
}

check_windows() {
  start_wine
  test_platform windows "${for_windows[@]}" -DCMAKE_CXX_FLAGS='-include windows.h -Wa,-mbig-obj' \
    -DCMAKE_EXE_LINKER_FLAGS=-static
  wineserver --wait
}

check_arm() {
  install_packages g++-aarch64-linux-gnu qemu-user
  test_platform arm "${for_arm[@]}" -DCMAKE_EXE_LINKER_FLAGS=-static
}

# Builds the C library in build/$1 as it is shipped, and runs its tests, passing the other arguments to CMake.
test_c_library() {
  local build=$root/build/$1
  install_packages libxsimd-dev
  # A cross compiler must see xsimd, but none of the headers beside it.
  mkdir -p "$build/xsimd/include"
  ln -sfn /usr/include/xsimd "$build/xsimd/include/xsimd"
  cmake -S "$root/bindings/c" -B "$build" -G Ninja -DFETCHCONTENT_SOURCE_DIR_XSIMD="$build/xsimd" "${@:2}"
  cmake --build "$build"
  ctest --test-dir "$build" --output-on-failure --no-tests=error
}

check_c_windows() {
  start_wine
  test_c_library c-windows "${for_windows[@]}" -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc-posix
  wineserver --wait
}

check_c_arm() {
  install_packages g++-aarch64-linux-gnu qemu-user
  export QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
  test_c_library c-arm "${for_arm[@]}" -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc
}

check_wasm() {
  source "$root/cmake/emscripten-env.sh"
  # doctest's REQUIRE throws, and the tests' own buffers outgrow the default stack of 64 kB. One test reads a file.
  test_platform wasm -DCMAKE_TOOLCHAIN_FILE="$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake" \
    -DCMAKE_CXX_FLAGS=-fwasm-exceptions \
    -DCMAKE_EXE_LINKER_FLAGS='-sSTACK_SIZE=1MB -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME -sNODERAWFS'
}

# The batches in each kind of register, with Debian's xsimd and with the newest that they support.
check_lanes() {
  install_packages libxsimd-dev g++-aarch64-linux-gnu qemu-user
  mkdir oldest
  ln -s /usr/include/doctest /usr/include/xsimd oldest
  local xsimd machine
  local tests=(-std=c++20 -O1 -ffp-contract=off -I "$root/include" -I "$root/tests" -isystem oldest -o test
    "$root"/tests/{main,ext/aim_batch_test,ext/step_batch_test}.cpp)
  for xsimd in oldest "$(conda_environment xsimd xsimd=14)/include"; do
    for machine in x86-64 x86-64-v3 native; do
      g++ -march=$machine -isystem "$xsimd" "${tests[@]}"
      ./test --minimal
    done
    aarch64-linux-gnu-g++ -static -Wno-psabi -isystem "$xsimd" "${tests[@]}"
    qemu-aarch64 test --minimal
  done
}

check_jolt() {
  install_packages clang-tidy-19
  CMAKE_EXPORT_COMPILE_COMMANDS=ON "$root/tests/jolt/run"
  clang-tidy-19 --quiet -p "$root/build/jolt" "$root/tests/jolt/jolt_check.cpp"
}

check_engines() {
  "$root/tests/real_engines/run" lint
  "$root/tests/real_engines/run"
}

check_lockstep() {
  install_packages clang-19
  "$root/tests/lockstep/run"
}

check_web() {
  "$root/examples/web/run" test
  "$root/examples/web/run" firefox
  "$root/examples/web/run" tidy
}
