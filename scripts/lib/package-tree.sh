# shellcheck shell=bash
# Puts together the one tree of files that the tarball, the packages and the image hold. It is laid out like /usr.

# Jetty and Jackson also name java.desktop, and the Parquet reader jdk.incubator.vector, for parts that go unused here.
runtime_modules=java.logging,java.management,java.naming,java.net.http,java.sql,java.xml,jdk.jfr,jdk.management,jdk.net,jdk.unsupported
quick_jvm=(-XX:TieredStopAtLevel=1 -XX:+UseSerialGC)

# make_tree TREE SCRATCH
make_tree() {
  local home=$1/lib/rdmawatch
  copy_files "$1"
  link_runtime "$home/runtime"
  list_dependencies "$2"
  "$JAVA_HOME/bin/java" "${quick_jvm[@]}" -cp target/rdmawatch.jar src/build/java/io/rdmawatch/build/PackageFiles.java \
    "$1" "$2/bom.json" /usr/share/ca-certificates/mozilla
  gzip -9n "$1"/share/man/man1/*
  install -m 644 -Dt "$home/lib/org/sqlite/native/Linux/$(uname -m)" "target/lib/org/sqlite/native/Linux/$(uname -m)"/*.so
  # The JVM takes a cache only for jars of the size and time that it recorded, so their time is final from here on.
  set_times "$1"
  record_caches "$home"
  chmod -R u+w,go-w,a+rX "$1"
  set_times "$1"
}

set_times() {
  find "$@" -exec touch --no-dereference --date="@$SOURCE_DATE_EPOCH" {} +
}

copy_files() {
  local share=$1/share/rdmawatch
  install -D packaging/launcher "$1/bin/rdmawatch"
  install -m 644 -Dt "$1/lib/rdmawatch" target/rdmawatch.jar scripts/lib/jvm.sh
  install -m 644 -Dt "$1/lib/systemd/system" packaging/systemd/rdmawatch{.service,.socket,-drain.service,-drain.timer}
  install -m 644 -Dt "$1/lib/udev/rules.d" packaging/systemd/70-rdmawatch.rules
  install -m 644 -D packaging/systemd/sysusers.conf "$1/lib/sysusers.d/rdmawatch.conf"
  install -m 644 -Dt "$share/examples" packaging/examples/* packaging/config.yml
  cp -RL docs integrations LICENSE "$share"
  [ ! -f README.md ] || cp README.md "$share"
}

link_runtime() {
  "$JAVA_HOME/bin/jlink" "${quick_jvm[@]/#/-J}" --add-modules "$runtime_modules" --no-header-files --no-man-pages --output "$1"
  rm -f "$1"/bin/{jfr,keytool} "$1/lib/jexec"
  find "$1" -type f \( -name '*.so' -o -perm -u+x \) -exec strip --strip-unneeded {} +
}

# list_dependencies FOLDER writes bom.json there.
list_dependencies() {
  MAVEN_OPTS="${MAVEN_OPTS:-} ${quick_jvm[*]}" mvn --batch-mode --quiet -Dstyle.color=never \
    org.cyclonedx:cyclonedx-maven-plugin:2.9.1:makeBom -DoutputDirectory="$1" -DoutputFormat=json -DprojectType=application \
    -DincludeProvidedScope=false -DincludeBomSerialNumber=false -Dcyclonedx.skipAttach=true >"$1/bom.log" 2>&1 </dev/null || {
    cat "$1/bom.log" >&2
    return 1
  }
}

# The JDK's own classes, for every command, and the program's, for the short ones.
# shellcheck disable=SC2154 # jvm_cache is from jvm.sh.
record_caches() {
  local java=$1/runtime/bin/java
  # With this collector and a fixed heap, the archive is the same each time. Any collector can use it.
  "$java" -Xshare:dump -XX:+UseCompactObjectHeaders -XX:+UseG1GC -Xms128m -Xmx128m >/dev/null
  make_cache "$java" "$1/rdmawatch.jar"
  if [ ! -s "$jvm_cache" ]; then
    echo "scripts/package: the linked runtime could not record the start-up cache; does runtime_modules lack one?" >&2
    return 1
  fi
}

# oldest_glibc TREE SCRATCH prints the newest symbol version that any native code asks for, that inside the jars too.
oldest_glibc() {
  local jar folder=$2/native
  mkdir "$folder"
  # SQLite's engine is in the tree already.
  for jar in "$1"/lib/rdmawatch/lib/{snappy-java,jline-native}-*.jar; do
    # JLine has Debian's name for arm64, and the kernel's for x86-64.
    (cd "$folder" && "$JAVA_HOME/bin/jar" xf "$jar" org/{xerial/snappy/native,jline/nativ}/Linux/{"$(uname -m)","$(dpkg --print-architecture)"}/)
  done
  find "$1/lib/rdmawatch" "$folder" -type f \( -name '*.so' -o -perm -u+x \) -exec readelf --version-info {} + |
    grep -oP 'Name: GLIBC_\K[0-9.]+' | sort -V | tail -n 1
}
