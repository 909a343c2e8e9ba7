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
      - {step: stepTrustsConclusion, breaks: verifiedRanCleanly}
      - {step: stepComparesContentOnly, breaks: verifiedInputUnchanged}
      - {step: stepChecksLogSizeOnly, breaks: verifiedEvidenceIntact}
      - {step: stepLaunchesThenRefuses, breaks: refusedLaunchesNothing}
      - {step: stepPassesOnExitZero, breaks: passIsClean}
      - {step: stepMissingIsFine, breaks: noReceiptIsPending}
      - {step: stepOverlooksPending, breaks: manifestNeedsEveryCheck}
      - {step: stepCountsNewFiles, breaks: honestRunVerifies}
    witnesses:
      - committedRunVerified
      - sourceOnlyRunVerified
      - allowedRewriteVerified
      - allowedDaemonVerified
      - refusalRejected
      - forgeryRejected
      - damagedPassRejected
      - runningIsPending
    replay: ./gate:TestGateConforms
    ci: {main: gate_ci, samples: 3000, steps: 14, traces: 3000}
    nightly: {main: gate_nightly, samples: 20000, steps: 20, traces: 20000}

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
    witnesses:
      - reuseOfAReuse
      - reuseInAChangedContext
      - reuseAfterAnEarlierFailure
      - refusalNamesTwoFields
      - unknownFieldRefused
      - undoneChangeRefused
      - newerPassRefused
      - disturbedRunRefused
    replay: ./gate/internal/reuse:TestReuseConforms
    ci: {main: reuse_ci, samples: 3000, steps: 8, traces: 3000}
    nightly: {main: reuse_nightly, samples: 20000, steps: 10, traces: 20000}
