# shellcheck shell=bash
# Where the other Kokkos versions and the GPU compilers live. scripts/install-toolchains puts them there.

toolchains=${KSTAT_TOOLCHAINS:-/var/cache/kstat}
sid=$toolchains/sid
repository=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# shellcheck disable=SC2034  # The scripts that source this file use these. The paths are those inside the sid root.
{
  declare -A kokkos_headers=([4.5]=/opt/k45/usr/include/kokkos [5.2]=/usr/include/kokkos)
  kokkos_45_libraries=/opt/k45/usr/lib/$(uname -m)-linux-gnu
  declare -A kokkos_flags=([4.5]="-std=c++17 -isystem ${kokkos_headers[4.5]}"
    [5.2]="-std=c++20 -fopenmp -isystem ${kokkos_headers[5.2]}")
  declare -A kokkos_libraries=([4.5]="-L$kokkos_45_libraries -Wl,-rpath,$kokkos_45_libraries -lkokkoscore"
    [5.2]="-lkokkoscore")
}

clients=$toolchains/clients

# Configures a preset, with the profilers' clients if they are installed.
# Usage: configure PRESET [CMAKE OPTIONS…]
configure() {
  local options=()
  if [[ -e $clients.done ]]; then
    options=("-DKSTAT_TEST_TOOLCHAINS=$toolchains" "-Dittapi_DIR=$clients/lib/cmake/ittapi" "-DTracy_DIR=$clients/lib/cmake/Tracy"
      "-DKSTAT_NVTX_INCLUDE_DIR=$clients/targets/$(uname -m)-linux/include")
  fi
  cmake --preset "$1" --log-level=WARNING "-DKSTAT_UNITY=${KSTAT_UNITY:-ON}" "${options[@]}" "${@:2}"
}

# Prints the path of the nvcc in PATH, or else of the one that scripts/install-toolchains installs.
any_nvcc() { command -v nvcc || command -v "$toolchains/cuda13/bin/nvcc"; }

# Debian's packages of Kokkos hold every backend's headers, but are configured for the host. This writes the files that
# configure them for a GPU instead. They then compile, but do not link.
# Usage: configure_for_gpu HEADERS FOLDER BACKEND SETUP DEFINE…
configure_for_gpu() {
  {
    grep -vE '^#define KOKKOS_ENABLE_(OPENMP|SERIAL)$' "$1/KokkosCore_config.h"
    printf '#define KOKKOS_%s\n' ENABLE_SERIAL "ENABLE_$3" "${@:5}"
  } >"$2/KokkosCore_config.h"
  printf '#include <decl/Kokkos_Declare_%s.hpp>\n' SERIAL "$3" >"$2/KokkosCore_Config_DeclareBackend.hpp"
  printf '#include <fwd/Kokkos_Fwd_%s.hpp>\n' SERIAL "$3" >"$2/KokkosCore_Config_FwdBackend.hpp"
  echo "#include <setup/Kokkos_Setup_$4.hpp>" >"$2/KokkosCore_Config_SetupBackend.hpp"
}

# Runs a command in the sid root, where this repository, /tmp and the current folder have their usual paths. The
# mounts belong to a namespace of the command's own, and go with it.
in_sid() {
  # shellcheck disable=SC2016  # The inner shell expands these.
  unshare --mount bash -euc '
    root=$1
    for folder in /dev /proc /tmp "$2" "$3" "$PWD"; do
      mkdir -p "$root$folder"
      mount --rbind "$folder" "$root$folder"
    done
    shift 3
    exec chroot "$root" env -C "$PWD" PATH=/usr/bin:/usr/sbin "$@"' in_sid "$sid" "$repository" "$toolchains/headers" "$@"
}
