# shellcheck shell=bash
# install_mstflint gets mstlink and mstreg for the test of access registers. It needs scripts/lib/install.sh.
# Before version 4.31 they cannot use the vendor class, so they come from Debian 13, by way of this machine's own mirror.
# They and their libraries are only unpacked, into the user's cache. They send Sets, and must never see a real port.

install_mstflint() {
  local folder=${XDG_CACHE_HOME:-$HOME/.cache}/rdmawatch/mstflint mirror package
  debian_packages gcc libc6-dev debian-archive-keyring
  [ ! -f "$folder/.installed" ] || return 0
  as_root apt-get update -qq >&2
  # shellcheck disable=SC2016 # apt fills this in.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Component: main' | sed -n 1p)
  if [ -z "$mirror" ]; then
    echo "The test of access registers needs Debian's archive among apt's sources, for the package mstflint" >&2
    exit 1
  fi
  echo "Unpacking mstflint into $folder" >&2
  rm -rf "$folder"
  mkdir -p "$folder"/apt/{lists,archives}/partial
  touch "$folder/apt/status"
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >"$folder/apt/sources.list"
  local apt=(apt-get -qq -o APT::Sandbox::User="$(id -un)" -o Dir::State="$folder/apt" -o Dir::State::status="$folder/apt/status"
    -o Dir::Cache="$folder/apt" -o Dir::Etc::SourceList="$folder/apt/sources.list" -o Dir::Etc::SourceParts=- -o Acquire::Languages=none)
  "${apt[@]}" update >&2
  "${apt[@]}" install --yes --download-only --no-install-recommends mstflint libibmad5 >&2
  for package in "$folder"/apt/archives/*.deb; do
    dpkg-deb --extract "$package" "$folder"
  done
  rm -r "$folder/apt"
  touch "$folder/.installed"
}
