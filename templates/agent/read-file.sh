# Usage: FIRST-LINE MOST-BYTES PATH...
# Prints from the first of the paths that exists.
line=$1 size=$2
shift 2
for path; do
  [ -d "$path" ] && { ls -Ap "$path" | tail -n "+$line" | head -c "$size"; exit; }
  [ -f "$path" ] && { tail -n "+$line" "$path" | head -c "$size"; exit; }
done
echo "There is no file $1" >&2
exit 1
