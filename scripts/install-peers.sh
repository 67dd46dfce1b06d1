#!/usr/bin/env bash
# Usage: install-peers.sh PREFIX
# Installs the outside programs pinned in tests/peers: conda-forge's and PyPI's into PREFIX/env,
# npm's into PREFIX/node_modules.
set -euo pipefail

repository=$(cd "$(dirname "$0")/.." && pwd)
pins=$repository/tests/peers
mkdir -p "$1"
prefix=$(cd "$1" && pwd)
rm -f "$prefix/.complete"

# If make had to download micromamba for the toolchain, use that one and its package cache again.
tools=$(dirname "$prefix")
if [ -x "$tools/micromamba" ]; then
  export PATH=$PATH:$tools MAMBA_ROOT_PREFIX=${MAMBA_ROOT_PREFIX:-$tools/packages}
fi

"$repository/scripts/create-environment.sh" "$pins/environment.yml" "$prefix/env"
"$prefix/env/bin/python" -m pip install --quiet --disable-pip-version-check --root-user-action ignore \
  --only-binary :all: --requirement "$pins/requirements.txt"

cp "$pins/package.json" "$prefix/package.json"
rm -rf "$prefix/node_modules"
npm install --prefix "$prefix" --loglevel error --ignore-scripts --no-package-lock --no-audit --no-fund >/dev/null

touch "$prefix/.complete"
