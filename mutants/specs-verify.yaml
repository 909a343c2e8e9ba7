mutants:
  - id: old-proof-file-counts
    defect: Proof files stay in place during a run, so one from an earlier run reads as fresh.
    file: claims/specs/internal/aside/aside.go
    search: 'os.Rename(abs, abs+Suffix)'
    replace: 'os.Link(abs, abs+Suffix)'
    killedBy: ./claims/specs/internal/aside:TestAKilledRunLosesNoProofFile

  - id: skipped-proof-passes
    defect: A Go test that was skipped proves its rule.
    file: claims/specs/internal/marker/gotest.go
    search: 'gotest.Passed: Passed,'
    replace: 'gotest.Passed: Passed, gotest.Skipped: Passed,'
    killedBy: ./claims/specs/internal/marker:TestOnlyAGoTestThatRanProves

  - id: cached-proof-passes
    defect: A result from Go's test cache proves its rule.
    file: claims/specs/internal/marker/gotest.go
    search: 'case pkg.Cached:'
    replace: 'case false:'
    killedBy: ./claims/specs/internal/marker:TestOnlyAGoTestThatRanProves

  - id: unexplained-exit-believed
    defect: The proofs of a command that failed count, though no failing test explains its exit.
    file: claims/specs/internal/proving/believe.go
    search: 'case failures == 0:'
    replace: 'case failures < 0:'
    killedBy: ./claims/specs/internal/proving:TestOnlyFailingTestsExplainAnAttempt

  - id: later-check-hides-failed-proof
    defect: A test that fails in one check and passes in the next is stored as a pass.
    file: claims/specs/internal/proving/proving.go
    search: '} else if !p.Passed() {'
    replace: '} else {'
    killedBy: ./claims/specs/internal/proving:TestATestOfTwoChecksFailsIfEitherDid

  - id: receipt-rests-on-earlier-run
    defect: A feature gets a receipt though some of its proofs are from an earlier run.
    file: claims/specs/verify.go
    search: '!maps.Equal(tally(fresh.Entries), tally(merged.Entries))'
    replace: '!maps.Equal(tally(merged.Entries), tally(merged.Entries))'
    killedBy: ./cmd/surety:TestScripts/specs_verify_files

  - id: unmarked-failure-passes
    defect: A verification passes though a test without a marker failed.
    file: claims/specs/verify.go
    search: 'len(r.Failing)+len(r.Unmarked) > 0'
    replace: 'len(r.Failing) > 0'
    killedBy: ./cmd/surety:TestScripts/specs_verify_unmarked

  - id: subtest-outlives-its-parent
    defect: A subtest whose assertion failed on its parent's T proves its rule.
    file: claims/specs/internal/marker/gotest.go
    search: 'byItself[name] && proof.Outcome == Passed'
    replace: 'byItself[name] && proof.Outcome == Failed'
    killedBy: ./claims/specs/internal/marker:TestEachFailureIsShownOnce

  - id: audit-ignores-the-digest
    defect: An audit says MATCH of any receipt whose feature passes.
    file: claims/specs/audit.go
    search: '} else if standing.Holds {'
    replace: '} else {'
    killedBy: ./cmd/surety:TestScripts/specs_audit

  - id: unproved-feature-evidences
    defect: A cited feature passes when none of its proofs failed, though some did not run.
    file: claims/specs/prove.go
    search: 'case !f.Status.Proved():'
    replace: 'case f.Total == 0:'
    killedBy: ./cmd/surety:TestScripts/specs_evidence
