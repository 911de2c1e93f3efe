# shellcheck shell=bash
# shellcheck disable=SC2154 # version, arch, packager and glibc are from scripts/package.
# Wraps the tree as a tarball and as packages.

exporter_package=rdmawatch-infiniband-exporter
# Most of the bytes are jars and archives, which a higher level hardly shrinks.
gzip_level=2

make_tarball() {
  tar --create --sort=name --format=gnu --owner=root:0 --group=root:0 --directory "${1%/*}" "${1##*/}" | gzip -n "-$gzip_level" >"$2"
}

# make_chart SCRATCH FILE does what "helm package" would, but repeatably.
make_chart() {
  mkdir "$1/chart"
  cp -RL charts/rdmawatch "$1/chart"
  chmod -R u+w,go-w,a+rX "$1/chart"
  set_times "$1/chart"
  make_tarball "$1/chart/rdmawatch" "$2"
}

# fill TEMPLATE [SIZE]
fill() {
  local text
  text=$(<"$1")
  text=${text//@VERSION@/"${version//-/\~}"}
  text=${text//@ARCH@/"$arch"}
  text=${text//@GLIBC@/"$glibc"}
  text=${text//@SIZE@/"${2:-}"}
  echo "${text//@PACKAGER@/"$packager"}"
}

# stage_packages TREE STAGE makes STAGE/PACKAGE, the root of each package's files.
stage_packages() {
  local main=$2/rdmawatch exporter=$2/$exporter_package root
  mkdir -p "$main" "$exporter"/usr/{sbin,share/man/man8}
  cp -al "$1" "$main/usr"
  install -m 644 -Dt "$main/etc/rdmawatch" packaging/config.yml
  install -m 644 -D packaging/debian/lintian-overrides "$main/usr/share/lintian/overrides/rdmawatch"

  ln -s ../bin/rdmawatch "$exporter/usr/sbin/infiniband_exporter"
  ln -s ../man1/rdmawatch-infiniband-exporter.1.gz "$exporter/usr/share/man/man8/infiniband_exporter.8.gz"
  install -m 644 -Dt "$exporter/usr/lib/systemd/system" packaging/systemd/infiniband_exporter@.service

  for root in "$main" "$exporter"; do
    install -m 644 -Dt "$root/usr/share/doc/${root##*/}" packaging/debian/copyright
    printf '%s (%s) unstable; urgency=medium\n\n  * Release %s.\n\n -- %s  %s\n' "${root##*/}" "${version//-/\~}" "$version" \
      "$packager" "$(date -R --date="@$SOURCE_DATE_EPOCH")" | gzip -9n >"$root/usr/share/doc/${root##*/}/changelog.gz"
    set_times "$root"
  done
}

# make_rpms STAGE DIST
make_rpms() {
  local name
  for name in rdmawatch "$exporter_package"; do
    # A package owns the folders that bear its name, and not those of the system above them.
    find "$1/$name" -mindepth 1 \( -type d -printf '%%dir /%P\n' -o -printf '/%P\n' \) |
      sed -e '/^%dir/{/rdmawatch/!d}' -e 's|^/etc/|%config(noreplace) &|' | sort >"$1/$name.files"
  done
  fill packaging/rpm/rdmawatch.spec >"$1/rdmawatch.spec"
  sed 's/%/%%/g' packaging/hooks.sh >"$1/hooks.sh"
  (cd "$1" && rpmbuild -bb rdmawatch.spec --define "stage $1" --define "_topdir $1/rpm" --define "_dbpath $1/rpm/db" \
    --define '_build_name_fmt %%{NAME}-%%{VERSION}-%%{RELEASE}.%%{ARCH}.rpm' --define "_binary_payload w$gzip_level.gzdio" \
    --define '_buildhost localhost' --define 'use_source_date_epoch_as_buildtime 1' \
    --define 'clamp_mtime_to_source_date_epoch 1') >"$1/rpm.log" 2>&1 || {
    cat "$1/rpm.log" >&2
    return 1
  }
  mv "$1"/rpm/RPMS/*.rpm "$2"
}

# make_debs STAGE DIST
# shellcheck disable=SC2016 # These lines are for the packages' scripts.
make_debs() {
  local root=$1/rdmawatch
  debian_control "$root"
  echo /etc/rdmawatch/config.yml >"$root/DEBIAN/conffiles"
  debian_script "$root" postinst 'if [ "$1" = configure ]; then' '  add_user_and_state' \
    '  if [ -z "${2:-}" ]; then enable_agent; else refresh_agent; fi' 'fi'
  debian_script "$root" prerm '[ "$1" != remove ] || stop_agent'
  debian_script "$root" postrm 'if [ "$1" = purge ]; then' '  disable_agent' '  rm -rf /var/lib/rdmawatch /etc/rdmawatch/allow-umad' \
    'fi' reload_units

  root=$1/$exporter_package
  debian_control "$root"
  debian_script "$root" postinst reload_units '[ "$1" != configure ] || refresh_exporters'
  debian_script "$root" prerm '[ "$1" != remove ] || stop_exporters'

  for root in "$1/rdmawatch" "$1/$exporter_package"; do
    dpkg-deb --root-owner-group -Zgzip "-z$gzip_level" --build "$root" "$2" >/dev/null
  done
}

debian_control() {
  local size sums
  size=$(du --apparent-size --summarize --block-size=1K "$1/usr" | cut -f1)
  sums=$(cd "$1" && find usr -type f -print0 | sort -z | xargs -0 md5sum)
  mkdir "$1/DEBIAN"
  echo "$sums" >"$1/DEBIAN/md5sums"
  fill "packaging/debian/${1##*/}.control" "$size" >"$1/DEBIAN/control"
}

# debian_script ROOT NAME LINE...
debian_script() {
  printf '%s\n' '#!/bin/sh' 'set -e' "$(<packaging/hooks.sh)" '' "${@:3}" >"$1/DEBIAN/$2"
  chmod 755 "$1/DEBIAN/$2"
}
