# Sourced by the scripts that set a machine up.
# shellcheck shell=bash

# Installs those of the named Debian or Ubuntu packages that are missing; 'a|b' takes the first on offer.
# A package that cannot be had is left to the user or, if it is a library, for CMake to fetch.
install_packages() {
  command -v apt-get > /dev/null || return 0
  local choices name missing=() chosen=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
  for choices in "$@"; do
    # shellcheck disable=SC2086
    [[ $(dpkg-query -Wf '${db:Status-Status} ' ${choices//|/ } 2> /dev/null) =~ (^| )installed ]] || missing+=("$choices")
  done
  ((${#missing[@]})) || return 0

  echo "Installing ${missing[*]}" >&2
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  "${apt[@]}" update >&2 || true  # One dead source need not stop us.
  for choices in "${missing[@]}"; do
    for name in ${choices//|/ }; do
      [[ $(LC_ALL=C apt-cache policy "$name") == *Candidate:\ [0-9]* ]] && chosen+=("$name") && continue 2
    done
    echo "This system does not offer $choices." >&2
  done
  "${apt[@]}" install -y --no-install-recommends "${chosen[@]}" > /dev/null
}

install_compiler() {
  command -v "${CXX:-c++}" > /dev/null || install_packages g++
}

# What the tests, examples and benchmarks need, and any further packages.
install_build_packages() {
  install_compiler
  install_packages cmake ninja-build git ca-certificates doctest-dev libbenchmark-dev \
    'libboost1.81-dev|libboost-dev' libbox2d-dev libbullet-dev libcli11-dev libcsv-dev libeigen3-dev \
    libfast-float-dev libglm-dev libicu-dev libpng-dev libxsimd-dev nlohmann-json3-dev zlib1g-dev "$@"
}

# Prints the folder of the environment $1 in the user's cache, first installing conda-forge packages there.
conda_environment() {
  local folder=${XDG_CACHE_HOME:-$HOME/.cache}/arcshot/$1
  if [[ ! -d $folder/conda-meta ]]; then
    command -v micromamba > /dev/null || echo "Install micromamba, to get ${*:2} from conda-forge." >&2
    micromamba create -qy -p "$folder" -c conda-forge "${@:2}" >&2 || return
  fi
  echo "$folder"
}

# Installs the npm packages of the current folder, and puts their programs and Node.js 20.19 or later on the PATH.
use_node_packages() {
  if ! node -e 'const [major, minor] = process.versions.node.split("."); process.exit(major * 100 + +minor < 2019 ? 1 : 0)' 2> /dev/null; then
    PATH=$(conda_environment node nodejs=22)/bin:$PATH
  fi
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
  PATH=$PWD/node_modules/.bin:$PATH
}

# Copies the files that a user would get, with any changes that are not committed, into the folder $1.
copy_working_tree() {
  local checkout
  checkout=$(dirname "${BASH_SOURCE[0]}")/..
  git -C "$checkout" ls-files -z --cached --others --exclude-standard | tar -C "$checkout" --null -cT - | tar -C "$1" -x
}

# Configures the project in a folder, passing the other arguments to CMake.
configure() {
  if command -v ninja > /dev/null; then local -x CMAKE_GENERATOR=Ninja; fi
  cmake -S "$(dirname "${BASH_SOURCE[0]}")/.." -B "$@"
}

export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
export CTEST_PARALLEL_LEVEL=${CTEST_PARALLEL_LEVEL:-$CMAKE_BUILD_PARALLEL_LEVEL}
