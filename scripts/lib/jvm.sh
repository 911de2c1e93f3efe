# shellcheck shell=bash

# The JVM's own warnings would otherwise land in standard output, in the middle of a result.
jvm_options=(-Xlog:disable -Xlog:all=warning:stderr -XX:+DisplayVMOutputToStderr -XX:+UseSerialGC -XX:-UsePerfData -Xms16m
  -XX:+UseCompactObjectHeaders)
# Or SLF4J and picocli each look for a class by opening every jar.
jvm_options+=(-Dslf4j.provider=io.rdmawatch.platform.log.LogProvider -Dslf4j.internal.verbosity=WARN -Dpicocli.disable.closures=true)
jvm_cache=

# is_short COMMAND: whether start-up is most of its time. The quick compiler alone makes long work several times slower.
is_short() {
  case $1 in
  check | events | status | metrics | links | explain | silence | cables | verify | topology | snapshot | diff | doctor | top | measure) ;;
  *) return 1 ;;
  esac
}

# may_sweep_fabric ARG...: whether an agent may have enough work to repay the optimising compiler's memory and time.
# A wrong guess changes its speed and nothing else.
may_sweep_fabric() {
  local argument previous='' config=${RDMAWATCH_CONFIG_FILE:-}
  [ "$1" = serve ] && [ -z "${RDMAWATCH_FABRIC:-}" ] || return 0
  for argument; do
    [ "$previous" != --config.file ] || config=$argument
    case $argument in
    --fabric | --fabric=* | @*) return 0 ;;
    --config.file=*) config=${argument#*=} ;;
    esac
    previous=$argument
  done
  [ -f "$config" ] && grep -qiE '^[^#]*fabric"?[[:space:]]*:' "$config"
}

# find_cache JAVA JAR sets jvm_cache to the start-up cache's name, and fails unless it is there.
# A stale cache would silently run old code, so its name holds the hash of the jar and of the JDK's release.
# The JVM takes it at any path, but only for a jar of the same time, so that is in the hash too.
find_cache() {
  local hash
  if [[ $jvm_cache != "${2%.jar}"-* ]]; then
    hash=$(stat -c %Y "$2" | cat - "$2" "${1%/bin/java}/release" 2>/dev/null | sha1sum) || true
    jvm_cache=${2%.jar}-${hash:0:16}.aot
  fi
  [ -f "$jvm_cache" ]
}

# make_cache JAVA JAR records the cache beside the jar. It only saves time, so a failure leaves it empty, not to be tried again.
# shellcheck disable=SC2094 # The jar is opened only to be locked.
make_cache() {
  if find_cache "$1" "$2" || [ ! -w "${2%/*}" ]; then return 0; fi
  (
    flock --nonblock 9 || exit 0
    ! find_cache "$1" "$2" || exit 0
    rm -f "${2%.jar}"-*.aot*
    unset LD_PRELOAD
    "$1" "${jvm_options[@]}" -XX:TieredStopAtLevel=1 -cp "$2" io.rdmawatch.cli.CacheablePicocli "$jvm_cache.jar" 9<&- &&
      touch -r "$2" "$jvm_cache.jar"
    # Without machine code, which would be for this CPU: a package or a shared folder takes the cache to others.
    "$1" "${jvm_options[@]}" -XX:TieredStopAtLevel=1 --enable-native-access=ALL-UNNAMED -XX:AOTCacheOutput="$jvm_cache.draft" \
      -XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching -XX:-AOTStubCaching \
      -cp "$jvm_cache.jar:$2" io.rdmawatch.cli.Warmup 9<&- || rm -f "$jvm_cache.draft"
    touch "$jvm_cache.draft" && mv "$jvm_cache.draft" "$jvm_cache"
  ) 9<"$2" >/dev/null 2>&1 </dev/null || true
}

# exec_jvm JAVA JAR ARG... replaces the shell with the JVM, tuned for the command.
exec_jvm() {
  local java=$1 jar=$2
  shift 2
  # A link with that tool's name makes this its stand-in.
  [ "${0##*/}" != infiniband_exporter ] || set -- infiniband-exporter "$@"
  # systemd passes a socket as descriptor 3, and the JDK can inherit only descriptor 0.
  [ "${LISTEN_PID:-}" != $$ ] || [ ! -S /dev/fd/3 ] || exec 0<&3 3<&-
  local options=("${jvm_options[@]}") program=(-jar "$jar")
  if is_short "${1:-}"; then
    options+=(-XX:TieredStopAtLevel=1)
    if find_cache "$java" "$jar" && [ -s "$jvm_cache" ]; then
      options+=(-XX:AOTCache="$jvm_cache" --enable-native-access=ALL-UNNAMED '-Xlog:aot*=off:stderr' '-Xlog:cds*=off:stderr')
      program=(-cp "$jvm_cache.jar:$jar" io.rdmawatch.cli.Main)
    fi
  fi
  # The compiler's scratch memory would otherwise stay resident for good: a quarter of an idle agent's size.
  case ${1:-} in serve | demo | infiniband-exporter)
    # And after a collection the heap shrinks to little more than it holds.
    options+=(-XX:TrimNativeHeapInterval=15000 -XX:MinHeapFreeRatio=10 -XX:MaxHeapFreeRatio=25 -XX:-ShrinkHeapInSteps -XX:NewRatio=3)
    export MALLOC_ARENA_MAX=${MALLOC_ARENA_MAX:-2}
    # Or the JVM wakes four times a second to look for idle locks.
    options+=(-XX:+UnlockDiagnosticVMOptions -XX:AsyncDeflationInterval=15000)
    if may_sweep_fabric "$@"; then
      # A sweep's garbage then fits the young generation.
      options+=(-Xms40m -Xmn24m)
    else
      # What runs once a poll is compiled after minutes, not an hour. Less inlining keeps that code small.
      options+=(-XX:TieredStopAtLevel=1 -XX:CompileThresholdScaling=0.1 -XX:C1MaxInlineSize=20 -XX:C1MaxInlineLevel=4)
      # Such an agent holds little more than this, and starting there saves 1.5 MiB.
      options+=(-Xms8m)
    fi
    ;;
  esac
  # A check, or one sweep of a few thousand ports, then ends before its first garbage collection.
  case ${1:-} in check | metrics) options+=(-Xms64m -Xmn32m '-Dpicocli.converters.excludes=java.sql.*') ;; esac
  # Compiling what only the recording of the cache made hot would be a third of the compiler's work, on a core that the sweep needs.
  [ "${1:-}" != metrics ] || options+=(-XX:+UnlockDiagnosticVMOptions -XX:-AOTReplayTraining)
  # On a large fabric it collects as it goes, and the heap then shrinks to what it holds.
  if [ "${1:-}" = links ]; then
    options+=(-Xms48m -Xmn16m -XX:MinHeapFreeRatio=5 -XX:MaxHeapFreeRatio=10 -XX:-ShrinkHeapInSteps)
    export MALLOC_ARENA_MAX=${MALLOC_ARENA_MAX:-2}
  fi
  # A young generation of fixed size keeps garbage from growing the process; only the pairs may.
  [ "${1:-}" != flows ] || options+=(-Xms64m -Xmn24m)
  # No here-string: before bash 5.1 it needs room in /tmp, and a full disk would end a check with exit code 1.
  set -f
  # shellcheck disable=SC2206 # Split into words on purpose.
  options+=(${RDMAWATCH_JAVA_OPTS:-})
  exec "$java" "${options[@]}" "${program[@]}" "$@"
}
