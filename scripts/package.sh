#!/usr/bin/env bash
# Usage: package.sh FOLDER
# Puts there an archive of the built hone, its SHA-256, and an install.sh that knows both.
set -euo pipefail

name=hone-$(build/hone --version | cut -d' ' -f2)-linux-x86_64
staging=$(mktemp -d)
trap 'rm -rf "$staging"' EXIT
cmake --install build --strip --prefix "$staging/$name" >/dev/null

lacking=$(find "$staging/$name/share/doc/hone/third-party" -type d -empty)
if [ -n "$lacking" ]; then
  echo "error: no archive is made without every licence; delete .toolchain and try again" >&2
  exit 1
fi

mkdir -p "$1"
tar --create --directory "$staging" --sort=name --owner=0 --group=0 --numeric-owner --mtime=@0 \
  --mode=u+w,go+rX,go-w "$name" | gzip --no-name >"$1/$name.tar.gz"
(cd "$1" && sha256sum "$name.tar.gz" >"$name.tar.gz.sha256")
sed "s/@NAME@/$name/; s/@SHA256@/$(cut -d' ' -f1 "$1/$name.tar.gz.sha256")/" scripts/install.sh.in >"$1/install.sh"
chmod +x "$1/install.sh"
echo "Wrote $1/$name.tar.gz, its checksum and install.sh"
