// The history of attempts: callers start, join, finish, cancel and waive checks while the input and
// the config change, writers crash and files are damaged. The verdict is taken in every state.
// attempts_rules.qnt holds the gate's decisions; this file holds the world around them.
//
// Each call is one step, which leaves its answer in `reply`, so the model is also a sequential
// specification of the store. Where a writer crashes is the step's pick `fault`.
//
// `truth` is ghost state: what really happened. The invariants compare it with the history.
//
// Abstracted: inputs, declarations and handles are small numbers. Callers keep nothing between calls,
// so they are counted and not named; each supervises one attempt at a time.
// Left out:
// - more than MAX_ATTEMPTS attempts, or MAX_DEPARTURES departures from two plain attempts that pass or fail;
// - reuse, which reuse.qnt has;
// - a loss of power, after which a write that was not synced is gone;
// - a forger who rewrites a chain and its head together, or deletes all that a check left behind;
// - damage to a chain whose head is behind. Its newest record was never acknowledged, and can vanish unseen.
module attempts {
  import attempts_rules.* from "./attempts_rules"

  const CALLERS: int
  const MAX_ATTEMPTS: int
  const MAX_DEPARTURES: int

  /// A start, or with attempt 0 a waiver.
  type Deed = { subject: Subject, declaration: int, attempt: int }
  type Truth = {
    deeds: List[Deed],
    ends: Set[(int, str)], // each terminal state that an attempt has been in
    clean: Set[int],       // attempts whose command passed
    cancelled: Set[int],   // running attempts whose cancel was acknowledged
  }
  /// The write before which the process is killed, or that finds the disk full.
  type Fault = { at: str, kind: str }
  type Reply = { outcome: str, attempts: List[int], states: List[str] }

  var setting: Setting
  var history: History
  var supervised: Set[int] // attempts whose supervisor is alive
  var departures: int
  var truth: Truth
  // The replay compares these five with production.
  var reply: Reply
  var states: List[str]
  var results: List[{ outcome: str, exitCode: int }] // of the attempts that can be read
  var verdict: Verdict
  var judgements: List[Judgement]

  pure val NO_FAULT = { at: "", kind: "" }
  pure def faultsAt(writes: Set[str]): Set[Fault] = tuples(writes, Set("killed", "diskFull")).map(f => { at: f._1, kind: f._2 })
  // A writer takes its turn, gives a new chain its head (its birth), takes the attempt's lock, makes
  // the store's key, counts the order, and then publishes the record and the head.
  pure val APPEND_FAULTS = faultsAt(Set("turn", "order", "record", "head"))
  pure val WAIVE_FAULTS = APPEND_FAULTS.union(faultsAt(Set("birth", "key")))
  pure val START_FAULTS = WAIVE_FAULTS.union(faultsAt(Set("lock")))
  pure val FINISH_FAULTS = APPEND_FAULTS.union(Set({ at: "receipt", kind: "killed" }))

  pure val USUAL_ENDINGS = Set("pass", "fail")
  pure val UNIT = { check: "unit", required: true }
  pure val LINEUPS = Set(
    [UNIT], [{ ...UNIT, required: false }], [UNIT, { check: "lint", required: true }], [{ check: "lint", required: false }, UNIT]
  )
  pure val POLICIES = Set("", "waivers", "passAfterFailure") // what is blocked

  pure val DAMAGES = Set("recordAltered", "newestDeleted", "headDeleted")
  // Rarer damage, tried on plain histories only. Most is a further record, with the right digest.
  pure val NEEDS_AN_END = Set("finishesAgain", "cancelsEnded")
  pure val CORRUPTIONS = NEEDS_AN_END.union(Set(
    "oldestDeleted", "onlyAttemptsLeft", "headAltered", "strayFile", "recordUnreadable", "headUnreadable", "recordPadded",
    "recordResealed", "otherChain", "skipsSequence", "wrongPrevious", "oldOrder", "otherSubject", "newerSchema",
    "unknownMember", "saysNothing", "saysTwoThings", "repeatsHandle", "foreignHandle", "malformedHandle", "finishesUnknown",
    "finishesAsLost", "reusesUnknown", "reusesUnpassed"
  ))

  pure def answer(outcome: str): Reply = { outcome: outcome, attempts: [], states: [] }
  pure def about(outcome: str, id: int): Reply = { outcome: outcome, attempts: [id], states: [] }
  pure val SILENCE = answer("")
  pure val FAILED = answer("failed") // an error, or no answer at all
  pure val DAMAGED = answer("damaged")

  /// An event is in effect once its record is there, and acknowledged once the head is.
  pure def inEffect(fault: Fault): bool = Set("", "head").contains(fault.at)
  pure def appended(h: History, s: Subject, fault: Fault): History =
    { ...h, behind: if (fault == NO_FAULT) h.behind.exclude(Set(s)) else h.behind.union(Set(s)) }

  val ids = 1.to(history.attempts.length())
  val checks = setting.lineup.foldl(Set(), (labels, d) => labels.union(Set(d.check)))
  def attemptOf(id: int): Attempt = history.attempts[id - 1]
  def subjectOf(label: str): Subject = { check: label, input: setting.input }
  def isDamaged(s: Subject): bool = history.damaged.contains(s)
  val mayDepart = departures < MAX_DEPARTURES
  /// To keep the model small, a variant that leads where a commoner pick does is never the last departure.
  val mayVary = departures + 1 < MAX_DEPARTURES
  def allowed(faults: Set[Fault]): Set[Fault] = faults.filter(f => f.kind == "killed" or mayVary)
  val unusualEndings = ENDINGS.keys().exclude(USUAL_ENDINGS).exclude(if (mayVary) Set() else Set("rewrite", "signal", "logsCut", "inputUnreadable"))
  /// Nobody was given the handle 0, which is of the first check's first chain, or -1, which is malformed.
  val handles = ids.union(if (mayVary) Set(0, -1) else Set(0))

  /// Whether an append to this chain would make the write that the fault is at.
  def reaches(s: Subject, fault: Fault): bool = and {
    fault.at == "birth" implies history.events(s) == 0,
    fault.at == "key" implies departures == 0 and truth.deeds == [],
  }

  action shows(now: Setting, h: History, flaw: str): bool = all {
    setting' = now, history' = h,
    states' = h.attempts.foldl([], (seen, a) => seen.append(if (h.damaged.contains(a.subject)) "unreadable" else a.result.state)),
    results' = h.attempts.select(a => not(h.damaged.contains(a.subject)))
      .foldl([], (seen, a) => seen.append({ outcome: a.result.outcome, exitCode: a.result.exitCode })),
    verdict' = decide(h, now, flaw),
    judgements' = now.lineup.foldl([], (found, d) => found.append(verify(h, { check: d.check, input: now.input }, now.declaration))),
  }

  action init = all {
    shows({ input: 1, declaration: 1, lineup: [UNIT], policy: "" }, { attempts: [], waivers: [], damaged: Set(), behind: Set() }, ""),
    supervised' = Set(), departures' = 0, reply' = SILENCE, truth' = { deeds: [], ends: Set(), clean: Set(), cancelled: Set() },
  }

  /// What a step comes to. Unless it is `usual`, it is a departure.
  type Effect = { setting: Setting, history: History, supervised: Set[int], truth: Truth, reply: Reply, usual: bool }
  val nothing = { setting: setting, history: history, supervised: supervised, truth: truth, reply: SILENCE, usual: false }
  def only(r: Reply): Effect = { ...nothing, reply: r }

  action takes(e: Effect, flaw: str): bool = all {
    e.usual or mayDepart,
    departures' = departures + (if (e.usual) 0 else 1),
    shows(e.setting, e.history, flaw), supervised' = e.supervised, reply' = e.reply,
    truth' = { ...e.truth, ends: e.history.attempts.foldl(truth.ends, (ends, a) =>
      if (a.isRunning()) ends else ends.union(Set((a.id, a.result.state)))) },
  }

  // The calls.

  def wouldBegin(s: Subject, independent: bool, flaw: str): bool =
    not(isDamaged(s)) and history.joinable(s, setting.declaration, independent, flaw) == []

  val roomToBegin = history.attempts.length() < MAX_ATTEMPTS and supervised.size() < CALLERS

  /// A new attempt. A retry is nothing else.
  def begun(s: Subject, independent: bool, fault: Fault, flaw: str): Effect = {
    val overwrites = flaw == "retryOverwrites" and history.chain(s) != [] and supervised == Set()
    val id = if (overwrites) history.chain(s).newest().id else history.attempts.length() + 1
    val a = {
      id: id, subject: s, declaration: setting.declaration, independent: independent, cancelRequested: false,
      result: if (fault == NO_FAULT) RUNNING else LOST, harm: "",
    }
    if (not(inEffect(fault))) only(FAILED) else {
      setting: setting,
      history: (if (overwrites) history.withAttempt(a) else { ...history, attempts: history.attempts.append(a) }).appended(s, fault),
      supervised: if (fault == NO_FAULT) supervised.union(Set(id)) else supervised,
      truth: { ...truth, deeds: truth.deeds.append({ subject: s, declaration: setting.declaration, attempt: id }) },
      reply: if (fault == NO_FAULT) about("started", id) else FAILED,
      usual: fault == NO_FAULT and not(independent) and id <= 2,
    }
  }

  action start(check: str, independent: bool, fault: Fault, flaw: str): bool = {
    val s = subjectOf(check)
    if (wouldBegin(s, independent, flaw)) all { roomToBegin, reaches(s, fault), takes(begun(s, independent, fault, flaw), flaw) }
    else all {
      fault == NO_FAULT, supervised.size() < CALLERS,
      takes(only(if (isDamaged(s)) DAMAGED else about("joined", history.joinable(s, setting.declaration, independent, flaw).head().id)), flaw),
    }
  }

  /// The supervisor is gone, and wrote no end.
  def abandoned(id: int): Effect =
    { ...nothing, history: history.withAttempt({ ...attemptOf(id), result: LOST }), supervised: supervised.exclude(Set(id)) }

  def mayEnd(id: int, flaw: str): bool =
    not(isDamaged(attemptOf(id).subject)) and (attemptOf(id).isRunning() or flaw == "finishesLost")

  def ended(id: int, ending: str, fault: Fault, flaw: str): Effect = {
    val a = attemptOf(id)
    val gone = {
      ...abandoned(id),
      truth: { ...truth, clean: if (ending == "pass") truth.clean.union(Set(id)) else truth.clean },
      reply: if (isDamaged(a.subject)) DAMAGED else FAILED,
      usual: fault == NO_FAULT and (USUAL_ENDINGS.contains(ending) or (ending == "interrupt" and a.cancelRequested)),
    }
    if (not(mayEnd(id, flaw) and inEffect(fault))) gone else {
      ...gone,
      history: history.withAttempt({ ...a, result: a.conclude(ending, flaw) }).appended(a.subject, fault),
      reply: if (fault == NO_FAULT) about("finished", id) else FAILED,
    }
  }

  action finish(id: int, ending: str, fault: Fault, flaw: str): bool = all {
    fault == NO_FAULT or mayEnd(id, flaw),
    takes(ended(id, ending, fault, flaw), flaw),
  }

  def lookUp(id: int): Reply =
    if (id >= 0 and isDamaged(if (id == 0) { check: "unit", input: 1 } else attemptOf(id).subject)) DAMAGED
    else if (id <= 0) answer("unknown")
    else { outcome: "found", attempts: [id], states: [attemptOf(id).result.state] }

  action poll(id: int, flaw: str): bool = takes(only(lookUp(id)), flaw)

  /// The reply is the attempt as it stood. Its supervisor ends it later.
  action cancel(id: int, fault: Fault, flaw: str): bool =
    if (lookUp(id).states == ["running"] and not(attemptOf(id).cancelRequested)) takes(
      if (not(inEffect(fault))) only(FAILED) else {
        ...only(if (fault == NO_FAULT) lookUp(id) else FAILED),
        history: history.withAttempt({ ...attemptOf(id), cancelRequested: true }).appended(attemptOf(id).subject, fault),
        truth: { ...truth, cancelled: if (fault == NO_FAULT) truth.cancelled.union(Set(id)) else truth.cancelled },
      }, flaw)
    else all {
      fault == NO_FAULT,
      takes(if (flaw == "cancelsEnded" and lookUp(id).outcome == "found")
        { ...only(lookUp(id)), history: history.withAttempt({ ...attemptOf(id), result: ENDINGS.get("interrupt") }) }
      else only(lookUp(id)), flaw),
    }

  action list(flaw: str): bool = {
    val whole = history.attempts.select(a => not(isDamaged(a.subject)))
    takes(only({
      outcome: if (history.damaged == Set()) "listed" else "damaged",
      attempts: whole.foldl([], (found, a) => found.append(a.id)), states: statesOf(whole),
    }), flaw)
  }

  action waive(check: str, fault: Fault, flaw: str): bool = {
    val s = subjectOf(check)
    val waiver = { id: history.waivers.length() + 1, subject: s, declaration: setting.declaration, after: history.attempts.length() }
    all {
      setting.policy != "waivers", // the command is refused before it reaches the store
      if (isDamaged(s) or history.chain(s).select(a => a.isRunning()) != [])
        all { fault == NO_FAULT, takes(only(if (isDamaged(s)) DAMAGED else answer("running")), flaw) }
      else all {
        reaches(s, fault),
        takes(if (not(inEffect(fault))) only(FAILED) else {
          ...only(if (fault == NO_FAULT) answer("waived") else FAILED),
          history: { ...history, waivers: history.waivers.append(waiver) }.appended(s, fault),
          truth: { ...truth, deeds: truth.deeds.append({ subject: s, declaration: setting.declaration, attempt: 0 }) },
        }, flaw),
      },
    }
  }

  // Readers take no turn, so a whole call can fall inside a read of its chain: once the reader has
  // listed the records, found no head, read the head, or loaded all and not yet looked at a lock.
  // The reply's states are what that reader sees.

  action seenBy(e: Effect, seen: List[Attempt], flaw: str): bool =
    takes({ ...e, reply: { ...e.reply, states: statesOf(seen) }, usual: false }, flaw)

  action startDuringRead(check: str, moment: str, flaw: str): bool = {
    val s = subjectOf(check)
    val e = begun(s, false, NO_FAULT, flaw)
    all {
      wouldBegin(s, false, flaw), roomToBegin, moment == "headless" implies history.events(s) == 0,
      seenBy(e, if (moment == "headless") [] else e.history.chain(s), flaw),
    }
  }

  action finishDuringRead(id: int, flaw: str): bool = {
    val e = ended(id, "pass", NO_FAULT, flaw)
    all { mayEnd(id, ""), seenBy(e, e.history.chain(attemptOf(id).subject), flaw) }
  }

  // What happens around the calls.

  action kill(id: int, flaw: str): bool = takes(abandoned(id), flaw)

  /// Someone deletes the lock's file. The supervisor lives on, and will try to finish.
  action unlock(id: int, flaw: str): bool = all { attemptOf(id).isRunning(), takes({ ...abandoned(id), supervised: supervised }, flaw) }

  action sets(now: Setting, flaw: str): bool = all { now != setting, takes({ ...nothing, setting: now }, flaw) }
  action changeInput(flaw: str): bool = sets({ ...setting, input: 3 - setting.input }, flaw)
  action redeclare(flaw: str): bool = sets({ ...setting, declaration: 3 - setting.declaration }, flaw)
  action setLineup(lineup: List[Declared], flaw: str): bool = sets({ ...setting, lineup: lineup }, flaw)
  action setPolicy(policy: str, flaw: str): bool = sets({ ...setting, policy: policy }, flaw)

  action damageHistory(check: str, flaw: str): bool = {
    val s = subjectOf(check)
    all {
      history.damaged == Set(), history.events(s) > 0, not(history.behind.contains(s)),
      takes({ ...nothing, history: { ...history, damaged: Set(s) } }, flaw),
    }
  }

  action corruptHistory(corruption: str, flaw: str): bool = all {
    departures == 0, NEEDS_AN_END.contains(corruption) implies truth.ends != Set(),
    corruption == "reusesUnpassed" implies not(truth.ends.contains((1, "passed"))),
    damageHistory("unit", flaw),
  }

  /// The damaged files are restored from a copy.
  action repair(flaw: str): bool = all {
    history.damaged != Set(), takes({ ...nothing, history: { ...history, damaged: Set() }, usual: true }, flaw),
  }

  action damageEvidence(id: int, harm: str, flaw: str): bool = all {
    attemptOf(id).isPassed(), attemptOf(id).harm == "",
    takes({ ...nothing, history: history.withAttempt({ ...attemptOf(id), harm: harm }) }, flaw),
  }

  // A call stands in several branches, with different picks, only to weight the simulation: so that
  // departures are left for later attempts.
  action departs(flaw: str): bool = any {
    nondet check = checks.oneOf() nondet independent = Set(true).oneOf() nondet fault = Set(NO_FAULT).oneOf()
    start(check, independent, fault, flaw),
    nondet id = supervised.oneOf() nondet ending = unusualEndings.oneOf() nondet fault = Set(NO_FAULT).oneOf()
    finish(id, ending, fault, flaw),
    nondet id = handles.oneOf() nondet fault = Set(NO_FAULT).oneOf() cancel(id, fault, flaw),
    nondet check = checks.oneOf() nondet fault = Set(NO_FAULT).oneOf() waive(check, fault, flaw),
    any {
      nondet check = checks.oneOf() nondet independent = Set(false).oneOf() nondet fault = allowed(START_FAULTS).oneOf()
      start(check, independent, fault, flaw),
      nondet id = supervised.oneOf() nondet ending = USUAL_ENDINGS.oneOf() nondet fault = allowed(FINISH_FAULTS).oneOf()
      finish(id, ending, fault, flaw),
      nondet id = supervised.oneOf() nondet fault = allowed(APPEND_FAULTS).oneOf() cancel(id, fault, flaw),
      nondet check = checks.oneOf() nondet fault = allowed(WAIVE_FAULTS).oneOf() waive(check, fault, flaw),
    },
    any {
      nondet id = handles.oneOf() poll(id, flaw),
      list(flaw),
      nondet check = checks.oneOf() nondet moment = Set("listed", "headless").oneOf() startDuringRead(check, moment, flaw),
      nondet id = supervised.oneOf() nondet moment = Set("listed", "headRead", "loaded").oneOf() finishDuringRead(id, flaw),
    },
    any {
      nondet id = supervised.oneOf() kill(id, flaw),
      nondet id = supervised.oneOf() unlock(id, flaw),
    },
    any { changeInput(flaw), redeclare(flaw) },
    nondet lineup = LINEUPS.oneOf() setLineup(lineup, flaw),
    nondet policy = POLICIES.oneOf() setPolicy(policy, flaw),
    nondet check = checks.oneOf() nondet damage = DAMAGES.oneOf() damageHistory(check, flaw),
    nondet corruption = CORRUPTIONS.oneOf() corruptHistory(corruption, flaw),
    nondet id = ids.oneOf() nondet harm = HARMS.keys().oneOf() damageEvidence(id, harm, flaw),
  }

  action stepWith(flaw: str): bool = any {
    nondet check = checks.oneOf() nondet independent = Set(false).oneOf() nondet fault = Set(NO_FAULT).oneOf()
    start(check, independent, fault, flaw),
    nondet id = supervised.oneOf() nondet ending = USUAL_ENDINGS.oneOf() nondet fault = Set(NO_FAULT).oneOf()
    finish(id, ending, fault, flaw),
    repair(flaw),
    departs(flaw),
  }

  action step = stepWith("")

  // What really happened, in the user's terms.

  val required = setting.lineup.foldl(Set(), (found, d) => if (d.required) found.union(Set(subjectOf(d.check))) else found)
  def startsOf(s: Subject): List[Deed] = truth.deeds.select(d => d.subject == s and d.attempt != 0)
  def endedAs(id: int, state: str): bool = truth.ends.contains((id, state))
  def stillRuns(s: Subject): bool = startsOf(s).select(d => not(truth.ends.exists(e => e._1 == d.attempt))) != []
  def everFailed(s: Subject): bool = startsOf(s).select(d => Set("failed", "error", "timed-out").exists(state => endedAs(d.attempt, state))) != []

  def latestPassed(s: Subject): bool = startsOf(s) != [] and {
    val latest = startsOf(s).newest()
    latest.declaration == setting.declaration and truth.clean.contains(latest.attempt) and endedAs(latest.attempt, "passed")
  }

  def latestIntact(s: Subject): bool = startsOf(s) != [] and attemptOf(startsOf(s).newest().attempt).harm == ""

  def isWaived(s: Subject): bool = truth.deeds.select(d => d.subject == s)
    .foldl(false, (waived, d) => d.attempt == 0 and (waived or d.declaration == setting.declaration))

  // The invariants, each with a defect that breaks it.

  val historyOnlyGrows = and {
    truth.deeds.select(d => d.attempt != 0)
      == history.attempts.foldl([], (kept, a) => kept.append({ subject: a.subject, declaration: a.declaration, attempt: a.id })),
    truth.deeds.select(d => d.attempt == 0)
      == history.waivers.foldl([], (kept, w) => kept.append({ subject: w.subject, declaration: w.declaration, attempt: 0 })),
  }
  action stepRetryOverwrites = stepWith("retryOverwrites")

  /// A check that is declared otherwise is another check.
  val oneJoinableAttempt = {
    val live = supervised.map(id => attemptOf(id)).filter(a => a.isRunning() and not(a.independent))
    live.map(a => (a.subject, a.declaration)).size() == live.size()
  }
  action stepNeverJoins = stepWith("neverJoins")

  val joinsOnlyItsLike = reply.outcome == "joined" implies {
    val a = attemptOf(reply.attempts.head())
    and { supervised.contains(a.id), not(a.independent), a.subject.input == setting.input, a.declaration == setting.declaration }
  }
  action stepJoinsOtherInput = stepWith("joinsOtherInput")

  val terminalIsFinal = truth.ends.forall(e => attemptOf(e._1).result.state == e._2)
  action stepCancelsEnded = stepWith("cancelsEnded")

  val lostNeverPasses = ids.forall(id => endedAs(id, "lost") implies not(attemptOf(id).isPassed()))
  action stepFinishesLost = stepWith("finishesLost")

  val cancelledNeverPasses = truth.cancelled.forall(id => not(attemptOf(id).isPassed()))
  action stepIgnoresCancel = stepWith("ignoresCancel")

  val readyIsPassedOrWaived = verdict.ready implies required.forall(s => latestPassed(s) or isWaived(s))
  action stepAnyPassCounts = stepWith("anyPassCounts")
  action stepWaiverLasts = stepWith("waiverLasts")

  val readyNeedsARequiredCheck = verdict.ready implies required != Set()
  action stepReadyForNothing = stepWith("readyForNothing")

  val runningBlocks = verdict.ready implies not(required.exists(s => stillRuns(s)))
  action stepSeesOnlyLatest = stepWith("seesOnlyLatest")

  val damageBlocks = verdict.ready implies required.forall(s => not(isDamaged(s)) and (isWaived(s) or latestIntact(s)))
  action stepIgnoresDamage = stepWith("ignoresDamage")
  action stepIgnoresEvidence = stepWith("ignoresEvidence")

  val policyHolds = verdict.ready implies required.forall(s => and {
    setting.policy == "waivers" implies latestPassed(s),
    setting.policy == "passAfterFailure" implies isWaived(s) or not(everFailed(s)),
  })
  action stepIgnoresPolicy = stepWith("ignoresPolicy")

  /// Nothing else blocks, and so no informational check does.
  val earnedIsReady = and {
    required != Set(), setting.policy == "",
    required.forall(s => not(isDamaged(s) or stillRuns(s)) and (isWaived(s) or (latestPassed(s) and latestIntact(s)))),
  } implies verdict.ready
  action stepCountsInformational = stepWith("countsInformational")

  // The witnesses: without them the invariants could hold because nothing is ever ready.

  val readyAfterRetry = verdict.ready and required.exists(s => everFailed(s) and latestPassed(s))
  val readyByWaiver = verdict.ready and required.exists(s => not(latestPassed(s)))
  val readyWithTwoRequired = verdict.ready and required.size() == 2
  val readyDespiteInformational = verdict.ready and verdict.checks.select(s => s.outcome == "fail") != []
  val readyAfterLoss = verdict.ready and ids.exists(id => endedAs(id, "lost"))
  val startJoined = reply.outcome == "joined"
  val twoRunAtOnce = states.select(state => state == "running").length() == 2
  val cleanRunLost = truth.clean.exists(id => endedAs(id, "lost"))
  val cleanRunCancelled = truth.clean.exists(id => endedAs(id, "cancelled"))
  val attemptTimedOut = ids.exists(id => endedAs(id, "timed-out"))
}

module attempts_ci { import attempts(CALLERS = 2, MAX_ATTEMPTS = 2, MAX_DEPARTURES = 2).* }
module attempts_nightly { import attempts(CALLERS = 3, MAX_ATTEMPTS = 4, MAX_DEPARTURES = 2).* }
// For judging runs of the code, which never reach these bounds. It is far too large to explore.
module attempts_unbounded { import attempts(CALLERS = 1000, MAX_ATTEMPTS = 1000, MAX_DEPARTURES = 1000000).* }
