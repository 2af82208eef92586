# Sourced by each bindings/NAME/run, which defines verb_test, verb_lint and verb_bench, and ends with `run_verb "$@"`.
# It brings in cmake/packages.sh, and sets:
#   root    the checkout
#   here    the binding's folder
#   build   a folder of the binding's own, which is kept between runs
# shellcheck shell=bash disable=SC2034
set -euo pipefail
here=$(cd -P "$(dirname "$0")" && pwd)
root=$(cd -P "$here/../.." && pwd)
build=$root/build/bindings/$(basename "$here")
source "$root/cmake/packages.sh"

# use_conda NAME PACKAGE... puts that conda-forge environment first on the PATH, and its folder in `conda`.
use_conda() {
  conda=$(conda_environment "$@")
  export PATH=$conda/bin:$PATH
}

# tidy FILE... -- FLAG... runs clang-tidy on C or C++ files, with the project's checks.
tidy() {
  install_packages clang-tidy-19
  clang-tidy-19 --config-file="$root/.clang-tidy" --quiet "$@" -I "$root/include"
}

# Calls verb_$1 with the other arguments, in an empty folder outside the checkout. `scratch` names that folder.
run_verb() {
  if ! declare -F "verb_${1:-}" > /dev/null; then
    echo "Usage: $0 VERB, where VERB is one of: $(compgen -A function verb_ | sed 's/^verb_//' | paste -sd ' ')" >&2
    exit 2
  fi
  mkdir -p "$build"
  scratch=$(mktemp -d)
  trap 'rm -rf --one-file-system "$scratch"' EXIT
  cd "$scratch"
  "verb_$1" "${@:2}"
}
