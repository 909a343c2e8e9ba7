assumptions:
  - id: reuse-declared-whole
    statement: A reusable check depends on nothing but its declaration, its input, the base variables and what its `reuse` names.
  - id: key-is-private
    statement: Only Surety uses the evidence folder's key.

claims:
  - id: reused-from-same-context
    statement: A result is reused only if a run passed with the same producer, command, config, coverage, repository, snapshot, declared inputs, tools, probe output and variables, and each could be read.
    area: reuse
    layer: model
    fullCover: true
    evidence:
      - invariant:reuse/reusedIsFromSameContext
      - replay:reuse
      - mutant:reuse-ignores-context
      - mutant:reuse-ignores-new-field
      - mutant:reuse-hashes-names-only
      - mutant:reuse-trusts-commit-for-bytes
      - test:./gate/internal/declared:TestObserveSeesChanges
      - test:./gate/internal/declared:TestObserveSaysWhatIsUnknown
    assumptions: [reuse-declared-whole, honest-host, sha256]
    notVerified:
      - That the declaration is complete. Ignored files, the home folder, a tool's libraries, the network and the clock count only if declared or probed.
      - The replay is given each context as a table. Reading one from real files, tools and probes is shown by examples.
      - More than three calls, or more than two departures from the plain way.

  - id: reused-context-was-stable
    statement: A result is not reused if its context was seen to change, or a file of it was written and put back, during the run or while the result was being read.
    area: reuse
    layer: model
    fullCover: true
    evidence:
      - invariant:reuse/reusedRanUndisturbed
      - invariant:reuse/reuseWasUndisturbed
      - replay:reuse
      - mutant:reuse-overlooks-undone-change
      - mutant:reuse-keeps-disturbed-context
      - mutant:reuse-looks-once
      - mutant:reuse-overlooks-symlinks
    assumptions: [honest-host]
    notVerified:
      - A probe's output that changes and changes back, and a file that is created and deleted, between two looks.
      - A change after the last look. `ready` reads the input again, but not the tools, variables or ignored files.

  - id: reused-is-the-last-word
    statement: A pass is not reused while an attempt on its input runs, or once another has begun or gone wrong after it.
    area: reuse
    layer: model
    fullCover: true
    evidence:
      - invariant:reuse/reusedIsTheLastWord
      - replay:reuse
      - mutant:reuse-beside-running-attempt
      - mutant:reuse-overlooks-later-failure
      - mutant:reuse-appends-blindly
    assumptions: [honest-host]
    notVerified:
      - An attempt that began before the pass and was lost after it. A loss has no place in the order, so the pass is reused.
      - Joins, waivers, and more than two attempts at once.

  - id: reused-record-is-sound
    statement: A result is reused only if its receipt and logs are intact, and its record was written with this store's key.
    area: reuse
    layer: model
    fullCover: true
    evidence:
      - invariant:reuse/reusedEvidenceIsIntact
      - invariant:reuse/reusedIsThisStoresOwn
      - replay:reuse
      - mutant:reuse-skips-evidence
      - mutant:reuse-accepts-any-key
    assumptions: [key-is-private, sha256]
    notVerified:
      - An evidence folder that is put back, whole, to an earlier state.
      - The check's reports and outputs, which a reuse neither reads nor restores.

  - id: reuse-only-where-allowed
    statement: An independent run, an empirical check and a check without `reuse` never give or take a reused result.
    area: reuse
    layer: model
    fullCover: true
    evidence:
      - invariant:reuse/reuseOnlyWhereAllowed
      - replay:reuse
      - mutant:reuse-takes-independent-run
      - mutant:reuse-answers-independent-call
    notVerified:
      - That a check whose result varies by chance is marked empirical.

  - id: unchanged-is-reused
    statement: A reusable check that has just passed, undisturbed, is reused for as long as nothing changes.
    area: reuse
    layer: model
    fullCover: true
    evidence:
      - invariant:reuse/unchangedIsReused
      - replay:reuse
      - mutant:reuse-only-once
    notVerified:
      - Checks that write to their own tools or declared inputs, and probes whose output varies. These always run.
