include: [register.yaml]

checks:
  - label: unit
    run: [go, test, -json, ./...]
    cwd: src
    env: {LEVEL: 3}
    timeout: 10m
    allowRewrite: [go.sum]
    allowDaemons: true
    outputs: [build/]
    producer: go-test
    requiredTests: ["./store:TestPut"]
    buildInputs: [../shared/**]
    reuse: {env: [GOFLAGS], tools: [go], inputs: [.env], probes: [[go, version]]}
  - label: scan
    run: [scan]
    sourceOnly: the files as they are
    producer: json
    reports: [scan.json]
    json: {pass: ok, tests: total, skipped: skipped, passed: passed}
    findingCodes: [2]
    skipCodes: [77]
    informational: true
    empirical: true
  - {label: pytest, run: [pytest], producer: junit, reports: [out/*.xml]}
  - {label: defaults, run: [true]}
policy: {passAfterFailure: block, waivers: allow}
specs: {checks: [unit]}
nightly: {multiplier: 5, budget: 3h}

models:
  - name: lease
    file: lease.qnt
    init: start
    step: next
    invariants: [ordered]
    witnesses: [expired]
    defects: [{step: nextUnfenced, breaks: ordered}]
    ascendingFolds: true
    replay: ./store:TestConforms
    concurrent: ./store:TestRaces
    race: true
    tags: [fake]
    ci: {main: small, samples: 10, steps: 11, traces: 12, maxStates: 13, maxMemoryMiB: 140, whenTooLarge: sample}
    nightly: {main: large, steps: 20}
    apalache: {length: 8, main: small, timeout: 5m}

proofs:
  - name: order
    dir: lean
    modules: [Order]
    timeout: 7m
    theorems:
      - name: Order.holds
        digest: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
        guards: Order.accept
        defect: Order.acceptAll
        refutation: Order.acceptAll_fails

mutants:
  - id: stale
    defect: An old token is accepted.
    file: store/store.go
    search: token != newest
    replace: "false"
    killedBy: ./store:TestConforms
    race: true
    tags: [fake]
    profile: nightly
    timeout: 30s

mutate:
  packages:
    - package: ./store
      tests: [./api]
      tags: [fake]
      excludeFiles: [purge*.go]
      excludeFunctions: [Store.Remove]
      excludeTests: ["./store:TestCrash"]
      replayKills: 80
  equivalent:
    - {id: "store/store.go:Max:boundary:0619c090d9", reason: Equal operands give the same value.}

corpus: corpus.json
