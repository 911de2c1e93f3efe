# shellcheck shell=bash
# exec_jvm JAVA JAR ARG... replaces the shell with the JVM, tuned for the command.

exec_jvm() {
  local java=$1 jar=$2 extra
  shift 2
  # A link with that tool's name makes this its stand-in.
  [ "${0##*/}" != infiniband_exporter ] || set -- infiniband-exporter "$@"
  # systemd passes a socket as descriptor 3, and the JDK can inherit only descriptor 0.
  [ "${LISTEN_PID:-}" != $$ ] || [ ! -S /dev/fd/3 ] || exec 0<&3 3<&-
  # The JVM's own warnings would otherwise land in standard output, in the middle of a result.
  local options=(-Xlog:disable -Xlog:all=warning:stderr -XX:+DisplayVMOutputToStderr -XX:+UseSerialGC -XX:-UsePerfData -Xms16m)
  # A young generation of fixed size keeps garbage from growing the process; only the pairs may.
  [ "${1:-}" != flows ] || options+=(-Xms64m -Xmn24m)
  read -ra extra <<<"${RDMAWATCH_JAVA_OPTS:-}"
  exec "$java" "${options[@]}" "${extra[@]}" -jar "$jar" "$@"
}
