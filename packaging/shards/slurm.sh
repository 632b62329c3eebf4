#!/usr/bin/env bash
# Usage: slurm.sh SHARDS[%AT_ONCE] FOLDER check|mutate|label ARGS...
# Submits the shards as a job array, waits, and merges them into FOLDER/report.json and
# report.html, or FOLDER/corpus. Exits as one whole run would, and cancels the job if it is
# interrupted. The nodes must share the working directory. Options for sbatch go in its own
# variables, such as $SBATCH_PARTITION.
#SBATCH --job-name=metarel
#SBATCH --cpus-per-task=1
set -euo pipefail
if (($# < 4)) || [[ ! $1 =~ ^[1-9][0-9]*(%[1-9][0-9]*)?$ ]]; then
  echo "usage: $0 SHARDS[%AT_ONCE] FOLDER check|mutate|label ARGS..." >&2
  exit 2
fi
shards=${1%\%*} folder=$2 command=$3
metarel=${METAREL:-metarel}
output=--json suffix=.json merged=(--json "$folder/report.json" --html "$folder/report.html")
if [[ $command == label ]]; then output=-o suffix='' merged=(-o "$folder/corpus"); fi

# Each task of the array runs this script again, and ends here.
if [[ -n ${METAREL_SHARD_FOLDER:-} ]]; then
  shard=$SLURM_ARRAY_TASK_ID
  exec "$metarel" "$command" --jobs "${SLURM_CPUS_PER_TASK:-1}" --shard "$shard/$shards" \
    "$output" "$METAREL_SHARD_FOLDER/$shard$suffix" "${@:4}" >/dev/null
fi

if [[ $(realpath -m -- "$folder") == *\\* ]]; then
  echo "Slurm cannot write logs below a folder with a backslash in its name. Choose another." >&2
  exit 2
fi
# A shard of an earlier run must not stand in for one that fails now.
work=$(mkdir -p -- "$folder" && mktemp -d -- "$folder/shards.XXXXXX") || exit 2
# Slurm looks for patterns such as %j in the whole path of a log.
logs=$(realpath -- "$work")
parts=()
for ((shard = 1; shard <= shards; shard++)); do parts+=("$work/$shard$suffix"); done

# Sets job and cluster from sbatch's answer, ID or ID;CLUSTER. It fails while there is none.
read_job() {
  [[ $(<"$work/job") =~ ([0-9]+)(;(.+))?$ ]] && job=${BASH_REMATCH[1]} cluster=${BASH_REMATCH[3]}
}

# shellcheck disable=SC2317 # The traps call it.
cancel() {
  trap '' INT TERM HUP
  # A submission that is under way may still succeed.
  for ((tries = 0; tries < 50; tries++)); do
    if read_job || [[ -z $(jobs -rp) ]]; then break; fi
    sleep 0.1
  done
  for waiter in $(jobs -rp); do kill "$waiter" || true; done
  if ! read_job; then
    rm -rf -- "$work"
  elif scancel ${cluster:+"--clusters=$cluster"} "$job"; then
    echo "Cancelled job $job. Its logs are in $work." >&2
  else
    echo "Job $job may still be running. Cancel it with scancel." >&2
  fi
  trap - "$1"
  kill -s "$1" $$
}
: >"$work/job"
trap 'cancel INT' INT
trap 'cancel TERM' TERM
trap 'cancel HUP' HUP

# It runs in the background, as bash puts off a trap until a command in the foreground has ended.
METAREL_SHARD_FOLDER=$work sbatch --parsable --wait --export=ALL --array="1-$1" \
  --output="${logs//%/%%}/%a.log" "$0" "$@" >"$work/job" &
status=0
wait $! || status=$?
trap - INT TERM HUP

# A finding also makes sbatch exit with 1. Only the merge can tell whether the run is whole.
if ((status != 0)) && ! read_job; then
  echo "sbatch did not submit the job, so nothing ran." >&2
  rm -rf -- "$work"
  exit 2
fi
status=0
"$metarel" merge "${parts[@]}" "${merged[@]}" || status=$?
if ((status == 2)); then echo "The shards' logs are in $work." >&2; else rm -rf -- "$work"; fi
exit $status
