version: "2"

run:
  build-tags: [browser, dist, lean]

linters:
  default: standard
  enable: [bidichk, copyloopvar, depguard, durationcheck, errname, errorlint, forbidigo, gocritic, intrange, makezero, misspell, nilnesserr, nolintlint, revive, unconvert, usestdlibvars, wastedassign]
  settings:
    nolintlint: {require-explanation: true, require-specific: true}
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^gopter\.(NewProperties|Properties|TestParameters|Default.*Parameters.*|MinGenParam.*|Prop\.Check|Gen\.Sample)$
          msg: run properties with seeds.Check and seeds.Stateful
    # Imports run one way: cmd, harness, claims, mutants, (gate, replay, seeds), quint, internal.
    depguard:
      rules:
        subprocesses:
          files: ["!$test", "!**/internal/proc/*.go"]
          deny: [{pkg: os/exec, desc: only internal/proc starts subprocesses}]
        strict-json:
          files: ["!$test"]
          deny: [{pkg: encoding/json, desc: it accepts duplicate and miscased keys; use json v2}]
        claims:
          files: ["${base-path}/claims/**"]
          deny:
            - {pkg: github.com/surety/surety/harness}
        mutants:
          files: ["${base-path}/mutants/**"]
          deny:
            - {pkg: github.com/surety/surety/harness}
            - {pkg: github.com/surety/surety/claims}
        libraries:
          files: ["${base-path}/replay/**", "${base-path}/seeds/**", "${base-path}/quint/**"]
          deny:
            - {pkg: github.com/surety/surety/harness}
            - {pkg: github.com/surety/surety/claims}
            - {pkg: github.com/surety/surety/mutants}
            - {pkg: github.com/surety/surety/gate}
        quint:
          files: ["${base-path}/quint/**", "!$test"]
          deny:
            - {pkg: github.com/surety/surety/replay}
            - {pkg: github.com/surety/surety/seeds}
        gate:
          list-mode: lax
          files: ["${base-path}/gate/**", "!$test"]
          allow: [github.com/surety/surety/gate, github.com/surety/surety/internal]
          deny: [{pkg: github.com/surety/surety, desc: the gate imports only internal}]
        internal:
          list-mode: lax
          files: ["${base-path}/internal/**", "!$test"]
          allow: [github.com/surety/surety/internal]
          deny: [{pkg: github.com/surety/surety, desc: internal is the lowest layer}]
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports: {local-prefixes: [github.com/surety/surety]}

issues: {max-issues-per-linter: 0, max-same-issues: 0}
