# shellcheck shell=bash
# Sourced by scripts/run, scripts/test and .ci/run: installs packages, configures and builds.
# Nothing here writes to standard output or reads standard input.

root=$(dirname -- "$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")")
build=$root/build
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

# shellcheck disable=SC2034  # read by the scripts that source this file
packages=(g++ cmake ninja-build libboost-dev libgmp-dev libmpfr-dev libmpfi-dev libfmt-dev
  libcli11-dev rapidjson-dev libtomlplusplus-dev libcsv-dev libhwy-dev libnlopt-dev
  libunistring-dev)
# shellcheck disable=SC2034  # only the checks in .ci need them
coq_packages=(coq libcoq-interval libcoq-coquelicot make)

say() { printf 'armbound: %s\n' "$*" >&2; }

has_apt() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

# Runs apt-get ARGS... as root.
apt_get() {
  local command=(env DEBIAN_FRONTEND=noninteractive apt-get "$@")
  if (($(id -u) != 0)); then
    command -v sudo >/dev/null || { say "installing needs root, and there is no sudo"; return 1; }
    command=(sudo "${command[@]}")
  fi
  "${command[@]}" </dev/null >&2
}

# Installs those of PACKAGES... that are missing. Without apt, it lists them all before the first
# build, which then finds them or says which it lacks.
install_packages() {
  if ! has_apt; then
    [[ -f $build/build.ninja ]] ||
      say "this is not Debian or Ubuntu; install your system's equivalents of: $*"
    return 0
  fi
  local installed package missing=()
  installed=$(dpkg-query -W -f '${db:Status-Status}:${Package}:\n' "$@" libcatch2-dev 2>/dev/null) ||
    true
  # Newer releases call Catch2's package libcatch2-dev.
  installed=${installed//:libcatch2-dev:/:catch2:}
  for package; do
    [[ $'\n'$installed == *$'\n'"installed:$package:"* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  say "installing the missing packages: ${missing[*]}"
  apt_get update || say "apt-get update failed; trying the package lists as they are"
  if [[ $(LC_ALL=C apt-cache policy libcatch2-dev) == *"Candidate: "[0-9]* ]]; then
    missing=("${missing[@]/#catch2/libcatch2-dev}")
  fi
  apt_get install -y --no-install-recommends "${missing[@]}" || {
    say "could not install; as root, run: apt-get install ${missing[*]}"
    return 1
  }
}

# Runs COMMAND... while no other script builds, so that runs may start side by side.
with_build_lock() (
  mkdir -p -- "$build"
  if command -v flock >/dev/null; then
    exec 9<"$build"
    flock 9
  fi
  "$@" </dev/null >&2
)

# Configures build/ with CMAKE_OPTIONS..., keeping the generator of an earlier configuration.
configure() {
  local generator=()
  [[ -f $build/CMakeCache.txt ]] || generator=(-G Ninja)
  cmake -S "$root" -B "$build" "${generator[@]}" "$@"
}

# Builds with the options of cmake --build, and is silent if there is nothing to do.
compile() {
  cmake --build "$build" --parallel "$jobs" "$@" |
    { grep --line-buffered -vx 'ninja: no work to do.' || true; }
}
