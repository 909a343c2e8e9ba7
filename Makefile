# Tools that Surety does not install itself go here. Quint goes to the user's cache on first use.
TOOLS := $(CURDIR)/bin/tools
export PATH := $(TOOLS)/bin:$(PATH)

.PHONY: build test test-browser verify assurance nightly lint bench lint-tools lean proofs

build:
	go build -o bin/surety ./cmd/surety

test:
	go test -timeout 30m ./...

# The report in headless Chromium, which must be on PATH.
test-browser:
	go test -tags browser -run '^TestBrowser' ./claims/internal/view

verify: build
	bin/surety check

nightly: build lean
	bin/surety check --profile nightly

# The claims that need Lean: the theorems with their differential tests, and the audit's own tests.
proofs: build lean
	bin/surety check --profile nightly --claim framing-injective,readiness-exact,proof-audit-can-fail

# Lean brings its own C compiler, so it gets a prefix of its own and only `lean` goes on PATH.
# The outer prefix comes first, because micromamba will not create one in a plain folder.
LEAN_VERSION := $(shell sed 's/.*:v//' models/lean/lean-toolchain)
lean:
	lean --version 2>/dev/null | grep -F '(version $(LEAN_VERSION),' || { \
		{ test -d $(TOOLS)/conda-meta || micromamba create --yes --quiet --prefix $(TOOLS); } && \
		micromamba create --yes --quiet --prefix $(TOOLS)/lean --channel conda-forge lean4=$(LEAN_VERSION) && \
		mkdir -p $(TOOLS)/bin && ln -sf ../lean/bin/lean $(TOOLS)/bin/lean; }

# The committed page, from config alone. `make verify` fails while it is stale.
assurance: build
	bin/surety claims page

lint:
	@command -v golangci-lint >/dev/null || { echo 'golangci-lint is missing: install it, or run `make lint-tools`' >&2; exit 1; }
	@command -v actionlint >/dev/null || { echo 'actionlint is missing: install it, or run `make lint-tools`' >&2; exit 1; }
	go vet -tags browser,lean ./...
	GOOS=darwin go vet -tags browser,lean ./...
	golangci-lint run ./...
	actionlint .github/workflows/*.yml docs/recipes/*.yml
	go mod tidy -diff

lint-tools:
	micromamba create --yes --quiet --prefix $(TOOLS) --channel conda-forge golangci-lint=2.12.2 actionlint=1.7.12

# One package at a time, so that no benchmark shares the cores with another.
bench:
	go test -p 1 -run '^$$' -bench . -timeout 60m ./...
