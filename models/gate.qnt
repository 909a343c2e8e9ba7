// One declared check: it is run or refused, its evidence may be tampered with, and it is verified at
// any time. gate_rules.qnt holds the gate's decisions; this file holds the world around them.
//
// `truth` is ghost state: what really happened. The gate sees only what the recorder observed and
// what then lies in the folder. The invariants compare the two.
//
// Abstracted: file contents, hashes, paths and times are reduced to "as declared" or not.
// Left out:
// - more than MAX_DEPARTURES departures from the plain, honest run in one behaviour;
// - a forger who makes more than one edit to a receipt, or makes it say that the declared check was
//   asked for. Receipts are not signed, so such a forger succeeds;
// - an input with no files, and a run that changes the outputs of a check that is bound by content;
// - changes that race with a snapshot or with verify, unreadable files, and a recorder that is killed;
// - platforms on which an escaped descendant cannot be seen.
module gate {
  import gate_rules.* from "./gate_rules"

  const MAX_DEPARTURES: int

  type Truth = {
    request: str,        // how the run that was asked for differs from the declared check
    obstacles: Set[str], // what stood in the way of a launch
    events: Set[str],    // what happened to the input and the logs while the command ran
    descendant: str,
    ending: str,
    edit: str,           // made to the receipt afterwards
    damage: Damage,      // done to the folder afterwards
    sibling: str,        // the status of a second check in the manifest
  }

  var phase: str // "new", "declared", "running", "over"
  // A pinned check is source-only, and declares its input's fingerprint. A worktree is always dirty.
  var declared: { mode: str, pinned: bool, allowance: str }
  var truth: Truth
  var receipt: Receipt
  // The replay compares these three with production.
  var launched: bool
  var recorded: Conclusion
  var judgement: { status: str, reasons: Set[str], overall: str }

  pure val UNDAMAGED = { file: "", kind: "" }
  pure val PLAIN: Truth = {
    request: "", obstacles: Set(), events: Set(), descendant: "", ending: "", edit: "", damage: UNDAMAGED, sibling: "",
  }
  pure val UNCONCLUDED = { outcome: "", reasons: Set() }
  pure val UNJUDGED = { status: "", reasons: Set(), overall: "" }

  // "otherFiles" runs a pinned check without its fingerprint, on files that do not have it.
  pure val REQUESTS = WRONG_IDENTITY.keys().union(Set("otherIdentity", "otherFiles", "noAllowance"))
  pure val BAD_EXECUTABLES = Set("noExecutable", "notExecutable", "badExecutable")
  pure val ANY_MODE_OBSTACLES = BAD_EXECUTABLES.union(Set("outDirInside", "interrupt"))
  pure val OBSTACLES = REFUSALS.foldl(ANY_MODE_OBSTACLES, (names, row) => names.union(Set(row._1))).exclude(Set("drifted"))
  pure val EVENTS = Set("sourceEdited", "generatedEdited", "created", "added", "committed", "vanished", "diskFull")
  pure val RESTORED = Map("sourceEdited" -> "sourceRestored", "generatedEdited" -> "generatedRestored")
  // A brief descendant outlives the leader and ends in time; a lingering one stays in the group.
  pure val DESCENDANTS = Set("brief", "lingering", "daemon")

  /// What the recorder sees of each way in which the leader can end. A trapped one exits 0 on SIGTERM.
  pure val ENDINGS = Map(
    "exitZero" -> Set(),
    "exitOne" -> Set("exitNonzero"),
    "killed" -> Set("signalled", "noExitCode"),
    "timeout" -> Set("timedOut", "signalsSent", "signalled", "noExitCode"),
    "timeoutTrapped" -> Set("timedOut", "signalsSent"),
    "interrupt" -> Set("interrupted", "signalsSent", "signalled", "noExitCode"),
    "interruptTrapped" -> Set("interrupted", "signalsSent")
  )

  // Edits to a receipt. Most are named for the fact that they write into it.
  pure val HARMLESS_EDITS = Set("reformatted", "atTimeLimits", "handoffSchema")
  pure val CHILD_EDITS = Set("unlaunched", "exitNonzero", "noExitCode", "signalled", "timedOut", "interrupted",
    "signalsSent", "outlived", "groupNotEmpty", "escaped", "logsIncomplete", "touched")
  pure val CHECKOUT_EDITS = DIRTY.union(Set("headChanged", "ranOnOtherHead"))
  pure val INPUT_EDITS = CHECKOUT_EDITS.union(Set("unavailable", "contentChanged"))
  pure val EDITS = Set(
    HARMLESS_EDITS, CHILD_EDITS, INPUT_EDITS, WRONG_TIMES.keys(), MALFORMED.keys(),
    Set("sayFail", "addReason", "otherLogSize", "sameLogName", "namesOtherCwd", "namesOtherWorktree")
  ).flatten()

  pure val DAMAGES = Set(
    tuples(Set("stdout", "stderr"), STDOUT_FAULTS.keys()),
    tuples(Set("receipt"), RECEIPT_FAULTS.keys().union(Set("deleted"))),
    tuples(Set("folder"), FOLDER_FAULTS.keys().union(Set("deleted"))),
    Set(("logs", "oneFile"), ("checkout", "movedTogether"), ("checkout", "movedAlone"))
  ).flatten().map(pair => { file: pair._1, kind: pair._2 })

  val boundByContent = declared.mode == "worktree" or declared.pinned

  val mayDepart = MAX_DEPARTURES > truth.obstacles.size() + truth.events.size() + (if (boundByContent) 1 else 0)
    + [declared.allowance, truth.request, truth.descendant, truth.edit, truth.damage.kind, truth.sibling].select(s => s != "").length()
    + (if (Set("", "exitZero").contains(truth.ending)) 0 else 1)

  // The run as it was asked for.
  val runMode =
    if (truth.request == "asWorktree") "worktree"
    else if (truth.request != "otherMode") declared.mode
    else if (declared.mode == "committed") "source-only"
    else "committed"
  val committed = runMode == "committed"
  val inCheckout = runMode != "source-only"
  val runPinned = declared.pinned and not(inCheckout) and truth.request != "otherFiles"
  val allowance = if (truth.request == "noAllowance") "" else declared.allowance
  val allowsRewrite = allowance == "rewrite" or truth.request == "extraRewrite"
  val hasOutputs = allowance == "outputs" or truth.request == "extraOutputs" // the generated file
  val allowsDaemons = allowance == "daemons" or truth.request == "extraDaemons"
  val requestFacts = Set(truth.request).exclude(Set("", "noAllowance"))
    .union(onlyIf(truth.obstacles.contains("shortSha"), "otherIdentity"))
  // A folder inside the input would change it, so that refusal leaves no receipt.
  val written = phase == "over" and not(truth.obstacles.contains("outDirInside"))

  /// What the recorder's two snapshots show.
  def inputFacts(flaw: str): Set[str] = {
    val createdCounts = if (flaw == "overlooksNewFiles") not(inCheckout) else not(committed) or flaw == "countsNewFiles"
    val seen = if (hasOutputs) truth.events.exclude(Set("generatedEdited", "generatedRestored")) else truth.events
    val changed = seen.meets(Set("sourceEdited", "generatedEdited", "added")) or (seen.contains("created") and createdCounts)
    val touched = seen.contains("sourceRestored") or (seen.contains("generatedRestored") and not(allowsRewrite))
    if (truth.events.contains("vanished")) Set("unavailable")
    else onlyIf(changed, "contentChanged")
      .union(onlyIf(truth.events.contains("committed"), "headChanged"))
      .union(onlyIf(touched and flaw != "comparesContentOnly", "touched"))
  }

  /// What the recorder sees of the processes. A run that it cuts short takes every descendant along.
  def childFacts(ending: str): Set[str] =
    if (ENDINGS.get(ending).contains("signalsSent")) ENDINGS.get(ending)
    else if (truth.descendant == "lingering") ENDINGS.get(ending).union(Set("outlived", "signalsSent"))
    else if (truth.descendant == "daemon" and not(allowsDaemons)) ENDINGS.get(ending).union(Set("escaped", "signalsSent"))
    else ENDINGS.get(ending)

  action init = all {
    phase' = "new", declared' = { mode: "", pinned: false, allowance: "" }, truth' = PLAIN,
    receipt' = { facts: Set(), gate: UNCONCLUDED }, launched' = false, recorded' = UNCONCLUDED, judgement' = UNJUDGED,
  }

  /// The world changes, and the recorder concludes nothing.
  action happens(t: Truth, r: Receipt): bool = all {
    truth' = t, receipt' = r, judgement' = UNJUDGED,
    phase' = phase, declared' = declared, launched' = launched, recorded' = recorded,
  }

  /// The recorder writes its receipt.
  action concludes(t: Truth, r: Receipt, didLaunch: bool): bool = all {
    phase' = "over", truth' = t, receipt' = r, launched' = didLaunch, recorded' = r.gate,
    judgement' = UNJUDGED, declared' = declared,
  }

  action declare(mode: str, pinned: bool, allow: str): bool = all {
    phase == "new", pinned implies mode == "source-only",
    phase' = "declared", declared' = { mode: mode, pinned: pinned, allowance: allow },
    truth' = truth, receipt' = receipt, launched' = launched, recorded' = recorded, judgement' = judgement,
  }

  action misdirect(request: str): bool = all {
    phase == "declared", mayDepart, truth == PLAIN,
    request == "noAllowance" implies declared.allowance != "",
    request == "extraDaemons" implies declared.allowance != "daemons",
    request == "asWorktree" implies declared.mode == "committed",
    request == "otherFiles" implies declared.pinned,
    (request == "extraOutputs" or (request == "noAllowance" and declared.allowance == "outputs")) implies not(boundByContent),
    happens({ ...truth, request: request }, receipt),
  }

  action obstruct(obstacle: str): bool = all {
    phase == "declared", mayDepart, not(truth.obstacles.contains(obstacle)),
    if (obstacle == "shortSha") committed
    else if (obstacle == "onlyOutputs") hasOutputs and not(inCheckout)
    else inCheckout or ANY_MODE_OBSTACLES.contains(obstacle) or (runPinned and Set("edited", "untracked").contains(obstacle)),
    BAD_EXECUTABLES.contains(obstacle) implies not(truth.obstacles.meets(BAD_EXECUTABLES)),
    happens({ ...truth, obstacles: truth.obstacles.union(Set(obstacle)) }, receipt),
  }

  action refuse(flaw: str): bool = all {
    phase == "declared", truth.obstacles != Set(),
    val facts = requestFacts.union(Set("unlaunched", "noExitCode")).union(onlyIf(truth.obstacles.contains("interrupt"), "interrupted"))
    concludes(truth, { facts: facts, gate: refusal(runMode, truth.obstacles) }, flaw == "launchesThenRefuses"),
  }

  action launch = all {
    phase == "declared", truth.obstacles == Set(),
    phase' = "running", launched' = true, judgement' = UNJUDGED,
    declared' = declared, truth' = truth, receipt' = receipt, recorded' = recorded,
  }

  action disturb(event: str): bool = all {
    phase == "running", mayDepart,
    not(truth.events.meets(Set(event, "vanished").union(lookUp(RESTORED, Set(event))))),
    Set("added", "committed").contains(event) implies inCheckout,
    happens({ ...truth, events: truth.events.union(Set(event)) }, receipt),
  }

  /// An edited file gets its bytes and its modification time back.
  action restore(event: str): bool = all {
    phase == "running", truth.events.contains(event), not(truth.events.contains("vanished")),
    happens({ ...truth, events: truth.events.exclude(Set(event)).union(Set(RESTORED.get(event))) }, receipt),
  }

  action spawn(descendant: str): bool = all {
    phase == "running", mayDepart, truth.descendant == "",
    happens({ ...truth, descendant: descendant }, receipt),
  }

  action ends(ending: str, flaw: str): bool = {
    val facts = Set(requestFacts, childFacts(ending), inputFacts(flaw), onlyIf(truth.events.contains("diskFull"), "logsIncomplete")).flatten()
    concludes({ ...truth, ending: ending }, { facts: facts, gate: seal(runMode, facts, flaw) }, true)
  }

  action exitZero(flaw: str): bool = all { phase == "running", ends("exitZero", flaw) }

  action endBadly(ending: str, flaw: str): bool = all { phase == "running", mayDepart, ends(ending, flaw) }

  val mayEdit = written and mayDepart and truth.edit == "" and truth.damage == UNDAMAGED and truth.sibling == ""

  /// Someone edits a receipt to hide a failure: its conclusion, or the exit that led to it.
  action forge(edit: str): bool = all {
    mayEdit,
    if (edit == "sayPass") all {
      recorded.outcome != "pass",
      happens({ ...truth, edit: edit }, { ...receipt, gate: { outcome: "pass", reasons: Set() } }),
    } else all {
      receipt.facts.meets(Set("exitNonzero", "signalled")),
      happens({ ...truth, edit: edit }, { ...receipt, facts: receipt.facts.exclude(Set("exitNonzero", "signalled", "noExitCode")) }),
    },
  }

  action editReceipt(edit: str): bool = all {
    mayEdit,
    CHILD_EDITS.union(INPUT_EDITS).contains(edit) implies launched,
    INPUT_EDITS.contains(edit) implies not(receipt.facts.meets(INPUT_EDITS)),
    CHECKOUT_EDITS.contains(edit) implies inCheckout,
    DIRTY.contains(edit) implies committed,
    edit == "namesOtherWorktree" implies runMode == "worktree",
    // The older schema has no place for these facts, so its recorder cannot have seen them.
    edit == "handoffSchema" implies launched and not(runMode == "worktree" or hasOutputs or allowsRewrite or allowsDaemons
      or receipt.facts.meets(Set("interrupted", "escaped", "touched", "logsIncomplete"))),
    happens({ ...truth, edit: edit },
      if (edit == "sayFail") { ...receipt, gate: { ...receipt.gate, outcome: "fail" } }
      else if (edit == "addReason") { ...receipt, gate: { ...receipt.gate, reasons: receipt.gate.reasons.union(Set("timed-out")) } }
      else { ...receipt, facts: receipt.facts.exclude(onlyIf(edit == "exitNonzero", "noExitCode")).union(Set(edit)) }),
  }

  action damageFolder(damage: Damage): bool = all {
    written, mayDepart, truth.damage == UNDAMAGED, truth.sibling == "",
    damage.kind == "rewritten" implies launched, // a refused run's logs are empty
    happens({ ...truth, damage: damage }, receipt),
  }

  action declareSibling(status: str): bool = all {
    phase == "over", mayDepart, truth.sibling == "",
    happens({ ...truth, sibling: status }, receipt),
  }

  action verify(flaw: str): bool = all {
    phase != "new", judgement == UNJUDGED,
    val j = judge(declared.mode, written, receipt, truth.damage, flaw)
    judgement' = { status: j.status, reasons: j.reasons, overall: overall(Set(j.status, truth.sibling).exclude(Set("")), flaw) },
    phase' = phase, declared' = declared, truth' = truth, receipt' = receipt, launched' = launched, recorded' = recorded,
  }

  // The inner `any`s only weight the simulation, so that departures are left for after the run.
  action stepWith(flaw: str): bool = any {
    nondet mode = WRONG_INPUT.keys().oneOf()
    nondet pinned = Bool.oneOf()
    nondet allow = Set("", "rewrite", "daemons", "outputs").oneOf()
    declare(mode, pinned, allow),
    any {
      nondet request = REQUESTS.oneOf() misdirect(request),
      nondet obstacle = OBSTACLES.oneOf() obstruct(obstacle),
    },
    refuse(flaw),
    launch,
    any {
      nondet event = EVENTS.oneOf() disturb(event),
      nondet descendant = DESCENDANTS.oneOf() spawn(descendant),
      nondet ending = ENDINGS.keys().exclude(Set("exitZero")).oneOf() endBadly(ending, flaw),
    },
    nondet event = RESTORED.keys().oneOf() restore(event),
    exitZero(flaw),
    nondet edit = EDITS.oneOf() editReceipt(edit),
    nondet damage = DAMAGES.oneOf() damageFolder(damage),
    any {
      nondet edit = Set("sayPass", "sayExitZero").oneOf() forge(edit),
      nondet status = Set("verified", "pending", "rejected").oneOf() declareSibling(status),
    },
    verify(flaw),
  }

  action step = stepWith("")

  // What really happened, in the user's terms.

  val ranAsDeclared = Set("", "noAllowance").contains(truth.request)

  def ranCleanly(daemons: bool): bool = and {
    launched, truth.ending == "exitZero", truth.descendant != "lingering", truth.descendant == "daemon" implies daemons,
  }

  def inputUnchanged(rewrite: bool, outputs: bool): bool = truth.obstacles == Set() and truth.events.forall(event => or {
    event == "diskFull", event == "created" and committed, event == "generatedRestored" and rewrite,
    Set("generatedEdited", "generatedRestored").contains(event) and outputs,
  })

  val evidenceIntact = and {
    not(truth.events.contains("diskFull")),
    truth.edit == "" or HARMLESS_EDITS.contains(truth.edit),
    truth.damage == UNDAMAGED or (truth.damage.kind == "movedTogether" and truth.edit != "handoffSchema"),
  }

  val noReceipt = phase != "over" or truth.obstacles.contains("outDirInside")
    or Set({ file: "receipt", kind: "deleted" }, { file: "folder", kind: "deleted" }).contains(truth.damage)

  val verified = judgement.status == "verified"
  val judged = judgement != UNJUDGED

  // The invariants, each with a defect that breaks it.

  val verifiedRanAsDeclared = verified implies ranAsDeclared
  action stepIgnoresArgs = stepWith("ignoresArgs")
  action stepIgnoresOutputs = stepWith("ignoresOutputs")
  action stepIgnoresFingerprint = stepWith("ignoresFingerprint")

  val verifiedRanCleanly = verified implies ranCleanly(declared.allowance == "daemons")
  action stepTrustsConclusion = stepWith("trustsConclusion")

  val verifiedInputUnchanged = verified implies inputUnchanged(declared.allowance == "rewrite", declared.allowance == "outputs")
  action stepComparesContentOnly = stepWith("comparesContentOnly")
  action stepOverlooksNewFiles = stepWith("overlooksNewFiles")

  val verifiedEvidenceIntact = verified implies evidenceIntact
  action stepChecksLogSizeOnly = stepWith("checksLogSizeOnly")

  val refusedLaunchesNothing = (recorded.outcome == "refused" or truth.obstacles != Set()) implies not(launched)
  action stepLaunchesThenRefuses = stepWith("launchesThenRefuses")

  val passIsClean = recorded.outcome == "pass" implies ranCleanly(allowsDaemons) and inputUnchanged(allowsRewrite, hasOutputs)
  action stepPassesOnExitZero = stepWith("passesOnExitZero")

  val noReceiptIsPending = judged and noReceipt implies judgement.status == "pending"
  action stepMissingIsFine = stepWith("missingIsFine")

  val manifestNeedsEveryCheck = judgement.overall == "verified" implies verified and Set("", "verified").contains(truth.sibling)
  action stepOverlooksPending = stepWith("overlooksPending")

  val honestRunVerifies =
    and { judged, ranAsDeclared, ranCleanly(allowsDaemons), inputUnchanged(allowsRewrite, hasOutputs), evidenceIntact } implies verified
  action stepCountsNewFiles = stepWith("countsNewFiles")

  // The witnesses: without them the invariants could hold because nothing ever verifies.

  val committedRunVerified = verified and committed
  val sourceOnlyRunVerified = verified and not(inCheckout)
  val worktreeRunVerified = verified and runMode == "worktree"
  val pinnedRunVerified = verified and runPinned
  val editedOutputVerified = verified and truth.events.contains("generatedEdited")
  val allowedRewriteVerified = verified and allowsRewrite and truth.events.contains("generatedRestored")
  val allowedDaemonVerified = verified and truth.descendant == "daemon"
  val refusalRejected = recorded.outcome == "refused" and judgement.status == "rejected"
  val forgeryRejected = truth.edit == "sayPass" and judgement.status == "rejected"
  val damagedPassRejected = recorded.outcome == "pass" and truth.damage != UNDAMAGED and judgement.status == "rejected"
  val runningIsPending = phase == "running" and judgement.status == "pending"
}

module gate_ci { import gate(MAX_DEPARTURES = 2).* }
module gate_nightly { import gate(MAX_DEPARTURES = 3).* }
