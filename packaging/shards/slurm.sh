#!/usr/bin/env bash
# Usage: slurm.sh SHARDS FOLDER check|mutate|label ARGS...
# Submits the shards as a job array, waits, and merges them into FOLDER/report.json and
# report.html, or FOLDER/corpus. Exits as one whole run would. The nodes must share the working
# directory. Options for sbatch go in its own variables, such as $SBATCH_PARTITION.
#SBATCH --job-name=metarel
#SBATCH --cpus-per-task=1
set -euo pipefail
if (($# < 4)) || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: $0 SHARDS FOLDER check|mutate|label ARGS..." >&2
  exit 2
fi
shards=$1 folder=$2 command=$3
metarel=${METAREL:-metarel}
output=--json suffix=.json merged=(--json "$folder/report.json" --html "$folder/report.html")
if [[ $command == label ]]; then output=-o suffix='' merged=(-o "$folder/corpus"); fi

# Each task of the array runs this script again, and ends here.
if [[ -n ${METAREL_SHARD_FOLDER:-} ]]; then
  shard=$SLURM_ARRAY_TASK_ID
  exec "$metarel" "$command" --jobs "${SLURM_CPUS_PER_TASK:-1}" --shard "$shard/$shards" \
    "$output" "$METAREL_SHARD_FOLDER/$shard$suffix" "${@:4}" >/dev/null
fi

# A shard of an earlier run must not stand in for one that fails now.
work=$(mkdir -p -- "$folder" && mktemp -d -- "$folder/shards.XXXXXX")
parts=()
for ((shard = 1; shard <= shards; shard++)); do parts+=("$work/$shard$suffix"); done

# A finding makes a task exit with 1. Only the merge can tell whether the run is whole.
METAREL_SHARD_FOLDER=$work sbatch --wait --export=ALL --array="1-$shards" \
  --output="$work/%a.log" "$0" "$@" >&2 || true
status=0
"$metarel" merge "${parts[@]}" "${merged[@]}" || status=$?
if ((status == 2)); then echo "The shards' logs are in $work." >&2; else rm -rf -- "$work"; fi
exit $status
