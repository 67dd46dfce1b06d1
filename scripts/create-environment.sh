#!/usr/bin/env bash
# Usage: create-environment.sh MANIFEST PREFIX
# Creates the conda environment of MANIFEST at PREFIX, with whichever package manager is at hand.
set -euo pipefail

manifest=$1
prefix=$2
micromamba_release=2.9.0-0
releases=${MICROMAMBA_RELEASES:-https://github.com/mamba-org/micromamba-releases/releases/download}

fail() {
  echo "error: $*" >&2
  exit 1
}

download() {
  if command -v curl >/dev/null; then
    curl --fail --silent --show-error --location --retry 2 --output "$2" "$1"
  else
    wget --quiet --output-document "$2" "$1"
  fi || fail "could not download $1; install micromamba, mamba or conda and run make again"
}

# Nothing is left at $1 unless it matches the checksum published beside it.
download_micromamba() {
  local address=$releases/$micromamba_release/micromamba-linux-64 expected actual
  echo "Downloading micromamba $micromamba_release" >&2
  download "$address" "$1.part"
  download "$address.sha256" "$1.sha256"
  read -r expected _ <"$1.sha256" || true
  read -r actual _ < <(sha256sum <"$1.part")
  if [ "$expected" != "$actual" ]; then
    rm -f "$1.part"
    fail "the checksum of $address is $actual, but its makers published $expected"
  fi
  chmod +x "$1.part"
  mv "$1.part" "$1"
}

[ "$(uname -sm)" = "Linux x86_64" ] || fail "hone builds on Linux x86-64 only; this is $(uname -sm)"

tools=$(dirname "$prefix")
mkdir -p "$tools"
manager=$(type -P micromamba || type -P mamba || type -P conda || true)
if [ -z "$manager" ]; then
  manager=$tools/micromamba
  [ -x "$manager" ] || download_micromamba "$manager"
  export MAMBA_ROOT_PREFIX=$tools/packages
fi

echo "Installing $manifest with ${manager##*/}" >&2
rm -rf "$prefix"
if [ "${manager##*/}" = micromamba ]; then
  "$manager" create --yes --quiet --override-channels --channel conda-forge --prefix "$prefix" --file "$manifest"
else
  CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$manager" env create --quiet --prefix "$prefix" --file "$manifest"
fi
