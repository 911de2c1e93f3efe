# shellcheck shell=bash
# install_guest_kernel installs what src/test/guest/boot needs. It needs scripts/lib/install.sh.
# The kernel and BusyBox are only unpacked, into the user's cache: installing them would change how this machine boots.

install_guest_kernel() {
  local folder=${XDG_CACHE_HOME:-$HOME/.cache}/rdmawatch/kernel image package
  debian_packages qemu-system-x86 kmod iproute2 ethtool ibverbs-providers ibverbs-utils
  [ ! -f "$folder/.installed" ] || return 0
  as_root apt-get update -qq >&2
  image=$(apt-cache depends linux-image-amd64 2>/dev/null | sed -n 's/^ *Depends: \(linux-image-\)/\1/p') || true
  if [ -z "$image" ]; then
    echo "The kernel test needs Debian on x86-64, for the package linux-image-amd64" >&2
    exit 1
  fi
  echo "Unpacking $image into $folder" >&2
  rm -rf "$folder"
  mkdir -p "$folder"/usr/{bin,lib}
  # Debian 12's packages have these two at the top, and later ones in /usr.
  ln -s usr/bin usr/lib "$folder"
  (cd "$folder" && apt-get download -qq -o APT::Sandbox::User="$(id -un)" "$image" busybox-static) >&2
  for package in "$folder"/*.deb; do
    dpkg-deb --fsys-tarfile "$package" | tar --extract --keep-directory-symlink --directory "$folder"
    rm "$package"
  done
  /sbin/depmod --basedir "$folder" "${image#linux-image-}"
  touch "$folder/.installed"
}

# install_guest_lldpd gets the package, which only the guest installs: here, lldpd would start and announce this machine.
install_guest_lldpd() {
  local folder=${XDG_CACHE_HOME:-$HOME/.cache}/rdmawatch/lldpd
  [ ! -f "$folder/lldpd.deb" ] || return 0
  download_package lldpd "$folder"
  as_root env DEBIAN_FRONTEND=noninteractive apt-get satisfy -qq --yes --no-install-recommends \
    "$(dpkg-deb --field "$folder"/lldpd_*.deb Depends)" >&2
  mv "$folder"/lldpd_*.deb "$folder/lldpd.deb"
}

# install_driver_sources unpacks the files in which the RoCE drivers name their statistics.
install_driver_sources() {
  local folder=${XDG_CACHE_HOME:-$HOME/.cache}/rdmawatch/drivers package
  [ ! -f "$folder/.installed" ] || return 0
  debian_packages xz-utils
  package=$(apt-cache depends linux-source | sed -n 's/^ *Depends: //p')
  download_package "$package" "$folder"
  dpkg-deb --extract "$folder"/*.deb "$folder/package"
  tar --extract --occurrence --transform 's|.*/||' --directory "$folder" --file "$folder/package/usr/src/$package.tar.xz" \
    "$package"/drivers/net/ethernet/{mellanox/mlx5/core/en_stats,broadcom/bnxt/bnxt_ethtool,intel/ice/ice_ethtool,pensando/ionic/ionic_stats}.c
  rm -r "$folder"/*.deb "$folder/package"
  touch "$folder/.installed"
}

# download_package NAME FOLDER makes the folder anew, with that package in it. It needs apt's lists, as install_guest_kernel leaves them.
download_package() {
  echo "Downloading $1 into $2" >&2
  rm -rf "$2"
  mkdir -p "$2"
  (cd "$2" && apt-get download -qq -o APT::Sandbox::User="$(id -un)" "$1") >&2
}
