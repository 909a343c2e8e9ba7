# Tools that Surety does not install itself go here. Quint goes to the user's cache on first use.
TOOLS := $(CURDIR)/bin/tools
export PATH := $(TOOLS)/bin:$(PATH)

.PHONY: build test verify lint bench lint-tools

build:
	go build -o bin/surety ./cmd/surety

test:
	go test -timeout 30m ./...

verify: build
	bin/surety check

lint:
	@command -v golangci-lint >/dev/null || { echo 'golangci-lint is missing: install it, or run `make lint-tools`' >&2; exit 1; }
	go vet ./...
	GOOS=darwin go vet ./...
	golangci-lint run ./...
	go mod tidy -diff

lint-tools:
	micromamba create --yes --quiet --prefix $(TOOLS) --channel conda-forge golangci-lint=2.12.2

# One package at a time, so that no benchmark shares the cores with another.
bench:
	go test -p 1 -run '^$$' -bench . -timeout 60m ./...
