# shellcheck shell=bash
# find_jdk exports JAVA_HOME for a JDK that is new enough, whatever the default java is.

jdk_version_needed=25

is_usable_jdk() {
  local line
  [ -x "$1/bin/javac" ] && [ -r "$1/release" ] || return 1
  while IFS= read -r line; do
    if [[ $line =~ ^JAVA_VERSION=\"([0-9]+) ]]; then
      ((BASH_REMATCH[1] >= jdk_version_needed))
      return
    fi
  done <"$1/release"
  return 1
}

find_jdk() {
  local cache=${XDG_CACHE_HOME:-${HOME:-/tmp}/.cache}/rdmawatch/jdk candidate
  # JVM_SEARCH_PATH: folders, separated by colons, that hold one JDK in each subfolder.
  local rest=${JVM_SEARCH_PATH:-/usr/lib/jvm:/usr/java:/opt/java:/opt:${HOME:-}/.sdkman/candidates/java:${HOME:-}/.jdks}:
  local candidates=("${JAVA_HOME:-}")
  while [ -n "$rest" ]; do
    candidates+=("${rest%%:*}"/*)
    rest=${rest#*:}
  done
  for candidate in "${candidates[@]}" "$cache/lib/jvm"; do
    if is_usable_jdk "$candidate"; then
      export JAVA_HOME=$candidate
      return
    fi
  done
  if candidate=$(command -v javac) && candidate=$(readlink -f "$candidate") && is_usable_jdk "${candidate%/bin/javac}"; then
    export JAVA_HOME=${candidate%/bin/javac}
    return
  fi
  if command -v micromamba >/dev/null; then
    echo "rdmawatch: no JDK $jdk_version_needed here; installing conda-forge's openjdk into $cache" >&2
    if micromamba create --yes --quiet --prefix "$cache" --override-channels --channel conda-forge \
      "openjdk=$jdk_version_needed" >&2 </dev/null && is_usable_jdk "$cache/lib/jvm"; then
      export JAVA_HOME=$cache/lib/jvm
      return
    fi
  fi
  echo "rdmawatch: needs a JDK $jdk_version_needed or later; install one (such as openjdk-$jdk_version_needed-jdk) or set JAVA_HOME to it" >&2
  exit 3
}
