# shellcheck shell=bash
# build_if_stale ROOT brings ROOT/target/rdmawatch.jar up to date. All its output goes to standard error.

is_stale() {
  local jar=$1/target/rdmawatch.jar
  [ ! -f "$jar" ] || [ ! -d "$1/target/lib" ] || [ -n "$(find "$1/pom.xml" "$1/src/main" -newer "$jar" -print -quit)" ]
}

build_if_stale() {
  is_stale "$1" || return 0
  if ! command -v mvn >/dev/null; then
    echo "rdmawatch: needs Maven to build; install it (the package is called maven)" >&2
    exit 3
  fi
  (
    cd "$1" && mkdir -p target || exit
    # Several commands may start at once; one builds and the others wait for it.
    exec 9>target/build.lock
    flock 9
    is_stale "$1" || exit 0
    echo "rdmawatch: building (the first time takes a minute or two)"
    mvn --batch-mode --quiet -Dstyle.color=never -Dmaven.test.skip=true package 9>&- && touch target/rdmawatch.jar
  ) >&2 </dev/null || {
    echo "rdmawatch: the build failed; see the messages above" >&2
    exit 3
  }
}
