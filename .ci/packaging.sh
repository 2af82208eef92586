# Part of .ci/slow: builds and runs tests/packaging/consumer by each way of getting arcshot.
# Every check starts in an empty folder outside the checkout.
# shellcheck shell=bash disable=SC2154

version=$(sed -n 's/^#define ARCSHOT_VERSION_[A-Z]* //p' "$root/include/arcshot/version.hpp" | paste -sd.)
components='boost;xsimd;terrain;weapon_file'

# Copies the working tree, as a user would get it, to ./arcshot, and the consumer to ./consumer.
copy_sources() {
  mkdir arcshot
  copy_working_tree arcshot
  cp -r arcshot/tests/packaging/consumer .
}

configure_consumer() {
  rm -rf build
  cmake -S consumer -B build -G Ninja -DVERSION="$version" --log-level=WARNING "$@"
}

run_consumer() {
  configure_consumer -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "$@"
  if grep -e ' -W' build/compile_commands.json; then
    echo "arcshot passes warning flags on to its user." >&2
    return 1
  fi
  cmake --build build
  ctest --test-dir build --output-on-failure --no-tests=error
}

# Configuring the consumer with the other arguments must fail, and say $1.
consumer_is_told() {
  if configure_consumer "${@:2}" &> log || [[ $(tr -s ' \n' ' ' < log) != *"$1"* ]]; then
    cat log
    echo "Expected a failure that says: $1" >&2
    return 1
  fi
}

compile_consumer() {
  c++ -std=c++20 "$@" consumer/main.cpp consumer/second.cpp -o core
  ./core "$version"
}

# Leaves only ./moved and ./consumer.
install_and_move() {
  copy_sources
  cmake -S arcshot -B arcshot/build -DARCSHOT_DEVELOP=OFF --log-level=WARNING
  cmake --install arcshot/build --prefix "$PWD/prefix" > /dev/null
  mv prefix moved
  rm -r arcshot
}

check_copy() {
  copy_sources
  mv arcshot/include .
  rm -r arcshot
  compile_consumer -I include
}

check_subdirectory() {
  install_build_packages
  copy_sources
  run_consumer -DSUBDIRECTORY="$PWD/arcshot"
  run_consumer -DSUBDIRECTORY="$PWD/arcshot" -DCOMPONENTS="$components"
  consumer_is_told 'needs xsimd' -DSUBDIRECTORY="$PWD/arcshot" -DCOMPONENTS=xsimd -DCMAKE_DISABLE_FIND_PACKAGE_xsimd=ON
}

check_fetch_content() {
  copy_sources
  git -C arcshot init -q -b main
  git -C arcshot add .
  git -C arcshot -c user.name=test -c user.email= commit -qm test
  run_consumer -DGIT_URL="file://$PWD/arcshot"
}

check_find_package() {
  install_build_packages
  install_and_move
  export CMAKE_PREFIX_PATH=$PWD/moved
  run_consumer
  run_consumer -DCOMPONENTS="$components;runtime"
  consumer_is_told 'needs the Boost headers' -DCOMPONENTS=boost -DCMAKE_DISABLE_FIND_PACKAGE_Boost=ON
  consumer_is_told 'has no component' -DCOMPONENTS=odeint
  consumer_is_told 'compatible with requested version' -DVERSION=99
}

check_pkg_config() {
  install_packages 'pkgconf|pkg-config'
  install_and_move
  export PKG_CONFIG_PATH=$PWD/moved/share/pkgconfig
  pkg-config --exact-version="$version" arcshot
  compile_consumer "$(pkg-config --cflags arcshot | xargs)"
}

packagers() { conda_environment packagers conan vcpkg vcpkg-tool; }

# Needs no remote: the system's libraries stand in for Conan Center's.
check_conan() {
  install_build_packages
  PATH=$PATH:$(packagers)/bin
  export CONAN_HOME=$PWD/home
  copy_sources
  conan profile detect
  conan create arcshot --no-remote -s compiler.cppstd=20
  local package
  for package in boost/1.81.0 xsimd/8.1.0 fast_float/3.9.0 libpng/1.6.39 zlib/1.2.13 nlohmann_json/3.11.2; do
    conan create arcshot/tests/packaging/stand_in.py --no-remote --name "${package%/*}" --version "${package#*/}" -vquiet
  done
  conan create arcshot --no-remote -s compiler.cppstd=20 \
    -o '&:with_boost=True' -o '&:with_xsimd=True' -o '&:with_terrain=True' -o '&:with_weapon_file=True' \
    -o '&:with_runtime=True' -s build_type=Debug
}

# Downloads nothing: empty ports and the system's libraries stand in for the features' dependencies.
check_vcpkg() {
  install_build_packages
  local tools port
  tools=$(packagers)
  export VCPKG_ROOT=$PWD/vcpkg VCPKG_OVERLAY_PORTS=$PWD/arcshot/cmake/vcpkg:$PWD/empty VCPKG_DISABLE_METRICS=1 \
    VCPKG_FORCE_SYSTEM_BINARIES=1 VCPKG_BINARY_SOURCES=clear X_VCPKG_ASSET_SOURCES='clear;x-block-origin'
  cp -r "$tools/share/vcpkg" vcpkg
  ln -sf "$tools/bin/vcpkg" vcpkg/vcpkg
  copy_sources
  for port in boost-math boost-odeint fast-float libpng nlohmann-json xsimd zlib; do
    test -d "vcpkg/ports/$port"
    mkdir -p "empty/$port"
    echo "{\"name\": \"$port\", \"version\": \"0\"}" > "empty/$port/vcpkg.json"
    echo 'set(VCPKG_POLICY_EMPTY_PACKAGE enabled)' > "empty/$port/portfile.cmake"
  done
  local toolchain=-DCMAKE_TOOLCHAIN_FILE=$VCPKG_ROOT/scripts/buildsystems/vcpkg.cmake

  vcpkg/vcpkg install arcshot --no-downloads --enforce-port-checks
  run_consumer "$toolchain"

  echo '{"dependencies": [{"name": "arcshot", "features": ["boost", "xsimd", "terrain", "weapon-file"]}]}' \
    > consumer/vcpkg.json
  run_consumer "$toolchain" -DVCPKG_INSTALL_OPTIONS=--no-downloads -DCOMPONENTS="$components"
}

# The README's two commands, on a Debian that has no compiler. It needs root, for debootstrap and chroot.
check_fresh_debian() {
  install_packages debootstrap
  copy_sources
  debootstrap --variant=minbase bookworm debian > /dev/null
  mv arcshot debian/root/
  chroot debian env -i HOME=/root PATH=/usr/sbin:/usr/bin bash -ec 'cd ~/arcshot; examples/run; tests/run'
}

check_bindings() { "$root/bindings/run" test; }
