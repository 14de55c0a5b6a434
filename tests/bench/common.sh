# shellcheck shell=bash
# What the benchmarks share. Sourcing this gives $root, $build (KSTAT_BUILD, else build/dev) and $work, a scratch folder
# that is removed at exit. The script's exit status becomes 1 if a `figure` missed its target.
set -euo pipefail
export LC_ALL=C

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=${KSTAT_BUILD:-$root/build/dev}
# shellcheck disable=SC2034  # The scripts that source this file use it.
kstat=$build/bin/kstat
work=$(mktemp -d)
missed=0
finish() {
  local status=$?
  rm -rf "$work"
  exit $((status ? status : missed))
}
trap finish EXIT
unset KOKKOS_TOOLS_LIBS KOKKOS_PROFILE_LIBRARY KOKKOS_TOOLS_GLOBALFENCES KSTAT_DB KSTAT_MODE KSTAT_FENCE KSTAT_FLUSH \
  KSTAT_BRIDGES KSTAT_CHAIN KSTAT_PAUSED KSTAT_REGIONS

# build_targets TARGET…: brings CMake targets up to date, and prints the build's output only if it fails.
build_targets() {
  {
    { [[ -f $build/CMakeCache.txt ]] || cmake -S "$root" -B "$build" --preset dev; } &&
      cmake --build "$build" --parallel "${KSTAT_JOBS:-$(nproc)}" --target "$@"
  } >"$work/build.log" 2>&1 || {
    cat "$work/build.log" >&2
    return 1
  }
}

# with_tool LIBRARY COMMAND…: runs a command, or one of these functions, with a Kokkos tool loaded.
with_tool() { KOKKOS_TOOLS_LIBS=$1 KOKKOS_PROFILE_LIBRARY=$1 "${@:2}"; }

# instructions COMMAND…: how many it runs, by valgrind. Its stdout is dropped.
instructions() {
  valgrind --tool=cachegrind --cache-sim=no --cachegrind-out-file="$work/cachegrind" --log-file="$work/valgrind" \
    "$@" >/dev/null || return
  awk '$1 == "summary:" { print $2 }' "$work/cachegrind"
}

# cpu_seconds COMMAND…: its user and system time. Its stdout is dropped.
cpu_seconds() {
  local TIMEFORMAT='%3U %3S'
  { time "$@" >/dev/null 2>&3; } 3>&2 2>"$work/time" || return
  awk '{ print $1 + $2 }' "$work/time"
}

# wall_seconds FILE COMMAND…: its elapsed time, with its stdout in that new file.
wall_seconds() {
  local TIMEFORMAT=%3R
  rm -f "$1"
  { time "${@:2}" >"$1" 2>/dev/null; } 2>&1
}

# peak_megabytes COMMAND…: its largest resident set, by GNU time. Its stdout is dropped.
peak_megabytes() {
  env time -f %M -o "$work/peak" "$@" >/dev/null || return
  echo $(($(<"$work/peak") * 1024 / 1000000))
}

# Of the numbers on stdin, one a line.
minimum() { sort -g | sed -n 1p; }
median() { sort -g | awk '{ x[NR] = $1 } END { print (x[int((NR + 1) / 2)] + x[int(NR / 2) + 1]) / 2 }'; }

# calculate EXPRESSION [DECIMALS]
calculate() { awk "BEGIN { printf \"%.${2:-2}f\", ($1) }"; }

# figure WHAT VALUE UNIT [MOST]: one line of results. MOST is the target, if there is one.
figure() {
  local verdict=
  if [[ ! $2 =~ ^-?[0-9.]+$ ]]; then
    verdict="NOT MEASURED"
    missed=1
  elif (($# > 3)); then
    verdict="target $4: met"
    awk "BEGIN { exit !($2 <= $4) }" || {
      verdict="target $4: MISSED"
      missed=1
    }
  fi
  printf '%-68s %10s %-12s %s\n' "$1" "$2" "$3" "$verdict"
}
