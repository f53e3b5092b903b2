# Shared by the scripts in this folder, which source it.
# shellcheck shell=bash
set -euo pipefail

scripts=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
repository=$(dirname "$scripts")
cache=${XDG_CACHE_HOME:-$HOME/.cache}/tickhall
mkdir -p "$cache"

fail() {
  echo "$(basename "$0"): $*" >&2
  exit 1
}

# Waits for a named lock and holds it until the script ends. Tests run these scripts in parallel.
lock() {
  command -v flock >/dev/null || fail "this needs Linux, with flock; elsewhere, see docs/guide/installing.md"
  exec 9>"$cache/$1.lock"
  flock 9
}

as_root() {
  if ((EUID == 0)); then
    "$@"
  else
    command -v sudo >/dev/null || fail "there is no sudo; have root run this, and try again: $*"
    sudo "$@"
  fi
}

apt_install() {
  command -v apt-get >/dev/null || fail "install these and try again: $*"
  (
    lock apt
    echo "Installing $*"
    as_root apt-get -qq update
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends "$@" 9>&-
  ) >&2
}

# Debian starts a server as it installs it, and at every boot. The tests run their own, so a
# service that was installed only for them must not be left listening.
disable_service() {
  if systemctl --quiet is-enabled "$1" 2>/dev/null; then
    as_root systemctl --quiet disable --now "$1" >&2 || echo "$1 may still be running; stop it with systemctl" >&2
  fi
}

# Prints the address of the Debian archive that this machine's apt uses. Others' repositories, such as
# Docker's, also end in /debian, but have no main component of this release. Cloud images name a list of mirrors.
debian_mirror() {
  local release
  # shellcheck disable=SC1091
  release=$(source /etc/os-release && echo "${VERSION_CODENAME:-stable}")
  apt-get --print-uris update |
    sed -nE "s#^'([^']*/debian(\.list)?)/dists/($release|oldstable|stable|testing|unstable|sid)/main/.*#\1#p" | sed -n 1p
}

# Unpacks Debian packages and all that they depend on into a folder, from the archive that this
# machine's apt uses. The system's own packages are not touched.
#
#   unpack_debian SUITE FOLDER PACKAGE...
unpack_debian() {
  local suite=$1 tree=$2 state=$2.apt mirror
  shift 2
  mirror=$(debian_mirror)
  [[ -n $mirror ]] || fail "apt has no Debian archive among its sources, so $* cannot be fetched"
  mkdir -p "$state/lists/partial" "$state/archives/partial" "$tree"
  touch "$state/status"
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >"$state/suite.list"
  cat >"$state/apt.conf" <<CONF
Dir::Etc::SourceList "$state/suite.list";
Dir::Etc::SourceParts "-";
Dir::State::Lists "$state/lists";
Dir::State::Status "$state/status";
Dir::Cache "$state";
APT::Sandbox::User "$(id -un)";
APT::Install-Recommends "false";
Acquire::Languages "none";
CONF
  apt-get -qq -c "$state/apt.conf" update
  apt-get -qq -c "$state/apt.conf" install --download-only "$@"
  find "$state/archives" -name '*.deb' -print0 | xargs -0 -I{} dpkg-deb --extract {} "$tree"
  rm -rf "$state"
}
