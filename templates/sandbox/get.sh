# Usage: get.sh PATH MOST_BYTES
# Prints "MODE SIZE" and, for a file within the limit, its content. Prints nothing if there is no such path.
[ -e "$1" ] || exit 0
status=$(stat -L -c '%f %s' -- "$1") || exit
echo "$status"
if [ -f "$1" ] && [ "${status#* }" -le "$2" ]; then head -c "$2" -- "$1" || true; fi
