# What `surety run` records and `surety ready` demands.
checks:
  - label: unit
    run: [go, test, -count=1, -json, ./...]
    producer: go-test
  - label: race
    run: [go, test, -count=1, -json, -race, -run, TestStoreIsLinearizable, ./store]
    producer: go-test

# The rest is what `surety check` runs and judges.
models:
  - name: lease
    file: models/lease.qnt
    invariants: [writesOrdered, oneHolder]
    witnesses: [twoWorkersWrote, staleCallRefused]
    defects:
      - {step: stepUnfenced, breaks: writesOrdered}
      - {step: stepOneToken, breaks: oneHolder}
    replay: ./store:TestStoreConforms
    concurrent: ./store:TestStoreIsLinearizable
    ci: {main: lease_small, samples: 100, steps: 20, traces: 100}
    nightly: {main: lease_medium, samples: 1000, steps: 40, traces: 1000}

mutants:
  - id: stale-token-accepted
    defect: Any token will do while someone's lease is live.
    file: store/store.go
    search: "token != s.token || "
    replace: ""
    killedBy: ./store:TestStoreConforms
  - id: live-lease-taken
    defect: A worker acquires a lease that is held.
    file: store/store.go
    search: "if s.live(now) {"
    replace: "if false {"
    killedBy: ./store:TestStoreConforms
  # The replay cannot see this one: its clock moves in whole seconds.
  - id: expiry-in-whole-seconds
    defect: A lease ends up to a second early.
    file: store/store.go
    search: "now.Before(s.expires)"
    replace: "now.Unix() < s.expires.Unix()"
    killedBy: ./store:TestALeaseLastsExactlyItsTTL
  # Nor this one, and neither can the race detector: every access is still under the lock.
  - id: acquire-in-two-steps
    defect: Acquire lets go of the lock between finding the lease free and taking it.
    file: store/store.go
    search: "s.token++"
    replace: "s.mu.Unlock(); now = s.now(); s.mu.Lock(); s.token++"
    killedBy: ./store:TestStoreIsLinearizable
    race: true
  # Only the race detector sees this one: tokens never fall, so every answer is still right.
  - id: token-read-unlocked
    defect: An old token is turned away before the lock is taken.
    file: store/store.go
    search: "change func(now time.Time)) error {"
    replace: "change func(now time.Time)) error { if token < s.token { return ErrStale }"
    killedBy: ./store:TestStoreIsLinearizable
    race: true

assumptions:
  - {id: one-store, statement: All workers talk to one store.}
  - {id: steady-clock, statement: The store's clock never goes back.}

claims:
  - id: writes-ordered
    statement: No write lands after one with a newer token.
    layer: model
    fullCover: true
    evidence: ["invariant:lease/writesOrdered", "replay:lease", "mutant:stale-token-accepted"]
    assumptions: [one-store, steady-clock]
    notVerified:
      - More than two workers, three leases or two writes; at night, five leases and four writes.
      - A token that the store never issued.
  - id: one-holder
    statement: The store never takes calls from two workers under one lease.
    layer: model
    fullCover: true
    evidence: ["invariant:lease/oneHolder", "replay:lease", "mutant:live-lease-taken"]
    assumptions: [one-store, steady-clock]
    notVerified:
      - More than two workers or three leases; at night, five leases.
      - A worker that shares its token, or guesses another's.
  - id: exact-expiry
    statement: A lease that is not renewed takes writes for exactly its ttl.
    layer: property
    evidence: ["test:./store:TestALeaseLastsExactlyItsTTL", "mutant:expiry-in-whole-seconds"]
    assumptions: [steady-clock]
    notVerified:
      - A ttl of over a day, or of zero or less.
      - A renewal between whole seconds.
      - A real clock.
  - id: calls-atomic
    statement: Concurrent calls each take effect at one instant, as the model allows, with no data race.
    layer: example
    race: true
    evidence: ["test:./store:TestStoreIsLinearizable", "mutant:acquire-in-two-steps", "mutant:token-read-unlocked"]
    assumptions: [steady-clock]
    notVerified:
      - Schedules that these runs did not meet.
      - More than three workers.
  - id: survives-restart
    statement: Tokens keep rising after the store restarts.
    layer: none
    status: not-verified
    reason: The store is in memory. A new one starts again at token 1.
    notVerified: [All of it.]
