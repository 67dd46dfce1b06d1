# Usage: keep.sh WORKSPACE [ENTRYPOINT...]
# The first process of a container. It lasts as long as hone holds its stdin, so however hone ends, the
# container does too.
echo "hone is ready"
read -r _ && cd "$1" || exit
shift
"$@" </dev/null >/dev/null 2>&1 &
head -n 1 >/dev/null
