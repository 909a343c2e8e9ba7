assumptions:
  - id: no-history-forger
    statement: Nobody adds a well-formed record, rewrites a chain and its head together, or deletes all that a check left behind.

claims:
  - id: history-only-grows
    statement: No call removes or changes an attempt or a waiver, wherever its writer is killed or finds the disk full, and an attempt that has ended keeps its state.
    area: attempts
    layer: model
    fullCover: true
    evidence:
      - invariant:attempts/historyOnlyGrows
      - invariant:attempts/terminalIsFinal
      - replay:attempts
      - mutant:unwritten-record-acknowledged
      - mutant:ended-attempt-finishes
      - mutant:finish-read-as-loss
    assumptions: [honest-host]
    notVerified:
      - A loss of power. The replay does not see whether a write was synced.
      - Two writers at once. The model takes one call at a time.
      - More than two attempts, or two departures from plain runs, in one history; three of each at night.

  - id: one-joinable-attempt
    statement: A start joins the running attempt of the same check, declaration and input, and no other; a reusable check, only in the same context. An independent attempt neither joins nor is joined.
    area: attempts
    layer: model
    fullCover: true
    evidence:
      - invariant:attempts/oneJoinableAttempt
      - invariant:attempts/joinsOnlyItsLike
      - invariant:reuse/joinedInOneKnownContext
      - replay:attempts
      - replay:reuse
      - mutant:start-never-joins
      - mutant:independent-start-joins
      - mutant:other-declaration-joined
      - test:./gate/internal/store:TestOnlyTheSameContextJoins
      - mutant:other-context-joined
      - mutant:second-context-joinable
      - mutant:inputs-share-a-chain
    assumptions: [honest-host, sha256]
    notVerified:
      - Starts that race for the lock. The model takes one call at a time.
      - That the two callers have the same environment. A join compares it only for a check that declares reuse.
      - A context that changes while the attempt runs. The comparison is of the contexts as each attempt began.
      - A supervisor whose lock file was deleted. Its attempt is lost, and another can start while its command still runs.

  - id: lost-never-passes
    statement: An attempt that was lost, or whose cancel was acknowledged, never becomes a pass.
    area: attempts
    layer: model
    fullCover: true
    evidence:
      - invariant:attempts/lostNeverPasses
      - invariant:attempts/cancelledNeverPasses
      - replay:attempts
      - mutant:ended-attempt-finishes
      - mutant:lost-attempt-runs-on
      - mutant:cancelled-run-passes
    assumptions: [honest-host]
    notVerified:
      - File systems on which a lock does not end with its process, or is not seen by every reader.
      - That a lost attempt's command has stopped.

  - id: ready-is-earned
    statement: The verdict is ready only if there is a required check, none of them is running, and each has a waiver or a latest attempt that passed, on this input, as it is declared now and as the policy allows.
    area: attempts
    layer: model
    fullCover: true
    evidence:
      - invariant:attempts/readyIsPassedOrWaived
      - invariant:attempts/readyNeedsARequiredCheck
      - invariant:attempts/runningBlocks
      - invariant:attempts/policyHolds
      - replay:attempts
      - mutant:first-attempt-judged
      - mutant:timeout-is-an-exit
      - mutant:old-declaration-is-ready
      - mutant:waiver-outlasts-attempt
      - mutant:waiver-outlasts-declaration
      - mutant:running-attempt-waived
      - mutant:earlier-run-overlooked
      - mutant:ready-for-nothing
      - mutant:one-required-check-suffices
      - mutant:waiver-policy-ignored
      - mutant:retry-policy-ignored
    assumptions: [no-history-forger, sha256]
    notVerified:
      - That every change to a file or to surety.yaml gives another input or declaration. The model has two commits and two commands.
      - Who may waive a check, or edit the policy.
      - A history that changes while the verdict is taken. Its chains are read one after another.
      - More than two attempts, or two departures from plain runs, in one history; three of each at night.

  - id: damage-blocks
    statement: A required check blocks if its history is damaged, or if it rests on a pass whose receipt or log is.
    area: attempts
    layer: model
    fullCover: true
    evidence:
      - invariant:attempts/damageBlocks
      - replay:attempts
      - mutant:newest-record-unmissed
      - mutant:record-digest-unchecked
      - mutant:headless-chain-is-empty
      - mutant:swapped-receipt-accepted
      - mutant:damaged-evidence-is-ready
    assumptions: [no-history-forger, sha256]
    notVerified:
      - The loss of a newest record whose writer died before it moved the head. Nobody was told of that record.
      - Kinds of damage that the model does not list, and damage to two chains at once.

  - id: earned-is-ready
    statement: Under the default policy, the verdict is ready once every required check has passed or is waived, whatever the informational checks did.
    area: attempts
    layer: model
    fullCover: true
    evidence:
      - invariant:attempts/earnedIsReady
      - replay:attempts
      - mutant:informational-check-blocks
    notVerified:
      - Worktree and source-only inputs, and an input that cannot be read.
      - More than two attempts, or two departures from plain runs, in one history; three of each at night.

  - id: ready-is-earned-across-stores
    statement: >-
      With imports, a required check lets a change through only by a local waiver that followed all of them, or if
      some origin's latest attempt is an intact pass, as it is declared now, and no origin says otherwise or has an
      attempt that is unfinished. Neither counts while an import of the check is cut short. No imported attempt is
      joined or reused, and nor is a local pass reused while an origin speaks against it.
    area: attempts
    layer: model
    fullCover: true
    evidence:
      - invariant:across/readyRestsOnAPass
      - invariant:across/noOriginDisagrees
      - invariant:across/unfinishedBlocks
      - invariant:across/cutImportBlocks
      - invariant:across/damagedImportBlocks
      - invariant:across/waiverIsLocalAndInformed
      - invariant:across/importedIsNeverShared
      - invariant:across/disputedPassIsNotReused
      - invariant:across/strictestPolicyHolds
      - invariant:across/earnedAcrossIsReady
      - replay:across
      - mutant:cut-import-is-silent
      - mutant:unfinished-import-is-silent
      - mutant:imported-failure-forgotten
    assumptions: [no-history-forger, sha256]
    notVerified:
      - Who made a bundle, or that every job's bundle was imported.
      - A store that is a copy of another, so that their chains fork.
      - More than two other stores, or four runs, imports, waivers and edits in one history; five at night.

  - id: import-is-order-free
    statement: >-
      What a store holds depends only on which bundles it imported, and not on their order or number. Its own export
      changes nothing, and nor does a call with a damaged bundle.
    area: attempts
    layer: model
    fullCover: true
    evidence:
      - invariant:across/importIsOrderFree
      - invariant:across/importIsIdempotent
      - invariant:across/damagedBundleChangesNothing
      - replay:across
      - mutant:older-export-supersedes
      - mutant:own-export-is-foreign
      - mutant:import-order-chooses-state
    assumptions: [sha256]
    notVerified:
      - The bundle's file format, and kinds of damage that the model does not list.
      - Two imports at once. The model takes one call at a time.
      - More than two other stores, or four runs, imports, waivers and edits in one history; five at night.

  - id: base-only-tightens
    statement: >-
      Under a base, the verdict is ready only if it is so by the base's config and by the change's, and no waiver is
      needed that the base does not grant. To remove, demote or redeclare a check that the base requires is a finding.
    area: attempts
    layer: model
    fullCover: true
    evidence:
      - invariant:across/readyByEitherAlone
      - invariant:across/looseningIsAFinding
      - invariant:across/strictestPolicyHolds
      - replay:across
      - mutant:removed-check-unmissed
      - mutant:empty-base-is-ready
    notVerified:
      - That every edit of a check gives another declaration. The model has two commands.
      - How the base's config is found and read. Only a few of the model's paths are taken through git.
      - More than two checks, or two edits of the configs.
