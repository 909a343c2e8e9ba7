// What the gate decides, as pure functions with the names of gate/internal/decide.
//
// A receipt is reduced to its conclusion and to `facts`: the ways in which it departs from the
// receipt of a clean run of the declared command. Each function takes a `flaw`, which is "" for the
// gate as it should be and otherwise names the one thing that a defect gets wrong.
module gate_rules {
  type Conclusion = { outcome: str, reasons: Set[str] }
  type Receipt = { facts: Set[str], gate: Conclusion }
  type Judgement = { status: str, reasons: Set[str] }
  /// What became of a file in a run's folder, or of the folder.
  type Damage = { file: str, kind: str }

  pure def onlyIf(holds: bool, name: str): Set[str] = if (holds) Set(name) else Set()

  pure def meets(a: Set[str], b: Set[str]): bool = a.intersect(b) != Set()

  pure def lookUp(table: str -> str, found: Set[str]): Set[str] =
    table.keys().intersect(found).map(key => table.get(key))

  /// Each obstacle to a launch and its reason code. The first that applies is the one reported.
  pure val REFUSALS = [
    ("shortSha", "expected-sha-not-full-hex"),
    ("noGit", "git-unavailable"),
    ("noCheckout", "not-a-git-checkout"),
    ("foreignRoot", "git-root-not-owning-cwd"),
    ("outDirInside", "out-dir-inside-input"),
    ("brokenIndex", "git-query-failed"),
    ("onlyOutputs", "only-outputs"),
    ("filter", "content-filters-unsupported"),
    ("otherHead", "head-mismatch"),
    ("flagged", "index-flags-unsupported"),
    ("submodule", "submodules-unsupported"),
    ("staged", "dirty-input"),
    ("edited", "dirty-input"),
    ("untracked", "dirty-input"),
    ("drifted", "snapshot-mismatch"),
    ("noExecutable", "executable-not-found"),
    ("notExecutable", "executable-not-executable"),
    ("badExecutable", "launch-failed-ENOEXEC"),
  ]

  /// The recorder also refuses when it cannot take its first snapshot, which no obstacle here brings about.
  pure val REFUSAL_CODES = REFUSALS.foldl(Set("input-state-unavailable"), (codes, row) => codes.union(Set(row._2)))

  /// An input that is bound by its content, and not by a commit, has only "drifted" for all of these.
  pure val DRIFTS = Set("otherHead", "staged", "edited", "untracked")

  /// The conclusion about a run that is not launched.
  pure def refusal(mode: str, met: Set[str]): Conclusion = {
    pure val obstacles = met.map(obstacle => if (mode != "committed" and DRIFTS.contains(obstacle)) "drifted" else obstacle)
    if (obstacles.contains("interrupt")) { outcome: "fail", reasons: Set("interrupted") }
    else { outcome: "refused", reasons: Set(REFUSALS.select(row => obstacles.contains(row._1)).head()._2) }
  }

  pure val FAILURES = Map(
    "timedOut" -> "timed-out",
    "interrupted" -> "interrupted",
    "signalled" -> "child-signalled",
    "exitNonzero" -> "child-nonzero-exit",
    "outlived" -> "descendants-alive",
    "escaped" -> "descendants-escaped",
    "logsIncomplete" -> "logs-incomplete",
    "unavailable" -> "input-state-unavailable",
    "headChanged" -> "head-changed",
    "touched" -> "input-touched"
  )

  /// The conclusion about a run that was launched.
  pure def seal(mode: str, facts: Set[str], flaw: str): Conclusion = {
    pure val heeded = if (flaw == "passesOnExitZero") facts.exclude(Set("timedOut", "interrupted")) else facts
    pure val reasons = lookUp(FAILURES, heeded).union(onlyIf(facts.contains("contentChanged"),
      if (mode == "source-only") "source-input-changed" else "tracked-input-changed"))
    { outcome: if (reasons == Set()) "pass" else "fail", reasons: reasons }
  }

  pure val MALFORMED = Map(
    "truncated" -> "receipt-unparseable",
    "duplicateKey" -> "receipt-unparseable",
    "missingField" -> "receipt-schema-missing:limitations",
    "unknownField" -> "receipt-schema-unknown-field:child",
    "quotedExitCode" -> "receipt-schema-invalid:child/exitCode"
  )

  pure val WRONG_IDENTITY = Map(
    "otherLabel" -> "wrong-label",
    "otherCwd" -> "wrong-cwd",
    "otherExecutable" -> "wrong-command",
    "otherArgs" -> "wrong-command",
    "otherMode" -> "wrong-source-identity",
    "asWorktree" -> "wrong-source-identity",
    "extraOutputs" -> "undeclared-outputs",
    "extraRewrite" -> "undeclared-allow-rewrite",
    "extraDaemons" -> "undeclared-allow-daemons"
  )

  pure val WRONG_INPUT = Map("committed" -> "wrong-commit", "worktree" -> "wrong-snapshot", "source-only" -> "wrong-source-identity")

  pure def wrongIdentity(mode: str, facts: Set[str], damage: Damage, flaw: str): Set[str] = {
    pure val heeded = facts.exclude(lookUp(
      Map("ignoresArgs" -> "otherArgs", "ignoresOutputs" -> "extraOutputs", "ignoresFingerprint" -> "otherFiles"), Set(flaw)))
    pure val otherInput = facts.meets(Set("otherIdentity", "ranOnOtherHead", "namesOtherWorktree")) and not(facts.meets(Set("otherMode", "asWorktree")))
    pure val otherFiles = heeded.contains("otherFiles") and not(facts.contains("unlaunched"))
    // Only Surety's own schema says where the checkout lies from the receipt.
    pure val lost = damage.kind == "movedAlone" or (damage.kind == "movedTogether" and facts.contains("handoffSchema"))
    lookUp(WRONG_IDENTITY, heeded)
      .union(onlyIf(otherInput, WRONG_INPUT.get(mode)))
      .union(onlyIf(otherFiles, "wrong-snapshot"))
      .union(onlyIf(lost or facts.contains("namesOtherCwd"), "wrong-cwd"))
  }

  pure val WRONG_TIMES = Map(
    "endsBeforeStart" -> "invalid-timestamps",
    "impossibleStart" -> "invalid-timestamps",
    "impossibleEnd" -> "invalid-timestamps",
    "zeroTimeout" -> "invalid-timeout",
    "hugeTimeout" -> "invalid-timeout",
    "longerThanTimeout" -> "invalid-duration",
    "longerThanStamps" -> "invalid-duration"
  )

  pure val DIRTY = Set("trackedChanges", "untrackedFiles", "flaggedIndexEntries", "headContentMismatches", "gitlinks")

  pure val UNCLEAN = Map(
    "signalled" -> "child-signalled",
    "timedOut" -> "child-not-cleanly-finished",
    "signalsSent" -> "child-not-cleanly-finished",
    "outlived" -> "child-not-cleanly-finished",
    "groupNotEmpty" -> "child-not-cleanly-finished",
    "escaped" -> "descendants-escaped",
    "logsIncomplete" -> "logs-incomplete",
    "unavailable" -> "input-state-unavailable",
    "headChanged" -> "input-mutated",
    "contentChanged" -> "input-mutated",
    "touched" -> "input-touched"
  )

  pure def wrongOutcome(r: Receipt, flaw: str): Set[str] = {
    pure val concluded = onlyIf(r.gate != { outcome: "pass", reasons: Set() }, "gate-not-passed")
    pure val nonzero = if (r.facts.contains("noExitCode")) not(r.facts.contains("signalled")) else r.facts.contains("exitNonzero")
    pure val ofTheRun =
      if (r.facts.contains("unlaunched")) Set("child-not-launched").union(r.gate.reasons.intersect(REFUSAL_CODES))
      else lookUp(UNCLEAN, r.facts)
        .union(onlyIf(nonzero, "child-nonzero-exit"))
        .union(onlyIf(r.facts.meets(DIRTY), "input-mutated"))
    if (flaw == "trustsConclusion") concluded
    else concluded.union(lookUp(WRONG_TIMES, r.facts)).union(onlyIf(r.facts.contains("interrupted"), "interrupted")).union(ofTheRun)
  }

  pure val STDOUT_FAULTS = Map(
    "deleted" -> "stdout-log-missing",
    "symlink" -> "stdout-log-symlink",
    "directory" -> "stdout-log-directory",
    "pipe" -> "stdout-log-not-regular",
    "linked" -> "stdout-log-aliased",
    "appended" -> "stdout-log-altered",
    "rewritten" -> "stdout-log-altered"
  )

  pure val STDERR_FAULTS = Map(
    "deleted" -> "stderr-log-missing",
    "symlink" -> "stderr-log-symlink",
    "directory" -> "stderr-log-directory",
    "pipe" -> "stderr-log-not-regular",
    "linked" -> "stderr-log-aliased",
    "appended" -> "stderr-log-altered",
    "rewritten" -> "stderr-log-altered"
  )

  pure def wrongLogs(facts: Set[str], damage: Damage, flaw: str): Set[str] = {
    pure val unseen = flaw == "checksLogSizeOnly" and damage.kind == "rewritten"
    pure def fault(log: str, table: str -> str, misdescribed: bool): Set[str] =
      if (damage.kind == "oneFile") Set(table.get("linked"))
      else if (damage.file == log and not(unseen)) Set(table.get(damage.kind))
      else onlyIf(misdescribed, table.get("rewritten"))
    fault("stdout", STDOUT_FAULTS, facts.contains("otherLogSize"))
      .union(fault("stderr", STDERR_FAULTS, facts.contains("sameLogName")))
      .union(onlyIf(damage.kind == "oneFile" or facts.contains("sameLogName"), "logs-aliased"))
  }

  pure val RECEIPT_FAULTS = Map(
    "symlink" -> "receipt-symlink",
    "directory" -> "receipt-directory",
    "pipe" -> "receipt-not-regular",
    "linked" -> "receipt-aliased",
    "padded" -> "receipt-too-large"
  )

  pure val FOLDER_FAULTS = Map("symlink" -> "receipt-path-symlink", "file" -> "receipt-path-not-directory")

  pure def rejectedFor(reasons: Set[str]): Judgement =
    { status: if (reasons == Set()) "verified" else "rejected", reasons: reasons }

  /// Judges a run's folder against a check that was declared in this mode.
  pure def judge(mode: str, written: bool, r: Receipt, damage: Damage, flaw: str): Judgement =
    if (not(written) or (damage.kind == "deleted" and Set("receipt", "folder").contains(damage.file)))
      if (flaw == "missingIsFine") rejectedFor(Set()) else { status: "pending", reasons: Set("receipt-missing") }
    else if (damage.file == "folder") rejectedFor(Set(FOLDER_FAULTS.get(damage.kind)))
    else if (damage.file == "receipt") rejectedFor(Set(RECEIPT_FAULTS.get(damage.kind)))
    else if (r.facts.meets(MALFORMED.keys())) rejectedFor(lookUp(MALFORMED, r.facts))
    else rejectedFor(wrongIdentity(mode, r.facts, damage, flaw).union(wrongOutcome(r, flaw)).union(wrongLogs(r.facts, damage, flaw)))

  /// The status of a manifest whose checks have these statuses.
  pure def overall(statuses: Set[str], flaw: str): str =
    if (statuses.contains("rejected")) "rejected"
    else if (statuses == Set("verified") or (flaw == "overlooksPending" and statuses.contains("verified"))) "verified"
    else "pending"
}
