#!/usr/bin/env bash
# The second step of scripts/test-device, which copies it into the folder that it builds. It needs no compiler.
# It prints a table for docs/accuracy.md, and leaves its files in ./results.
set -euo pipefail
cd "$(dirname "$0")"
here=$PWD
export PATH=$here/kstat/bin:$PATH LD_LIBRARY_PATH=$here/libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
rm -rf results
mkdir results
cd results

failures=0
table=()
# Usage: verdict CHECK RESULT COMMAND…
verdict() {
  local check=$1 result=$2
  shift 2
  "$@" >&2 || { result="**FAILED**: $result"; ((++failures)); }
  table+=("| $check | $result |")
}

# Prints "LABEL VALUE" for one column of a database. A kernel's type is the only text in it with commas.
column() {
  kstat export "$1" --raw 2>/dev/null | tr -d '\r' | sed 's/"[^"]*"//g' | awk -F, -v name="$2" '
    NR == 1 { for (i = 1; i <= NF; ++i) place[$i] = i; next }
    { print $place["label"], $place[name] }' | sort
}
said() { awk -v kind="$1" '$1 == kind { print $2, $3 }' "$2" | sort; }

# Whether the program's lines of one kind, of which there are some, are all among kstat's. It prints those that are not.
agrees() {
  local build missing
  for build in "${builds[@]}"; do
    missing=$(comm -23 <(said "$1" "$build.out") <(column "$build.db" "$1"))
    [[ $(said "$1" "$build.out") && -z $missing ]] || { echo "$build: kstat differs in the $1 of: $missing"; return 1; }
  done
}

# Without fences, launches overlap as they do in an application. Both ways must give the results in the file `right`.
run_checks() {
  local build output status=0
  for build in "${builds[@]}"; do
    KSTAT_FENCE=1 kstat run -o "$build.db" -- "../programs/checks-$build" >"$build.out" || status=1
    "../programs/checks-$build" >"$build.unfenced" || status=1
    for output in "$build.out" "$build.unfenced"; do
      comm -23 right <(said result "$output") | sed "s/^/$output lacks the result /" | grep . && status=1
    done
  done
  [[ $status == 0 && -s right ]]
}

# Every closure there fits each mechanism that Kokkos has, but for the largest as an argument.
mechanisms_are_forced() {
  local build
  for build in argument constant global; do
    kstat report "$build.db" --all-gaps 2>&1 | grep -q ignored-tuning-rule && [[ $build == constant ]] && continue
    column "$build.db" mechanism | awk -v wanted="$build" '
      $1 ~ /-(32|2048)$/ || ($1 ~ /-8192$/ && wanted != "argument") { ++seen; if ($2 != wanted) { print; ++wrong } }
      END { exit seen == 0 || wrong > 0 }' || return 1
  done
}

says_idle() { kstat report argument.db --all-gaps | grep -q 'tuning header does nothing'; }

search() {
  # shellcheck disable=SC2016  # The search's shell expands these.
  kstat tune ./search -o tuning.hpp --run ./search --build '
    for header in ../tunings/*.hpp; do
      [ "$(grep KSTAT_RULE "$header")" = "$(grep KSTAT_RULE tuning.hpp)" ] || continue
      rm -f search; cp "../programs/search-$(basename "$header" .hpp)" search; exit
    done; exit 1' >search.txt 2>search.log
}
search_is_refused() { ! search && grep -q 'does nothing in this build' search.log; }

# Lint names the largest size that fits. That size has to launch, and where lint is sure, one more must not.
# Usage: limits_hold [LINT'S OPTIONS…], which are only given where there is no GPU to refuse anything.
limits_hold() {
  local label asked finding fits size status=0
  kstat run -o limits.db -- ../programs/limits >limits.out || return 1
  kstat lint limits.db "$@" --format csv --raw >limits.csv || true
  while read -r label asked; do
    [[ $# == 0 || $label != scratch ]] || continue  # A host may have less of it than a GPU.
    finding=$(grep "^cannot-launch,[a-z]*,$label," limits.csv || true)
    fits=$(sed -n 's/.* at most \([0-9,]*\) on .*/\1/p' <<<"$finding" | tr -d ,)
    ../programs/limits "$label" "${fits:-$asked}" || { echo "$label: ${fits:-$asked} should launch"; status=1; }
    [[ $# == 0 && $finding == cannot-launch,error,* ]] || continue
    for size in $((fits + 1)) "$asked"; do
      ! ../programs/limits "$label" "$size" 2>/dev/null || { echo "$label: $size should be refused"; status=1; }
    done
  done < <(said case limits.out)  # Kokkos prints lines of its own.
  [[ $status == 0 ]] && grep -q ^cannot-launch,error limits.csv
}

builds=(untuned argument constant global)
../programs/checks-plain >plain.out || { echo "A program without kstat fails here. Is there a device, and its runtime?" >&2; exit 1; }
comm -12 <(said expected plain.out) <(said result plain.out) >right
verdict "Results" "Equal to the host's for $(wc -l <right) kernels, untuned and with each of the three tunings" run_checks
wrong=$(comm -23 <(said expected plain.out) right | cut -d' ' -f1 | paste -sd' ')
[[ -z $wrong ]] || table+=("| Results left out | Wrong in a build without kstat too: $wrong |")
[[ -e untuned.db ]] || { echo "Nothing was recorded; kstat doctor programs/checks-untuned may say why." >&2; exit 1; }
space=$(column untuned.db exec_space | awk '$1 == "slow" { print $2 }')
verdict "Launch counts" "Equal to the program's, for $(said launches untuned.out | wc -l) kernels in each build" agrees launches

own=$(said nanoseconds untuned.out | cut -d' ' -f2)
fenced=$(column untuned.db total_ns | awk '$1 == "slow" { print $2 }')
# kstat's time lies inside the program's, but its clock is another. A time with no fence would be a small part of it.
verdict "Fenced time" "$((${fenced:-0} / 1000000)) ms, of the $((${own:-0} / 1000000)) ms that the program measured around it" \
  test $((${fenced:-0} * 2 > ${own:-0} && ${fenced:-0} * 100 <= ${own:-0} * 102)) = 1

if [[ $space == Cuda || $space == HIP ]]; then
  verdict "Mechanisms" "As each tuning says" mechanisms_are_forced
  verdict "Registers" "Equal to the runtime's, for $(said registers untuned.out | wc -l) kernels in each build" agrees registers
  verdict "Launch limits" "Each case that lint refuses fails, and the largest size that it names launches" limits_hold
  verdict "Measured search" "It ran; see below" search
else
  verdict "Mechanisms" "Not tunable on $space, and the report says so" says_idle
  table+=("| Registers | Not checked: kstat reads none on $space |")
  if [[ $space == Serial || $space == OpenMP ]]; then
    verdict "Launch limits" "Not checked on a GPU: the sizes that lint names for sm_80 ran on $space" limits_hold --arch sm_80
  else
    table+=("| Launch limits | Not checked: kstat knows none of $space |")
  fi
  verdict "Measured search" "Refused, with that reason" search_is_refused
fi
sweep() { ../programs/launch_sweep costs.csv && kstat report untuned.db --costs costs.csv >/dev/null; }
verdict "Launch sweep" "It ran, and \`--costs\` reads its file" sweep

echo
kstat report untuned.db | awk '/ · / && !said++'
printf '\n| Check | Result |\n|---|---|\n'
printf '%s\n' "${table[@]}"
printf '\n| Mechanism | Closure | Launch |\n|---|---|---|\n'
[[ ! -e costs.csv ]] || awk -F, 'NR > 2 { printf "| %s | %d | %.2f µs |\n", $2 ? $2 : "-", $3, $4 / 1000 }' costs.csv
if [[ -s search.txt ]]; then printf '%s\n' '' '```' "$(cat search.txt)" '```'; fi
echo
((failures == 0)) || { echo "$failures of the checks failed on $space; see $PWD." >&2; exit 1; }
echo "All passed on $space in $SECONDS s."
