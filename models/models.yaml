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
