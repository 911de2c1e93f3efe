# shellcheck shell=sh
# What both package formats do around an installation. scripts/package puts this at the head of each of their scripts.

systemd_runs() {
  [ -d /run/systemd/system ]
}

reload_units() {
  ! systemd_runs || systemctl daemon-reload || true
}

# control ACTION UNIT... does nothing in a chroot or an image that is being built, and obeys Debian's policy-rc.d.
control() {
  systemd_runs || return 0
  if command -v deb-systemd-invoke >/dev/null; then deb-systemd-invoke "$@" || true; else systemctl "$@" || true; fi
}

# The folder is the service's from the start, because "check" gives what root writes there to the folder's owner.
add_user_and_state() {
  getent group rdmawatch >/dev/null || groupadd --system rdmawatch
  getent passwd rdmawatch >/dev/null || useradd --system --gid rdmawatch --no-create-home --home-dir /var/lib/rdmawatch \
    --shell /usr/sbin/nologin --comment "rdmawatch agent" rdmawatch
  [ -d /var/lib/rdmawatch ] || mkdir -m 0755 /var/lib/rdmawatch
  # State that root wrote before there was a package.
  [ "$(stat -c %u /var/lib/rdmawatch/)" != 0 ] || chown -hR rdmawatch:rdmawatch /var/lib/rdmawatch/
}

enable_agent() {
  for link in /etc/systemd/system/*.wants/infiniband_exporter*.service; do
    [ -L "$link" ] || continue
    echo "rdmawatch.service is not enabled, as ${link##*/} has its port; see /usr/share/rdmawatch/docs/install.md"
    return 0
  done
  ! command -v systemctl >/dev/null || systemctl --quiet --no-reload enable rdmawatch.service || true
  refresh_agent
}

# After an upgrade, what ran goes on with the new files.
refresh_agent() {
  reload_units
  control try-restart rdmawatch.service
  if systemd_runs && systemctl --quiet is-enabled rdmawatch.service; then control start rdmawatch.service; fi
  refresh_exporters
}

refresh_exporters() {
  ! systemd_runs || systemctl try-restart 'infiniband_exporter@*.service' || true
}

stop_exporters() {
  ! systemd_runs || systemctl stop 'infiniband_exporter@*.service' || true
}

stop_agent() {
  control stop rdmawatch-drain.timer rdmawatch.socket rdmawatch.service
}

disable_agent() {
  rm -f /etc/systemd/system/*.wants/rdmawatch.service /etc/systemd/system/*.wants/rdmawatch.socket /etc/systemd/system/*.wants/rdmawatch-drain.timer
}
