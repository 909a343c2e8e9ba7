mutants:
  - id: undeclared-exit-code-is-a-finding
    defect: A crash with an undeclared exit code reads as a completed assessment.
    file: gate/internal/produce/conclude.go
    search: 'gaps.some() || exit.some() && !finding'
    replace: 'gaps.some()'
    killedBy: ./gate/internal/produce:TestExitCodesMeanWhatWasDeclared

  - id: failed-tests-pass-on-exit-zero
    defect: Failed tests count only if the command exits with another code than 0.
    file: gate/internal/produce/conclude.go
    search: 't.counts != nil && t.counts.Failed > 0'
    replace: 't.counts != nil && t.counts.Failed > 0 && exitCode != 0'
    killedBy: ./gate/internal/produce:TestExitCodeAndReportMustAgree

  - id: zero-tests-pass
    defect: A run in which no test passed is a pass.
    file: gate/internal/produce/conclude.go
    search: 't.counts.Passed > 0'
    replace: 't.counts.Passed >= 0'
    killedBy: ./gate/internal/produce:TestExitCodeAndReportMustAgree

  - id: skipped-required-test-passes
    defect: A required test counts as passed when it was skipped.
    file: gate/internal/produce/tally.go
    search: 't.seen[key] = max(before, s)'
    replace: 't.seen[key] = max(before, passed)'
    killedBy: ./gate/internal/produce:TestRequiredTestsMustPass

  - id: left-report-accepted
    defect: A report from an earlier run is fresh if its date is recent enough.
    file: gate/internal/produce/files.go
    search: 'existed && written.Equal(before)'
    replace: 'existed && written.Equal(before) && false'
    killedBy: ./gate/internal/produce:TestReportsMustBeFresh

  - id: go-env-flags-ignored
    defect: A filter from go env -w goes unseen.
    file: gate/internal/produce/goenv.go
    search: 'string(out)'
    replace: 'string(out[:0])'
    killedBy: ./gate/internal/produce:TestGoFlagsMustBeDeclared

  - id: json-read-unvalidated
    defect: A JSON document that is cut short, or has a key twice, is believed.
    file: gate/internal/produce/json.go
    search: 'err := validateJSON(data);'
    replace: 'err := validateJSON([]byte("{}"));'
    killedBy: ./gate/internal/produce:TestJSONIsReadStrictly
