# Usage: list.sh FOLDER [-o -name SKIPPED]...
# Prints "MODE SIZE ./PATH//" for each file and link. A path may hold a line break, but never two slashes.
cd -- "$1" 2>/dev/null || exit 0
shift
find . ! -name . -type d \( -name '' "$@" \) -prune -o \( -type f -o -type l \) -exec stat -c '%f %s %n//' {} +
# A folder that cannot be read is passed over, but a missing tool is an error.
command -v find >/dev/null && command -v stat >/dev/null
