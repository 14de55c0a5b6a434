# shellcheck shell=bash
# The Debian packages that kstat needs, and how the scripts install them.

# shellcheck disable=SC2034  # The scripts that source this file use these.
{
  build_packages=(g++ cmake ninja-build libfmt-dev libcli11-dev libsqlite3-dev libdw-dev libiberty-dev zlib1g-dev
    liblz4-dev libzstd-dev nlohmann-json3-dev libtomlplusplus-dev libcapstone-dev libjs-chart.js
    libboost1.81-dev libicu-dev libtrilinos-kokkos-dev llvm-19-dev)
  test_packages=(clang libclang-rt-dev doctest-dev binutils chromium-headless-shell cmark-gfm gdb libc++-dev libopenmpi-dev
    libtrilinos-kokkos-kernels-dev openmpi-bin ccache environment-modules fish gfortran git groff-base make man-db python3-pandas zsh pkgconf procps sqlite3
    llvm poppler-utils libjemalloc2)
  lint_packages=(clang-format shellcheck git python3)
}

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    echo "This needs root, and there is no sudo. Ask an administrator to run: $*" >&2
    return 1
  fi
}

# Installs those of the given packages that are missing, and says which.
install_missing() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so nothing is installed. kstat needs your system's versions of: $*" >&2
    return 0
  fi
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing with apt-get: ${missing[*]}" >&2
  as_root apt-get update -qq || echo "apt-get update failed; trying the package lists that are here." >&2
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}
