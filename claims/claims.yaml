assumptions:
  - id: no-forger
    statement: Nobody rewrites a receipt's facts and its conclusion together. Receipts are hashed, not signed.
  - id: honest-host
    statement: The kernel, the file system and git report the truth.
  - id: sha256
    statement: Nobody can find two inputs with the same SHA-256.

claims:
  - id: verified-ran-as-declared
    statement: A check verifies only if the run had its label, folder, command and input, and no allowance beyond those declared.
    area: gate
    layer: model
    fullCover: true
    evidence:
      - invariant:gate/verifiedRanAsDeclared
      - replay:gate
      - mutant:other-label-accepted
      - mutant:other-cwd-accepted
      - mutant:other-args-accepted
      - mutant:other-mode-accepted
      - mutant:other-description-accepted
      - mutant:undeclared-rewrite-accepted
      - mutant:undeclared-daemons-accepted
    assumptions: [no-forger]
    notVerified:
      - That the executable is the one its name suggests. Its digest is recorded and not judged.
      - That the command tests anything.

  - id: verified-ran-cleanly
    statement: A check verifies only if its command exited 0, in time and uninterrupted, and left no undeclared process.
    area: gate
    layer: model
    fullCover: true
    evidence:
      - invariant:gate/verifiedRanCleanly
      - invariant:gate/passIsClean
      - replay:gate
      - mutant:exit-code-unread
      - mutant:signal-unread
      - mutant:forced-end-unread
      - mutant:conclusion-unread
      - mutant:timeout-passes
      - mutant:interrupt-passes
      - mutant:escape-passes
    assumptions: [no-forger, honest-host]
    notVerified:
      - Descendants that leave the process group on macOS, where they cannot be seen.
      - Work that the command hands to a process that is not its descendant.

  - id: verified-input-unchanged
    statement: A check verifies only if its input was the declared one and stayed so, with no edit even if undone.
    area: gate
    layer: model
    fullCover: true
    evidence:
      - invariant:gate/verifiedInputUnchanged
      - replay:gate
      - mutant:changed-input-unread
      - mutant:dirty-start-unread
      - mutant:restored-edit-passes
      - mutant:head-change-passes
    assumptions: [no-forger, honest-host, sha256]
    notVerified:
      - Ignored files, and files outside the input.
      - A write through an existing memory mapping that is undone.
      - A file that is created and deleted again during the run.

  - id: verified-evidence-intact
    statement: A check verifies only if its logs are whole and its receipt is a plain file in a closed schema.
    area: gate
    layer: model
    fullCover: true
    evidence:
      - invariant:gate/verifiedEvidenceIntact
      - replay:gate
      - mutant:log-size-only
      - mutant:hard-link-accepted
      - mutant:unknown-field-accepted
    assumptions: [no-forger, sha256]
    notVerified:
      - Evidence that changes while it is being verified.

  - id: refused-launches-nothing
    statement: A run that meets an obstacle is refused, and a refused run launches nothing.
    area: gate
    layer: model
    fullCover: true
    evidence:
      - invariant:gate/refusedLaunchesNothing
      - replay:gate
      - mutant:untracked-launches
      - mutant:other-head-launches
    assumptions: [honest-host]
    notVerified:
      - An obstacle that appears between the last look and the launch. The second snapshot fails such a run.

  - id: no-receipt-is-pending
    statement: A check with no receipt is pending, and a manifest verifies only if every check does.
    area: gate
    layer: model
    fullCover: true
    evidence:
      - invariant:gate/noReceiptIsPending
      - invariant:gate/manifestNeedsEveryCheck
      - replay:gate
      - mutant:missing-receipt-verified
      - mutant:one-check-suffices
    notVerified:
      - Manifests of more than two checks, beyond examples.
      - That the manifest declares the checks that matter.

  - id: honest-run-verifies
    statement: A clean run of the declared command on its unchanged input verifies, also with new untracked files or after a move.
    area: gate
    layer: model
    fullCover: true
    evidence:
      - invariant:gate/honestRunVerifies
      - replay:gate
      - mutant:new-files-fail
    assumptions: [honest-host]
    notVerified:
      - File systems that change a file's stamps by themselves.

  - id: recorder-sees-what-happens
    statement: With real git repositories, processes and files, the recorder and the verifier do what the model says.
    area: gate
    layer: example
    evidence:
      - test:./gate:TestGateConformsForReal
      - mutant:refusal-launches
      - mutant:stamps-uncompared
    assumptions: [honest-host]
    notVerified:
      - Most combinations. Each action, pick and reason code is taken at least once.
      - macOS. The test runs on Linux only.

  - id: inputs-read-strictly
    statement: A receipt, a manifest or an evidence path that could be read in two ways is rejected.
    area: gate
    layer: example
    evidence:
      - test:./gate/internal/receipt:TestReceiptsAreReadStrictly
      - test:./gate/internal/receipt:TestExitCodeHasOneSpelling
      - test:./gate/internal/evidence:TestFoldersOnTheWay
      - test:./gate/internal/manifest:TestInvalidCheck
      - mutant:exit-code-coerced
      - mutant:linked-folder-followed
      - mutant:duplicate-check-accepted
    notVerified:
      - Spellings that the examples do not list.
