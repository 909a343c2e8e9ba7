// What the gate concludes from a history: whom a start joins, how an attempt ends, and the verdict.
// `flaw` names a defect, and is "" for the right rule.
module attempts_rules {
  type Subject = { check: str, input: int }
  type Result = { state: str, outcome: str, reasons: List[str], exitCode: int }
  /// An attempt's handle is its place among all attempts, from 1. `harm` is what was done to its evidence.
  type Attempt = {
    id: int, subject: Subject, declaration: int, independent: bool, cancelRequested: bool, result: Result, harm: str,
  }
  /// `after` is how many attempts there were when it was made.
  type Waiver = { id: int, subject: Subject, declaration: int, after: int }
  /// A chain is `behind` if its writer got as far as the record, and not the head.
  type History = { attempts: List[Attempt], waivers: List[Waiver], damaged: Set[Subject], behind: Set[Subject] }

  type Declared = { check: str, required: bool }
  type Setting = { input: int, declaration: int, lineup: List[Declared], policy: str }

  /// `waiver` is the one in force, or 0.
  type Standing = { outcome: str, reasons: List[str], blocks: bool, afterFailure: bool, waiver: int }
  type Verdict = { ready: bool, finding: bool, reasons: List[str], checks: List[Standing] }
  /// What verify makes of a check, and the length of the chain that it read.
  type Judgement = { status: str, reasons: List[str], events: int }

  pure val NO_EXIT = -1
  pure val RUNNING = { state: "running", outcome: "running", reasons: [], exitCode: NO_EXIT }
  pure val LOST = { state: "lost", outcome: "error", reasons: [], exitCode: NO_EXIT }

  /// What each way in which a command can end comes to. An interrupted one exits 0 on SIGTERM, as
  /// does one that times out, and so does one that rewrites its input, leaves it unreadable, or says
  /// more than its log can take.
  pure val ENDINGS: str -> Result = Map(
    "pass" -> { state: "passed", outcome: "pass", reasons: [], exitCode: 0 },
    "fail" -> { state: "failed", outcome: "fail", reasons: ["finding-exit-code"], exitCode: 1 },
    "rewrite" -> { state: "failed", outcome: "fail", reasons: ["input-touched"], exitCode: 0 },
    "error" -> { state: "error", outcome: "error", reasons: ["undeclared-exit-code"], exitCode: 2 },
    "signal" -> { state: "error", outcome: "error", reasons: ["child-signalled"], exitCode: NO_EXIT },
    "logsCut" -> { state: "error", outcome: "error", reasons: ["logs-incomplete"], exitCode: 0 },
    "inputUnreadable" -> { state: "error", outcome: "error", reasons: ["input-state-unavailable"], exitCode: 0 },
    "skip" -> { state: "error", outcome: "skipped", reasons: ["skip-exit-code"], exitCode: 77 },
    "timeout" -> { state: "timed-out", outcome: "error", reasons: ["timed-out"], exitCode: 0 },
    "interrupt" -> { state: "cancelled", outcome: "error", reasons: ["interrupted"], exitCode: 0 },
    "refusal" -> { state: "refused", outcome: "error", reasons: ["executable-not-found"], exitCode: NO_EXIT }
  )

  pure val STATE_REASONS = Map(
    "failed" -> "attempt-failed", "error" -> "attempt-error", "timed-out" -> "attempt-timed-out",
    "cancelled" -> "attempt-cancelled", "refused" -> "attempt-refused", "lost" -> "attempt-lost"
  )

  /// What can be done to the evidence of a pass, and the reason that it earns.
  pure val HARMS = Map(
    "receiptDeleted" -> "receipt-missing", "receiptRespelled" -> "receipt-altered", "logAltered" -> "stdout-log-altered"
  )

  pure def isRunning(a: Attempt): bool = a.result.state == "running"
  pure def isPassed(a: Attempt): bool = a.result.state == "passed"
  pure def isFailure(a: Attempt): bool = Set("failed", "error", "timed-out").contains(a.result.state)

  pure def chain(h: History, s: Subject): List[Attempt] = h.attempts.select(a => a.subject == s)
  pure def newest(items: List[a]): a = items[items.length() - 1]
  pure def statesOf(attempts: List[Attempt]): List[str] = attempts.foldl([], (states, a) => states.append(a.result.state))
  pure def withAttempt(h: History, a: Attempt): History = { ...h, attempts: h.attempts.replaceAt(a.id - 1, a) }

  /// A lost attempt has no event for its end.
  pure def events(h: History, s: Subject): int =
    h.chain(s).foldl(h.waivers.select(w => w.subject == s).length(), (n, a) =>
      n + 1 + (if (a.cancelRequested) 1 else 0) + (if (a.isRunning() or a.result == LOST) 0 else 1))

  /// The running attempts that make a start needless.
  pure def joinable(h: History, s: Subject, declaration: int, independent: bool, flaw: str): List[Attempt] =
    h.attempts.select(a => and {
      a.isRunning(), not(a.independent), not(independent), a.declaration == declaration, flaw != "neverJoins",
      a.subject.check == s.check, a.subject.input == s.input or flaw == "joinsOtherInput",
    })

  pure def conclude(a: Attempt, ending: str, flaw: str): Result =
    ENDINGS.get(if (ending == "pass" and a.cancelRequested and flaw != "ignoresCancel") "interrupt" else ending)

  pure def whyNotPassed(a: Attempt): List[str] = [STATE_REASONS.get(a.result.state)].concat(a.result.reasons)

  pure def blocked(outcome: str, reasons: List[str]): Standing =
    { outcome: outcome, reasons: reasons, blocks: true, afterFailure: false, waiver: 0 }

  pure def judgeLatest(attempts: List[Attempt], now: Setting, flaw: str): Standing =
    if (attempts == []) blocked("pending", ["no-attempt"])
    else {
      pure val passes = attempts.select(a => a.isPassed())
      pure val latest = if (flaw == "anyPassCounts" and passes != []) passes.newest() else attempts.newest()
      pure val afterFailure = attempts.select(a => a.isFailure()) != []
      pure val barred = afterFailure and now.policy == "passAfterFailure" and flaw != "ignoresPolicy"
      if (latest.declaration != now.declaration) blocked("pending", ["declaration-changed"])
      else if (not(latest.isPassed())) blocked(latest.result.outcome, latest.whyNotPassed())
      else if (latest.harm != "" and flaw != "ignoresEvidence") blocked("error", [HARMS.get(latest.harm)])
      else { outcome: "pass", reasons: if (barred) ["passed-after-failure"] else [], blocks: barred, afterFailure: afterFailure, waiver: 0 }
    }

  /// Where a check stands, were it required.
  pure def standing(h: History, s: Subject, now: Setting, flaw: str): Standing = {
    pure val attempts = h.chain(s)
    pure val live = attempts.select(a => a.isRunning() and (flaw != "seesOnlyLatest" or a == attempts.newest()))
    pure val waivers = h.waivers.select(w => and {
      w.subject == s, w.declaration == now.declaration,
      attempts == [] or attempts.newest().id <= w.after or flaw == "waiverLasts",
    })
    if (h.damaged.contains(s) and flaw != "ignoresDamage") blocked("error", ["history-damaged"])
    else if (live != []) blocked("running", ["attempt-running"])
    else if (waivers != [] and now.policy != "waivers")
      { outcome: "waived", reasons: [], blocks: false, afterFailure: false, waiver: waivers.newest().id }
    else {
      pure val latest = judgeLatest(attempts, now, flaw)
      if (waivers != [] and latest.blocks) { ...latest, reasons: latest.reasons.append("waiver-not-allowed") } else latest
    }
  }

  pure def decide(h: History, now: Setting, flaw: str): Verdict = {
    pure val checks = now.lineup.foldl([], (found, d) => {
      pure val s = standing(h, { check: d.check, input: now.input }, now, flaw)
      found.append({ ...s, blocks: s.blocks and (d.required or flaw == "countsInformational") })
    })
    pure val blocking = checks.select(s => s.blocks)
    pure val someRequired = now.lineup.select(d => d.required) != [] or flaw == "readyForNothing"
    {
      ready: someRequired and blocking == [],
      finding: blocking.select(s => s.outcome == "fail" or s.afterFailure) != [],
      reasons: if (someRequired) [] else ["no-required-checks"],
      checks: checks,
    }
  }

  /// verify knows no waivers and no policy.
  pure def verify(h: History, s: Subject, declaration: int): Judgement = {
    pure val attempts = h.chain(s)
    pure def because(status: str, reasons: List[str]): Judgement = { status: status, reasons: reasons, events: h.events(s) }
    if (h.damaged.contains(s)) { status: "rejected", reasons: ["history-damaged"], events: 0 }
    else if (attempts == []) because("pending", ["receipt-missing"])
    else if (attempts.select(a => a.isRunning()) != []) because("pending", ["attempt-running"])
    else if (attempts.newest().declaration != declaration) because("rejected", ["declaration-changed"])
    else if (not(attempts.newest().isPassed())) because("rejected", attempts.newest().whyNotPassed())
    else if (attempts.newest().harm != "") because("rejected", [HARMS.get(attempts.newest().harm)])
    else because("verified", [])
  }
}
