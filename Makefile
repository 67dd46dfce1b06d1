# Every target installs what it needs under .toolchain/ and node_modules/. See CONTRIBUTING.md.
PREFIX ?= $(HOME)/.local
TOOLCHAIN := $(CURDIR)/.toolchain/env

toolchain := .toolchain/env/.complete
packages := node_modules/.complete
peers := .toolchain/peers/.complete
bench_peers := .toolchain/bench-peers/.complete

export PATH := $(TOOLCHAIN)/bin:$(PATH)
export HONE := $(CURDIR)/build/hone
# make looks for plain commands on the PATH it started with, so each recipe has to go through a shell.
SHELL := /usr/bin/env bash
.SHELLFLAGS := -eu -o pipefail -c
node_test := node --test --test-concurrency=2 --test-reporter=spec

.PHONY: all demo test test-real test-corpus bench lint format docs install package clean
.NOTPARALLEL:

all: build/build.ninja
	@cmake --build build --target hone

demo: all
	@node examples/demo/run.mjs

test: all
	@cmake --build build --target unit-tests
	build/unit-tests --gtest_brief=1
	build/hone test tests/sdk/*.test.ts
	$(node_test) tests/cli/*.test.mjs

test-real: all $(peers)
	@cmake --build build --target unit-tests
	$(node_test) tests/real/*.test.mjs

test-corpus: all $(peers)
	@test -d "$(CORPUS)" || { echo "usage: make test-corpus CORPUS=DIR SUITES=DIR SKILL_KITS=DIR (see CONTRIBUTING.md)" >&2; exit 2; }
	@cmake --build build --target unit-tests
	CORPUS="$(CORPUS)" $(node_test) tests/corpus/*.test.mjs

bench: all $(peers) $(bench_peers)
	@cmake --build build --target empty-program gate-simulation
	@node bench/run.mjs $(ONLY)

lint: build/build.ninja
	@scripts/lint.sh

format: $(toolchain) $(packages)
	git ls-files -z --cached --others --exclude-standard '*.cpp' '*.hpp' | xargs -0 clang-format -i
	node_modules/.bin/biome check --write

docs: all
	build/hone lint --explain all > docs/rules.md
	build/hone help --markdown > docs/commands.md

install: all
	@cmake --install build --strip --prefix "$(PREFIX)"

package: all
	@scripts/package.sh build/package

clean:
	rm -rf build

build/build.ninja: $(toolchain) $(packages)
	@cmake --fresh --log-level=WARNING -S . -B build -G Ninja --toolchain cmake/toolchain.cmake

$(toolchain): environment.yml
	@scripts/create-environment.sh environment.yml "$(TOOLCHAIN)"
	@touch $@

$(packages): package-lock.json $(toolchain)
	@npm ci --silent --ignore-scripts
	@touch $@

$(peers): tests/peers/environment.yml tests/peers/package.json tests/peers/requirements.txt $(toolchain)
	@scripts/install-peers.sh "$(CURDIR)/.toolchain/peers"
	@touch $@

# These are large, and no test needs them.
$(bench_peers): bench/peers/package.json $(toolchain)
	@mkdir -p $(@D) && cp $< $(@D)
	@npm install --prefix $(@D) --loglevel error --ignore-scripts --no-package-lock --no-audit --no-fund >/dev/null
	@touch $@
