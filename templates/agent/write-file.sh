# Usage: PATH < CONTENT
[ -p "$1" ] && { echo "$1 is a pipe" >&2; exit 1; }
mkdir -p "${1%/*}/" && exec cat >"$1"
