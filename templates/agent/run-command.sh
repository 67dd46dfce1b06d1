# Usage: COMMAND
# Models write for bash, and expect its two streams in the order that they were written.
exec 2>&1
command -v bash >/dev/null && exec bash -c "$1"
exec sh -c "$1"
