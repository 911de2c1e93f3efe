# shellcheck shell=bash
# The node agent beside node_exporter on one sysfs tree, for scripts that have read bench.sh.
# shellcheck disable=SC2154

# start_both SYSFS ARG... sets ours and theirs to the pages' addresses.
start_both() {
  local log=$scratch/exporter-$RANDOM.log
  start "$log" prometheus-node-exporter --collector.disable-defaults --collector.infiniband ${exporter_flag:+"$exporter_flag"} --web.disable-exporter-metrics \
    --path.sysfs "$1" --web.listen-address 127.0.0.1:0
  exporter_pid=$!
  await "$log" 'Listening on'
  theirs=http://$(grep -m1 'Listening on' "$log" | grep -o '127[0-9.:]*')/metrics
  start_agent --path.sysfs "$@"
  ours=$agent_url/metrics
}

scrape_for() {
  local end=$((SECONDS + $1))
  while ((SECONDS < end)); do
    curl --silent --fail --compressed --noproxy '*' --output /dev/null --output /dev/null "$ours" "$theirs"
    sleep 15
  done
}

# idle_cost WHAT SYSFS prints the rows of HOST_MINUTES (10) of polls and scrapes. The CPU time is that of their second half.
idle_cost() {
  local half=$((${HOST_MINUTES:-10} * 30)) work="the agent on $1, polled and scraped every 15 s" began our_ticks their_ticks
  local peer="node_exporter${exporter_flag:+ with \`$exporter_flag\`}"
  echo "host: watching $1 for $((2 * half)) s" >&2
  start_both "$2"
  # A scrape that comes just after a poll would share its reading.
  sleep 7
  scrape_for "$half"
  began=$SECONDS our_ticks=$(ticks_run "$agent_pid") their_ticks=$(ticks_run "$exporter_pid")
  scrape_for "$half"
  row_at_most "$work: memory" "$(peak_mib "$agent_pid")" MiB 80 "$peer" "$(peak_mib "$exporter_pid")"
  row_at_most "$work: CPU" "$(percent_since "$agent_pid" "$our_ticks" "$began")" "% of a core" 0.2 \
    "$peer" "$(percent_since "$exporter_pid" "$their_ticks" "$began")"
}

# percent_since PID TICKS SECONDS
percent_since() { awk "BEGIN { printf \"%.2f\", 100 * ($(ticks_run "$1") - $2) / $(getconf CLK_TCK) / ($SECONDS - $3) }"; }
