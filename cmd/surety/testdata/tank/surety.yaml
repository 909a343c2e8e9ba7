models:
  - name: tank
    file: models/tank.qnt
    invariants: [neverOverflows]
    witnesses: [full]
    defects: [{step: stepUnguarded, breaks: neverOverflows}]
    replay: ./tank:TestConforms
    ci: {samples: 30, steps: 6, traces: 30}

mutants:
  - id: overflow-allowed
    defect: The tank takes one unit too many.
    file: tank/tank.go
    search: "t.Level+n > capacity"
    replace: "t.Level+n > capacity+1"
    killedBy: ./tank:TestConforms

assumptions:
  - {id: one-user, statement: One goroutine uses a tank.}

claims:
  - id: never-overflows
    statement: A tank never holds more than its capacity.
    layer: model
    evidence: ["invariant:tank/neverOverflows", "replay:tank", "mutant:overflow-allowed"]
    assumptions: [one-user]
    notVerified: [Amounts above two.]
  - id: drains
    statement: A drained tank is empty.
    layer: example
    evidence: ["test:./tank:TestDrain"]
    notVerified: [Other levels than two.]
