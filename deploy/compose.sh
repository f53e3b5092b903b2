# Sourced by backup and restore. Runs whichever Compose is installed, on this repository's file
# unless COMPOSE_FILE names another.
# shellcheck shell=bash
set -euo pipefail

compose() (
  [[ -n ${COMPOSE_FILE:-} ]] || cd "$(dirname "${BASH_SOURCE[0]}")/.."
  if docker compose version &>/dev/null; then docker compose "$@"; else docker-compose "$@"; fi
)

fail() {
  echo "$(basename "$0"): $*" >&2
  exit 1
}
