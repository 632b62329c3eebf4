#!/usr/bin/env bash
# Usage: parallel.sh SHARDS[%AT_ONCE] FOLDER check|mutate|label ARGS...
# Runs the shards with GNU parallel, and merges them into FOLDER/report.json and report.html, or
# FOLDER/corpus. Exits as one whole run would. Options for parallel go in $PARALLEL.
set -euo pipefail
if (($# < 4)) || [[ ! $1 =~ ^[1-9][0-9]*(%[1-9][0-9]*)?$ ]]; then
  echo "usage: $0 SHARDS[%AT_ONCE] FOLDER check|mutate|label ARGS..." >&2
  exit 2
fi
shards=${1%\%*} folder=$2 command=$3 throttle=()
if [[ $1 == *%* ]]; then throttle=(--jobs "${1#*%}"); fi
shift 3
metarel=${METAREL:-metarel}
output=--json suffix=.json merged=(--json "$folder/report.json" --html "$folder/report.html")
if [[ $command == label ]]; then output=-o suffix='' merged=(-o "$folder/corpus"); fi

# A shard of an earlier run must not stand in for one that fails now.
work=$(mkdir -p -- "$folder" && mktemp -d -- "$folder/shards.XXXXXX") || exit 2
trap 'rm -rf -- "$work"' EXIT
parts=()
for ((shard = 1; shard <= shards; shard++)); do
  parts+=("$work/$shard$suffix")
  printf '%q ' "$metarel" "$command" --jobs 1 --shard "$shard/$shards" "$output" "${parts[-1]}" "$@"
  echo '>/dev/null'
done >"$work/commands"

# shellcheck disable=SC2317 # The traps call it.
cancel() {
  trap '' INT TERM HUP
  # At this signal, parallel ends its jobs.
  for runner in $(jobs -rp); do kill -s TERM "$runner" || true; done
  wait
  trap - "$1"
  kill -s "$1" $$
}
trap 'cancel INT' INT
trap 'cancel TERM' TERM
trap 'cancel HUP' HUP

# It runs in the background, as bash puts off a trap until a command in the foreground has ended.
PARALLEL_SHELL=bash parallel "${throttle[@]}" <"$work/commands" &
status=0
wait $! || status=$?
trap - INT TERM HUP

# Up to 101, its status counts the shards that failed, as one with a finding does. Only the merge can
# tell whether the run is whole.
if ((status > 101)); then
  echo "GNU parallel did not run the shards." >&2
  exit 2
fi
"$metarel" merge "${parts[@]}" "${merged[@]}"
