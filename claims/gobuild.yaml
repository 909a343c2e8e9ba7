claims:
  - id: go-build-is-the-input
    statement: A go-test check passes only if Go can list its build, and each listed file outside the module cache and GOROOT is part of the input or is declared. Its pass is reused only while Go's settings and those files are the same.
    area: gate
    layer: example
    evidence:
      - test:./gate/internal/gobuild:TestWhatIsNotTheInputDoesNotPass
      - test:./gate/internal/gobuild:TestNoAnswerFromGoIsNoPass
      - test:./gate/internal/gobuild:TestWhatIsDeclaredPassesAndIsNamed
      - test:./gate/internal/gobuild:TestOnlyWhatIsSpelledOutLeavesTheRoot
      - test:./gate/internal/gobuild:TestArgvIsReadAsGoReadsIt
      - test:./gate/internal/gobuild:TestOnlyClosedValuesAreInTheClear
      - test:./gate/internal/gobuild:TestReuseSeesEachField
      - test:./gate/internal/gobuild:TestReuseSeesAllOfALocalModule
      - test:./gate/internal/attempt:TestOnlyAJudgedBuildPasses
      - mutant:undeclared-build-input-passes
      - mutant:first-look-at-build-forgotten
      - mutant:build-listed-without-its-flags
      - mutant:replace-target-taken-as-pinned
      - mutant:unknown-build-passes
      - mutant:reuse-blind-to-the-build
      - mutant:reuse-blind-to-replace-data
      - mutant:build-judgement-dropped
    notVerified:
      - Files that Go does not list, such as test data, C libraries, and headers that lie outside the input or that no plain include line names.
      - The flags and variables that a wrapper gives Go, and a file that it makes and deletes.
