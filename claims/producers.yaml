claims:
  - id: producers-pass-only-on-evidence
    statement: A producer that counts tests gives a pass only for exit 0 with fresh, whole output in which a test passed, none failed and each required one ran. A bare exit code means what the check declares.
    area: gate
    layer: example
    sources:
      - {file: CONTRIBUTING.md, quote: "unparsed output, zero tests"}
    evidence:
      - test:./gate/internal/produce:TestExitCodesMeanWhatWasDeclared
      - test:./gate/internal/produce:TestExitCodeAndReportMustAgree
      - test:./gate/internal/produce:TestRealGoTestRuns
      - test:./gate/internal/produce:TestGoStreamMustBeWhole
      - test:./gate/internal/produce:TestGoFlagsMustBeDeclared
      - test:./gate/internal/produce:TestRealJUnitReports
      - test:./gate/internal/produce:TestJUnitBadTwins
      - test:./gate/internal/produce:TestReportsMustBeFresh
      - test:./gate/internal/produce:TestRequiredTestsMustPass
      - test:./gate/internal/produce:TestJSONIsReadStrictly
      - test:./gate/internal/produce:TestJSONListsHoldOnlyTests
      - test:./gate/internal/produce:TestReportsBehindLinksCount
      - test:./gate/internal/produce:TestAnotherChecksReportIsAnError
      - mutant:undeclared-exit-code-is-a-finding
      - mutant:failed-tests-pass-on-exit-zero
      - mutant:zero-tests-pass
      - mutant:skipped-required-test-passes
      - mutant:left-report-accepted
      - mutant:go-env-flags-ignored
      - mutant:json-read-unvalidated
    notVerified:
      - A runner that lists a test as passed when it did not run, or a command that copies an old report into place.
      - Who wrote a fresh report, unless it also matches the reports of another check.
      - Filters other than those in GOFLAGS, such as PYTEST_ADDOPTS.
      - JUnit writers other than pytest, Node's runner, Gradle, Maven Surefire and gotestsum.
