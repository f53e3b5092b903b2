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
  exec 9>"$cache/$1.lock"
  flock 9
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

apt_install() {
  command -v apt-get >/dev/null || fail "install these and try again: $*"
  (
    lock apt
    as_root apt-get -qq update
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends "$@" 9>&-
  ) >&2
}

# Prints the address of Debian's main archive, as this machine's apt knows it.
debian_mirror() {
  apt-get --print-uris update | sed -n "s|^'\(.*/debian\)/dists/.*|\1|p" | sed -n 1p | grep . ||
    fail "apt has no Debian archive among its sources"
}
