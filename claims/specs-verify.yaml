claims:
  - id: receipts-rest-on-one-run
    statement: "`specs verify` issues a receipt only for a feature whose every proof passed in that run, and only if each attempt passed or failed by its tests alone. It does not pass if any test failed. It loses no stored proof when it is interrupted or killed."
    area: specs
    layer: example
    evidence:
      - test:./claims/specs/internal/marker:TestOnlyAGoTestThatRanProves
      - test:./claims/specs/internal/marker:TestOnlyAJUnitCaseThatRanProves
      - test:./claims/specs/internal/proving:TestOnlyFailingTestsExplainAnAttempt
      - test:./claims/specs/internal/proving:TestATestOfTwoChecksFailsIfEitherDid
      - test:./claims/specs/internal/aside:TestAKilledRunLosesNoProofFile
      - test:./cmd/surety:TestScripts/specs_verify_files
      - test:./claims/specs/internal/marker:TestEachFailureIsShownOnce
      - test:./cmd/surety:TestScripts/specs_verify_unmarked
      - mutant:unmarked-failure-passes
      - mutant:subtest-outlives-its-parent
      - mutant:old-proof-file-counts
      - mutant:skipped-proof-passes
      - mutant:cached-proof-passes
      - mutant:unexplained-exit-believed
      - mutant:later-check-hides-failed-proof
      - mutant:receipt-rests-on-earlier-run
    notVerified:
      - A command that writes a proof file without testing, or copies an old one into place.
      - That a test shows what its rule says.
      - Power cuts.

  - id: audit-matches-only-what-is-bound
    statement: "`specs audit` says MATCH only if a fresh run of HEAD proves the feature, and its rule texts, test files and Scope files are those of the committed receipt."
    area: specs
    layer: example
    evidence:
      - test:./claims/specs/internal/marker:TestEachTestIsFoundInItsFile
      - test:./cmd/surety:TestScripts/specs_audit
      - mutant:audit-ignores-the-digest
    notVerified:
      - A receipt without a digest, which is judged by its vhash alone.
      - A test's helpers in other files, and a test whose file cannot be told.
      - Who wrote a receipt.

  - id: cited-features-are-proved-afresh
    statement: A cited feature passes only if that check's own run proves all its rules by tests. Stored proofs, receipts and stamps count for nothing.
    area: specs
    layer: example
    evidence:
      - test:./cmd/surety:TestScripts/specs_evidence
      - mutant:unproved-feature-evidences
    notVerified:
      - Files that the proofs read outside the config's root, or behind a link.
