models:
  - name: gate
    file: models/gate.qnt
    invariants:
      - verifiedRanAsDeclared
      - verifiedRanCleanly
      - verifiedInputUnchanged
      - verifiedEvidenceIntact
      - refusedLaunchesNothing
      - passIsClean
      - noReceiptIsPending
      - manifestNeedsEveryCheck
      - honestRunVerifies
    defects:
      - {step: stepIgnoresArgs, breaks: verifiedRanAsDeclared}
      - {step: stepIgnoresOutputs, breaks: verifiedRanAsDeclared}
      - {step: stepIgnoresFingerprint, breaks: verifiedRanAsDeclared}
      - {step: stepTrustsConclusion, breaks: verifiedRanCleanly}
      - {step: stepComparesContentOnly, breaks: verifiedInputUnchanged}
      - {step: stepOverlooksNewFiles, breaks: verifiedInputUnchanged}
      - {step: stepChecksLogSizeOnly, breaks: verifiedEvidenceIntact}
      - {step: stepLaunchesThenRefuses, breaks: refusedLaunchesNothing}
      - {step: stepPassesOnExitZero, breaks: passIsClean}
      - {step: stepMissingIsFine, breaks: noReceiptIsPending}
      - {step: stepOverlooksPending, breaks: manifestNeedsEveryCheck}
      - {step: stepCountsNewFiles, breaks: honestRunVerifies}
    witnesses:
      - committedRunVerified
      - sourceOnlyRunVerified
      - worktreeRunVerified
      - pinnedRunVerified
      - editedOutputVerified
      - allowedRewriteVerified
      - allowedDaemonVerified
      - refusalRejected
      - forgeryRejected
      - damagedPassRejected
      - runningIsPending
    replay: ./gate:TestGateConforms
    ci: {main: gate_ci, samples: 1000, steps: 14, traces: 1000}
    nightly: {main: gate_nightly, samples: 1500, steps: 20, traces: 1500}

  - name: reuse
    file: models/reuse.qnt
    invariants:
      - reusedIsFromSameContext
      - reusedRanUndisturbed
      - reuseWasUndisturbed
      - reusedIsTheLastWord
      - reusedEvidenceIsIntact
      - reusedIsThisStoresOwn
      - reuseOnlyWhereAllowed
      - unchangedIsReused
      - joinedInOneKnownContext
    defects:
      - {step: stepIgnoresTools, breaks: reusedIsFromSameContext}
      - {step: stepComparesValuesOnly, breaks: reusedRanUndisturbed}
      - {step: stepLooksOnce, breaks: reuseWasUndisturbed}
      - {step: stepAsksOnlyTheLatest, breaks: reusedIsTheLastWord}
      - {step: stepAppendsBlindly, breaks: reusedIsTheLastWord}
      - {step: stepSkipsEvidence, breaks: reusedEvidenceIsIntact}
      - {step: stepAcceptsAnyKey, breaks: reusedIsThisStoresOwn}
      - {step: stepReusesIndependent, breaks: reuseOnlyWhereAllowed}
      - {step: stepReusesOnce, breaks: unchangedIsReused}
      - {step: stepJoinsTheUnknown, breaks: joinedInOneKnownContext}
    witnesses:
      - reuseOfAReuse
      - reuseInAChangedContext
      - reuseAfterAnEarlierFailure
      - refusalNamesTwoFields
      - unknownFieldRefused
      - undoneChangeRefused
      - newerPassRefused
      - disturbedRunRefused
      - runShared
    replay: ./gate/internal/reuse:TestReuseConforms
    ci: {main: reuse_ci, samples: 1000, steps: 8, traces: 1000}
    nightly: {main: reuse_nightly, samples: 1500, steps: 10, traces: 1500}

  - name: attempts
    file: models/attempts.qnt
    invariants:
      - historyOnlyGrows
      - oneJoinableAttempt
      - joinsOnlyItsLike
      - terminalIsFinal
      - lostNeverPasses
      - cancelledNeverPasses
      - readyIsPassedOrWaived
      - readyNeedsARequiredCheck
      - runningBlocks
      - damageBlocks
      - policyHolds
      - earnedIsReady
    defects:
      - {step: stepRetryOverwrites, breaks: historyOnlyGrows}
      - {step: stepNeverJoins, breaks: oneJoinableAttempt}
      - {step: stepJoinsOtherInput, breaks: joinsOnlyItsLike}
      - {step: stepCancelsEnded, breaks: terminalIsFinal}
      - {step: stepFinishesLost, breaks: lostNeverPasses}
      - {step: stepIgnoresCancel, breaks: cancelledNeverPasses}
      - {step: stepAnyPassCounts, breaks: readyIsPassedOrWaived}
      - {step: stepWaiverLasts, breaks: readyIsPassedOrWaived}
      - {step: stepReadyForNothing, breaks: readyNeedsARequiredCheck}
      - {step: stepSeesOnlyLatest, breaks: runningBlocks}
      - {step: stepIgnoresDamage, breaks: damageBlocks}
      - {step: stepIgnoresEvidence, breaks: damageBlocks}
      - {step: stepIgnoresPolicy, breaks: policyHolds}
      - {step: stepCountsInformational, breaks: earnedIsReady}
    witnesses:
      - readyAfterRetry
      - readyByWaiver
      - readyWithTwoRequired
      - readyDespiteInformational
      - readyAfterLoss
      - startJoined
      - twoRunAtOnce
      - cleanRunLost
      - cleanRunCancelled
      - attemptTimedOut
    replay: ./gate/internal/ready:TestAttemptsConform
    concurrent: ./gate/internal/store:TestConcurrentCallsAreLinearizable
    ci: {main: attempts_ci, samples: 1000, steps: 8, traces: 1000}
    nightly: {main: attempts_nightly, samples: 1500, steps: 12, traces: 1500}

  - name: across
    file: models/attempts_across.qnt
    invariants:
      - readyRestsOnAPass
      - noOriginDisagrees
      - unfinishedBlocks
      - cutImportBlocks
      - importIsOrderFree
      - importIsIdempotent
      - damagedBundleChangesNothing
      - damagedImportBlocks
      - waiverIsLocalAndInformed
      - importedIsNeverShared
      - disputedPassIsNotReused
      - strictestPolicyHolds
      - looseningIsAFinding
      - readyByEitherAlone
      - earnedAcrossIsReady
    defects:
      - {step: stepAnyDeclarationCounts, breaks: readyRestsOnAPass}
      - {step: stepNeedsNoSeal, breaks: readyRestsOnAPass}
      - {step: stepIgnoresAddedChecks, breaks: readyRestsOnAPass}
      - {step: stepRerunOverrides, breaks: noOriginDisagrees}
      - {step: stepRedeclaringHides, breaks: noOriginDisagrees}
      - {step: stepIgnoresUnfinished, breaks: unfinishedBlocks}
      - {step: stepWaiverCoversCutImport, breaks: cutImportBlocks}
      - {step: stepLastImportWins, breaks: importIsOrderFree}
      - {step: stepImportsAgain, breaks: importIsIdempotent}
      - {step: stepImportsItself, breaks: importIsIdempotent}
      - {step: stepImportsUpToDamage, breaks: damagedBundleChangesNothing}
      - {step: stepIgnoresDamage, breaks: damagedImportBlocks}
      - {step: stepTrustsImportedEvidence, breaks: damagedImportBlocks}
      - {step: stepWaiversTravel, breaks: waiverIsLocalAndInformed}
      - {step: stepWaiverOutlastsImport, breaks: waiverIsLocalAndInformed}
      - {step: stepJoinsImported, breaks: importedIsNeverShared}
      - {step: stepReusesImported, breaks: importedIsNeverShared}
      - {step: stepReusesDisputedPass, breaks: disputedPassIsNotReused}
      - {step: stepForgetsImportedFailures, breaks: strictestPolicyHolds}
      - {step: stepChangeSetsPolicy, breaks: strictestPolicyHolds}
      - {step: stepBaseSetsPolicy, breaks: strictestPolicyHolds}
      - {step: stepSilenceGrantsWaivers, breaks: strictestPolicyHolds}
      - {step: stepAllowsRemoval, breaks: looseningIsAFinding}
      - {step: stepAllowsDemotion, breaks: looseningIsAFinding}
      - {step: stepAllowsRedeclaring, breaks: looseningIsAFinding}
      - {step: stepLooseningIsIncomplete, breaks: looseningIsAFinding}
      - {step: stepAcceptsEmptyBase, breaks: readyByEitherAlone}
      - {step: stepKeepsOldSnapshots, breaks: earnedAcrossIsReady}
    witnesses:
      - readyByImportAlone
      - readyByTwoImports
      - readyAfterRetryAbroad
      - readyOnceFinished
      - readyAfterCutImport
      - importedFailureWaived
      - originsDisagree
      - ownExportImported
      - readyUnderBase
      - waivedUnderBase
      - readyWithAddedCheck
    replay: ./gate/internal/ready:TestAcrossConforms
    ci: {main: attempts_across_ci, samples: 300, steps: 4, traces: 300}
    nightly: {main: attempts_across_nightly, samples: 1000, steps: 5, traces: 1000}
