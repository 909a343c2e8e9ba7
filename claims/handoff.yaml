claims:
  - id: handoff-passes-only-on-evidence
    statement: A completion receipt passes only if it is filled in and favourable, each command that it says was run has a verified receipt, no required check failed or is pending, what it cites exists, and the change keeps to its scope.
    area: handoff
    layer: example
    evidence:
      - test:./claims/handoff/internal/judge:TestCommandsNeedEvidence
      - test:./claims/handoff/internal/judge:TestScopeAndCitationsMustHold
      - test:./claims/handoff/internal/judge:TestARecordedBaseCannotHideTheChange
      - test:./claims/handoff/internal/judge:TestOnlyAFilledAndFavourableReceiptPasses
      - test:./claims/handoff/internal/judge:TestDraftsRoundTrip
      - test:./claims/handoff/internal/form:TestCommandsAreReadInEveryLayout
      - test:./claims/handoff/internal/form:TestEverySpellingOfAVerdict
      - test:./cmd/surety:TestScripts/handoff_diff
      - test:./claims/handoff/internal/judge:TestOnlyWhatCouldHaveFailedIsCalledChecked
      - mutant:handoff-pending-command-counts
      - mutant:handoff-omitted-failure-unseen
      - mutant:handoff-scope-is-a-prefix
      - mutant:handoff-pattern-is-a-prefix
      - mutant:handoff-line-past-the-end
      - mutant:handoff-empty-diff-chosen
      - mutant:handoff-template-is-a-receipt
    notVerified:
      - Findings, risk, confidence and prose, which are the author's word.
      - A command or a citation that stands in prose, outside the fields for them.

  - id: handoff-excuses-only-itself
    statement: The file of a completion receipt is left out of the checks' input, and no other change is.
    area: handoff
    layer: example
    evidence:
      - test:./gate/internal/survey:TestJoinedHistoriesGiveTheLastWord
      - test:./cmd/surety:TestScripts/handoff_input
      - test:./cmd/surety:TestScripts/handoff_alias
      - test:./cmd/surety:TestScripts/handoff_manifest
      - mutant:handoff-source-file-excused
      - mutant:handoff-any-ancestor-counts
    notVerified:
      - A check whose result depends on the receipt's own file.
      - The joining of histories on inputs that differ only in that file, which no model covers.

  - id: handoff-policy-enforced
    statement: A policy, as it is now and as the base has it, is enforced on the diff, its commits and the recorded commands, and what matches a secret pattern is never shown.
    area: handoff
    layer: example
    evidence:
      - test:./claims/handoff/internal/judge:TestPolicyIsEnforced
      - test:./claims/handoff/internal/judge:TestNoSecretIsShown
      - test:./claims/handoff/internal/policy:TestBlockedToolsAreFoundBehindWrappers
      - test:./cmd/surety:TestScripts/handoff_policy
      - test:./cmd/surety:TestScripts/handoff_hidden
      - mutant:handoff-undone-secret-unseen
      - mutant:handoff-base-policy-dropped
      - mutant:handoff-tool-behind-shell
      - mutant:handoff-secret-written
    notVerified:
      - What a script file, make or a test starts, and what was run outside Surety.
      - Secrets in ignored files, in the checks' logs, or in commit messages.
      - A policy that is in no standing place, and that neither the receipt nor --policy names.
