claims:
  - id: store-calls-linearizable
    statement: Start, poll, cancel and finish calls from several processes on one store, some of which die, each take effect at one instant, as a step of the attempts model. So does a list, for each chain.
    area: gate
    layer: example
    evidence:
      - test:./gate/internal/store:TestConcurrentCallsAreLinearizable
      - test:./gate/internal/store:TestJudgeTellsGoodHistoriesFromBad
      - test:./replay:TestAHistoryThatCannotBeJudgedIsNoPass
      - mutant:store-writers-take-no-turns
    assumptions: [honest-host]
    notVerified:
      - Schedules other than those that the run met, and more than four processes at once.
      - A list is not one snapshot of all chains.
      - Network file systems, and a store shared by several machines.

  - id: store-refuses-disabled-calls
    statement: The store refuses a second finish, the finish of a lost attempt, a waiver of a running one, and a poll or cancel of a handle that it never gave. It then stays in the attempts model's state.
    area: gate
    layer: stateful
    evidence:
      - test:./gate/internal/ready:TestStoreRefusesWhatTheModelDisables
      - mutant:second-finish-acknowledged
    assumptions: [honest-host]
    notVerified:
      - Real files. The disk is in memory.
      - These calls on a damaged history, or with a fault in the refused call itself.
      - Which error each refusal gives.

  - id: store-survives-crashes
    statement: After SIGKILL or a full disk at any write of an attempt, a waiver, a cancel or a reuse, nothing acknowledged is lost, nothing passes that did not, the history verifies, and the next attempt is recorded.
    area: gate
    layer: example
    evidence:
      - test:./gate/internal/store:TestSupervisorKilledAtEveryWrite
      - test:./gate/internal/store:TestSupervisorOnADiskFullOnce
      - test:./gate/internal/store:TestSupervisorOnADiskThatStaysFull
      - test:./gate/internal/store:TestWaiveCancelAndReuseAreWholeOrAbsent
      - test:./gate/internal/durable:TestContentIsSyncedBeforeItsNameAndItsNameBeforeReturn
      - test:./gate/internal/durable:TestFailedWriteLeavesOldOrNew
      - mutant:store-head-before-record
      - mutant:store-failed-sync-acknowledged
      - mutant:store-new-folder-not-synced
    assumptions: [honest-host]
    notVerified:
      - A power cut. Only the order of writes and syncs is checked.
      - A disk that is really full. The error is injected before each system call, so no write is cut short.
      - An event whose writer died or reported an error may still be in effect.

  - id: store-damage-blocks
    statement: A record or head that is altered, cut, deleted, swapped or replaced by another kind of file blocks, and never reads as no attempts. Losing a lock, the counter or the key, or the clock stepping back, loses no history and makes no pass.
    area: gate
    layer: example
    evidence:
      - test:./gate/internal/store:TestEveryAlteredByteIsDamage
      - test:./gate/internal/store:TestMissingOrReplacedHistoryIsDamage
      - test:./gate/internal/store:TestSwappedFilesAreDamage
      - test:./gate/internal/store:TestDamagedReceiptOrLogBlocks
      - test:./gate/internal/store:TestAttemptWithoutItsLockNeverPasses
      - test:./gate/internal/store:TestDamagedSharedFilesLoseNoHistory
      - test:./gate/internal/store:TestResultsAreNotReusedUnderANewKey
      - test:./gate/internal/store:TestOrderOutlastsTheCounterAndTheClock
      - mutant:store-headless-chain-is-empty
      - mutant:store-newest-record-not-missed
      - mutant:store-record-digest-unchecked
      - mutant:store-foreign-record-accepted
      - mutant:store-follows-symlinks
    assumptions: [no-forger, sha256]
    notVerified:
      - Restoring an older copy of a chain together with its head, or deleting a chain's records, head and attempts together.
      - Deleting a record whose writer died before it moved the head.
      - A running attempt's lock file that is taken away and put back, or taken away while its finish is being appended.

  - id: stored-history-keeps-opening
    statement: An evidence folder with every kind of event and every final state still opens with the same attempts, and its checks keep their declaration digests.
    area: gate
    layer: example
    sources:
      - {file: CONTRIBUTING.md, quote: stored keeps working in every later one}
    evidence:
      - test:./gate/internal/store:TestStoredHistoryKeepsOpening
      - test:./gate/internal/store:TestStoredChecksKeepTheirDeclarations
    notVerified:
      - That an older Surety reads what a newer one wrote.

  - id: stored-files-keep-opening
    statement: Stored receipts, manifests, verdicts, results, shards, baselines, proof files, stamps, completion receipts and configs still open with their meaning.
    area: gate
    layer: example
    sources:
      - {file: CONTRIBUTING.md, quote: stored keeps working in every later one}
    evidence:
      - test:./cmd/surety:TestScripts/verify_stored
      - test:./cmd/surety:TestScripts/stored_formats
      - test:./gate/internal/store:TestStoredManifestsKeepOpening
      - test:./internal/promised:TestStoredResultsOpenWhole
      - test:./internal/promised:TestStoredConfigKeepsItsKeysAndDefaults
    notVerified:
      - Optional keys that no stored file has, such as those of a proof's or Apalache's result.
      - That the reports for CI keep their keys. Surety never reads them.

  - id: exported-api-stays
    statement: What is exported outside internal folders is exactly what internal/promised/api.txt lists.
    area: gate
    layer: example
    sources:
      - {file: CONTRIBUTING.md, quote: What a release exported}
    evidence:
      - test:./internal/promised:TestTheAPIIsAsListed
      - test:./internal/promised:TestTheListingShowsEachKindOfBreak
    notVerified:
      - That a function with the same signature behaves the same.
      - The members of an internal type that a signature names without an alias.
      - That nobody deletes a line from the list.
