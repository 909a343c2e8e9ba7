claims:
  - id: imported-attempts-agree-or-block
    statement: With imported attempts, a check passes only if some origin speaks under its declaration, and each that does has a pass that verifies. No local run, reuse or earlier waiver overrides an imported failure, and no imported attempt is joined or reused.
    area: gate
    layer: example
    evidence:
      - test:./gate/internal/store:TestEachOriginSpeaksForItself
      - test:./gate/internal/store:TestPolicySeesAnImportedFailure
      - test:./gate/internal/store:TestLosingWhatWasImportedBlocks
      - test:./gate/internal/store:TestImportsAreNeverJoinedOrReused
      - mutant:imported-pass-outvotes-failure
      - mutant:other-declaration-hides-imported-failure
      - mutant:imported-pass-of-other-declaration
      - mutant:waiver-outlasts-import
      - mutant:imported-evidence-unchecked
      - mutant:reuse-over-imported-failure
    assumptions: [no-forger, sha256]
    notVerified:
      - A bundle that nobody imports. Its failures are not known to be missing.
      - The Lean theorems about the verdict say nothing of a check that has imports.

  - id: import-is-checked-and-whole
    statement: Import adds nothing unless every bundle is whole and within its limits. It is idempotent, its order does not matter, and after a crash or a full disk at any write, the checks that it reached block until it is repeated.
    area: gate
    layer: example
    evidence:
      - test:./gate/internal/store:TestBadCargoChangesNothing
      - test:./gate/internal/store:TestDamagedHistoryNeitherExportsNorImports
      - test:./gate/internal/store:TestImportIsIdempotentAndOrderFree
      - test:./gate/internal/store:TestImportCutShortIsNeverReady
      - test:./gate/internal/bundle:TestMalformedBundleIsRefused
      - test:./gate/internal/bundle:TestEntriesAreLimited
      - test:./gate/internal/bundle:TestBundleSurvivesAnotherZipProgram
      - test:./gate/internal/bundle:TestStoredBundleKeepsImporting
      - mutant:half-an-import-counts
      - mutant:carried-file-unchecked
      - mutant:carried-imports-unmissed
    assumptions: [no-forger, sha256]
    notVerified:
      - Crashes on real files. The disk is in memory, and each write is whole or absent.
      - A history that was ready before an import may stay so if the import fails, as a check that it did not reach is unchanged.
      - Imports that run at the same time as each other, or as a reader.
      - The limits on the number and the total size of records.
