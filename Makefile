# Tools that Surety does not install itself go here. Quint goes to the user's cache on first use.
TOOLS := $(CURDIR)/bin/tools
export PATH := $(TOOLS)/bin:$(PATH)

.PHONY: build test test-browser verify assurance nightly lint bench fuzz lint-tools lean proofs

build:
	go build -o bin/surety ./cmd/surety

# `make lint` runs the whole of vet.
test:
	go test -vet=off -timeout 30m ./...

# The report in headless Chromium, which must be on PATH.
test-browser:
	go test -vet=off -tags browser -run '^TestBrowser' ./claims/internal/view

verify: build
	bin/surety check --progress

nightly: build lean
	bin/surety check --progress --profile nightly

# The claims that need Lean: the theorems with their differential tests, and the audit's own tests.
proofs: build lean
	bin/surety check --progress --profile nightly --claim framing-injective,readiness-exact,proof-audit-can-fail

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

# To spend less CPU, the tools collect garbage less often, and the darwin build, read only for its types, is not optimised.
lint: export GOGC = 400
lint:
	@command -v golangci-lint >/dev/null || { echo 'golangci-lint is missing: install it, or run `make lint-tools`' >&2; exit 1; }
	@command -v actionlint >/dev/null || { echo 'actionlint is missing: install it, or run `make lint-tools`' >&2; exit 1; }
	go vet -tags browser,dist,lean ./...
	GOOS=darwin go vet -gcflags 'all=-N -l -dwarf=false' -tags dist,lean ./...
	golangci-lint run ./...
	actionlint .github/workflows/*.yml docs/recipes/*.yml
	go mod tidy -diff
	cd examples && go vet ./... && golangci-lint run ./... && go mod tidy -diff

lint-tools:
	micromamba create --yes --quiet --prefix $(TOOLS) --channel conda-forge golangci-lint=2.12.2 actionlint=1.7.12

# An archive is HEAD's source with the binary at its top. The binary is built in a clone, so from
# that source and nothing else. The same commit, Go and git give the same bytes.
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
RELEASE ?= $(shell git describe --tags --always --abbrev=12)
.PHONY: dist test-dist
dist:
	@git diff --quiet HEAD || echo 'make dist packs HEAD, without your uncommitted changes' >&2
	rm -rf dist
	git -c advice.detachedHead=false clone --quiet --config core.autocrlf=false . dist/source
	cd dist/source && for platform in $(PLATFORMS); do \
		os=$${platform%/*} arch=$${platform#*/}; name="surety-$(RELEASE)-$$os-$$arch"; \
		CGO_ENABLED=0 GOOS=$$os GOARCH=$$arch GOAMD64=v1 GOARM64=v8.0 GOWORK=off GOFLAGS=-buildvcs=true \
			go build -trimpath -ldflags '-s -w -X main.release=$(RELEASE)' -o bin/surety ./cmd/surety && \
		git -c tar.umask=022 archive --prefix "$$name/" --add-file bin/surety --output "bin/$$name.tar.gz" HEAD || exit; \
	done
	cd dist/source/bin && sha256sum *.tar.gz > checksums.txt && mv *.tar.gz checksums.txt ../..
	rm -rf dist/source

# HEAD's archive for this machine, and `go install` in a clone of it, each run the example.
test-dist:
	go test -vet=off -count=1 -tags dist -timeout 20m -run '^TestDist' ./cmd/surety

# The benchmarks behind docs/performance.md, one at a time, each with the rounds that the page gives.
BENCH := go test -vet=off -run '^$$' -timeout 60m
bench:
	$(BENCH) ./gate/internal/bench -benchtime 11x -bench 'Run|Verify|GoBuild'
	$(BENCH) ./gate/internal/bench -benchtime 21x -bench 'History|Reuse'
	$(BENCH) ./gate/internal/bench -benchtime 1x -bench 'Import|TravelLog'
	$(BENCH) ./quint -benchtime 5x -bench 'Explore$$'
	$(BENCH) ./quint -benchtime 1x -bench ExploreLarge
	$(BENCH) ./replay -benchtime 3x -bench Cover
	$(BENCH) ./mutants -benchtime 1x -bench Mutate
	$(BENCH) ./cmd/surety -benchtime 7x -bench ClaimsCheck
	$(BENCH) ./claims/specs -benchtime 9x -bench Status
	$(BENCH) ./claims/specs/internal/quality -benchtime 1x -bench Measure

# Every fuzz target in turn. An input that fails is saved in its package's testdata/fuzz: commit it with the mend.
FUZZTIME ?= 2m
fuzz:
	@listed=$$(go test -list '^Fuzz' ./...) || { echo "$$listed" >&2; exit 1; }; \
	targets=$$(echo "$$listed" | awk '/^Fuzz/ { names[n++] = $$1 } /^ok/ { for (i = 0; i < n; i++) print $$2 ":" names[i]; n = 0 }'); \
	test -n "$$targets" || { echo 'no fuzz target was found' >&2; exit 1; }; \
	failed=; for target in $$targets; do \
		echo "== $$target"; \
		go test -run '^$$' -fuzz "^$${target#*:}\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 5s "$${target%:*}" || failed="$$failed $$target"; \
	done; \
	test -z "$$failed" || { printf 'failed: %s\n' $$failed >&2; exit 1; }
