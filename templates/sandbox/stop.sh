# Usage: stop.sh NAME=VALUE
# Kills each process that has this variable, and its group. They may be forking, so it goes on until none is left.
for round in 1 2 3 4 5; do
  found=
  for process in /proc/[0-9]*; do
    if tr '\0' '\n' <"$process/environ" | grep -qxF -- "$1"; then
      found=$round
      kill -9 "-${process#/proc/}"
      kill -9 "${process#/proc/}"
    fi
  done 2>/dev/null
  [ -n "$found" ] || break
done
