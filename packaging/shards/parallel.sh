#!/usr/bin/env bash
# Usage: parallel.sh SHARDS FOLDER check|mutate|label ARGS...
# Runs the shards with GNU parallel, and merges them into FOLDER/report.json and report.html, or
# FOLDER/corpus. Exits as one whole run would. Options for parallel go in $PARALLEL.
set -euo pipefail
if (($# < 4)) || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: $0 SHARDS FOLDER check|mutate|label ARGS..." >&2
  exit 2
fi
shards=$1 folder=$2 command=$3
shift 3
metarel=${METAREL:-metarel}
output=--json suffix=.json merged=(--json "$folder/report.json" --html "$folder/report.html")
if [[ $command == label ]]; then output=-o suffix='' merged=(-o "$folder/corpus"); fi

# A shard of an earlier run must not stand in for one that fails now.
work=$(mkdir -p -- "$folder" && mktemp -d -- "$folder/shards.XXXXXX")
parts=()
for ((shard = 1; shard <= shards; shard++)); do
  parts+=("$work/$shard$suffix")
  printf '%q ' "$metarel" "$command" --jobs 1 --shard "$shard/$shards" "$output" "${parts[-1]}" "$@"
  echo '>/dev/null'
done >"$work/commands"

# A finding makes a shard exit with 1. Only the merge can tell whether the run is whole.
PARALLEL_SHELL=bash parallel <"$work/commands" || true
status=0
"$metarel" merge "${parts[@]}" "${merged[@]}" || status=$?
rm -rf -- "$work"
exit $status
