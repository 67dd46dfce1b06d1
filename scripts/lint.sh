#!/usr/bin/env bash
# Every linter, over all code. `make lint` runs it with the toolchain on PATH.
set -euo pipefail

sources() {
  git ls-files -z --cached --others --exclude-standard "$@"
}

echo "clang-format"
sources '*.cpp' '*.hpp' | xargs -0 clang-format --dry-run --Werror
echo "biome"
node_modules/.bin/biome ci --error-on-warnings
echo "tsc"
node_modules/.bin/tsc
node_modules/.bin/tsc -p web
node_modules/.bin/tsc -p src/gateway/graphql
echo "floors"
node scripts/check-floors.mjs
echo "clang-tidy"
# The toolchain has no Clang compiler, so stddef.h and its like come from GCC.
builtin_headers=$(x86_64-conda-linux-gnu-c++ -print-file-name=include)
sources '*.cpp' |
  xargs -0 -n 4 -P "$(nproc)" clang-tidy -p build --quiet "--extra-arg=-idirafter$builtin_headers" 2>&1 |
  { grep -v -e ' generated\.$' -e '] Processing file ' || true; }
