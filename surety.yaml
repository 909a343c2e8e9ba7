include:
  - models/models.yaml
  - models/proofs.yaml
  - mutants/mutants.yaml
  - mutants/producers.yaml
  - mutants/gobuild.yaml
  - mutants/reuse.yaml
  - mutants/repositories.yaml
  - mutants/attempts.yaml
  - mutants/store.yaml
  - mutants/travel.yaml
  - mutants/merging.yaml
  - mutants/properties.yaml
  - mutants/proofs.yaml
  - mutants/generated-gate.yaml
  - mutants/generated-history.yaml
  - mutants/register.yaml
  - mutants/handoff.yaml
  - mutants/specs-quality.yaml
  - mutants/specs-verify.yaml
  - mutants/specs.yaml
  - claims/claims.yaml
  - claims/apalache.yaml
  - claims/producers.yaml
  - claims/gobuild.yaml
  - claims/reuse.yaml
  - claims/repositories.yaml
  - claims/attempts.yaml
  - claims/store.yaml
  - claims/travel.yaml
  - claims/merging.yaml
  - claims/properties.yaml
  - claims/proofs.yaml
  - claims/rules.yaml
  - claims/generated.yaml
  - claims/handoff.yaml
  - claims/specs-quality.yaml
  - claims/specs-verify.yaml
  - claims/specs.yaml

nightly: {multiplier: 2, budget: 1h}

checks:
  - label: lint
    run: [make, lint]
  - label: test
    run: [go, test, -count=1, -timeout=30m, -json, ./...]
    producer: go-test
    timeout: 40m
  - label: verify
    run: [make, verify]
    findingCodes: [2] # make's only code
    timeout: 40m

assurance:
  page: docs/assurance.md
  notVerified:
    - The Go toolchain, git, Node, Quint and the operating system, which are trusted.
    - macOS. The code is vetted for it, and tested on Linux only.
    - A hostile process that runs as the same user.
