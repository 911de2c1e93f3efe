# shellcheck shell=bash
# Shared by the benchmarks, which run from the project's root. Rows go to standard output, progress to standard error.

# shellcheck source=scripts/lib/install.sh
. scripts/lib/install.sh
# shellcheck source=scripts/lib/jdk.sh
. scripts/lib/jdk.sh

export LC_ALL=C.UTF-8
# No benchmark may reach a real metadata service or use real credentials.
export AWS_EC2_METADATA_SERVICE_ENDPOINT=http://127.0.0.1:9 AWS_ACCESS_KEY_ID=made-up AWS_SECRET_ACCESS_KEY=made-up
find_jdk
rdmawatch=$PWD/rdmawatch
scratch=$(mktemp -d)
started=()
trap 'stop_all; rm -rf "$scratch"' EXIT

# start LOG COMMAND... runs a command in the background until stop_all or the end of the benchmark. $! is its id.
start() {
  local log=$1
  shift
  "$@" >"$log" 2>&1 <&0 &
  started+=($!)
  disown
}

# SIGKILL, because a program inside ibsim's shim may ignore anything else.
stop_all() {
  [ ${#started[@]} = 0 ] || kill -KILL "${started[@]}" 2>/dev/null || true
  started=()
}

# await FILE PATTERN waits up to two minutes for a line.
await() {
  local try
  for ((try = 0; try < 1200; try++)); do
    grep -qs "$2" "$1" && return
    sleep 0.1
  done
  echo "no '$2' in $1:" >&2
  tail -n 5 "$1" >&2
  exit 1
}

# start_agent ARG... runs "rdmawatch serve" on a free loopback port and sets agent_url and agent_pid.
# shellcheck disable=SC2034 # They are for the caller.
start_agent() {
  local log=$scratch/agent-$RANDOM.log
  start "$log" env XDG_STATE_HOME="$scratch" RDMAWATCH_STATE_DIR="$log.state" ${agent_preload:+"LD_PRELOAD=$agent_preload"} \
    "$rdmawatch" serve --web.listen-address 127.0.0.1:0 "$@"
  agent_pid=$!
  await "$log" 'listening on'
  agent_url=$(grep -o -m1 'http://127[0-9.:]*' "$log")
}

# spread turns one number a line into "MEDIAN LEAST GREATEST", the form of every figure here.
spread() {
  sort -g | awk '{ v[NR] = $1 } END { if (!NR) exit 1; print (v[int((NR + 1) / 2)] + v[int(NR / 2) + 1]) / 2, v[1], v[NR] }'
}

# seconds COMMAND... prints the time of one run, which must succeed.
seconds() {
  local begin=$EPOCHREALTIME end
  "$@" >/dev/null 2>"$scratch/stderr" || {
    echo "failed: $*" >&2
    cat "$scratch/stderr" >&2
    return 1
  }
  end=$EPOCHREALTIME
  awk "BEGIN { print $end - $begin }"
}

# repeat N COMMAND... prints the figure of N runs of a command that prints one number.
repeat() {
  local count=$1 run
  shift
  for ((run = 0; run < count; run++)); do "$@" || return; done | spread
}

# take_turns N FUNCTION... times each N times, one after the other, so that a slow spell of the machine hits all alike.
take_turns() {
  local count=$1 run name
  shift
  for ((run = 0; run < count; run++)); do
    for name; do seconds "$name" >>"$scratch/$name.times"; done
  done
}

# figure_of FUNCTION prints what take_turns measured.
figure_of() { spread <"$scratch/$1.times"; }

# scrape_seconds URL [CURL_OPTION...] prints the time from the request to the last byte.
scrape_seconds() {
  curl --silent --show-error --fail --noproxy '*' --output /dev/null --write-out '%{time_total}\n' "$@"
}

# gzip_scrape_seconds URL does the same as Prometheus asks. Inflating, like parsing, is the scraper's work and is left out.
gzip_scrape_seconds() { scrape_seconds "$1" --header 'Accept-Encoding: gzip'; }

# series_at URL prints how many series of devices the page has.
series_at() { curl --silent --fail --noproxy '*' "$1" | grep -c 'device="'; }

# ticks_run PID prints a process's CPU time, in the unit of "getconf CLK_TCK".
ticks_run() { awk '{ print $14 + $15 }' "/proc/$1/stat"; }

# peak_mib PID prints a running process's peak resident memory.
peak_mib() {
  awk '/^VmHWM:/ { printf "%.0f\n", $2 / 1024 }' "/proc/$1/status"
}

show_seconds() {
  awk '{ f = $1 < 1 ? "%.0f ms (%.0f-%.0f)" : "%.2f s (%.2f-%.2f)"; k = $1 < 1 ? 1000 : 1; if ($1 < 0.01) gsub(/0f/, "1f", f); printf f, $1 * k, $2 * k, $3 * k }' <<<"$1"
}

# row WORK OURS PEER THEIRS RESULT TARGET MET, where MET is an awk condition, or empty without a target.
row() {
  local verdict=
  [ -z "$7" ] || verdict=$(awk "BEGIN { print ($7) ? \"met\" : \"**missed**\" }")
  echo "| $1 | $2 | $3 | $4 | $5 | $6 | $verdict |"
}

# row_faster WORK FIGURE PEER FIGURE [TIMES]: we should be at least so many times faster.
row_faster() {
  local ratio
  ratio=$(awk "BEGIN { print ${4%% *} / ${2%% *} }")
  row "$1" "$(show_seconds "$2")" "$3" "$(show_seconds "$4")" "$(printf '%.1f times as fast' "$ratio")" "${5:+at least $5}" "${5:+$ratio >= $5}"
}

# row_within WORK FIGURE PEER FIGURE [TIMES]: we should take at most so many times as long.
row_within() {
  local ratio
  ratio=$(awk "BEGIN { print ${2%% *} / ${4%% *} }")
  row "$1" "$(show_seconds "$2")" "$3" "$(show_seconds "$4")" "$(printf '%.2f times as long' "$ratio")" "${5:+at most $5}" "${5:+$ratio <= $5}"
}

# row_at_most WORK VALUE UNIT LIMIT [PEER VALUE]
row_at_most() {
  row "$1" "$2 $3" "${5:-}" "${6:+$6 $3}" "" "at most $4 $3" "$2 <= $4"
}
