// One check, called again and again with or without --reuse, in a context that changes.
//
// Each call looks at the context twice: around the run, or around reading the earlier result. A
// call is one step, and what happens in the middle of it is one of its picks. A refused reuse runs.
//
// An attempt's `truth`, `asked` and `settled` are ghost state: what really happened. The gate's
// decisions read only what it recorded and what it sees. The invariants compare the two.
//
// Abstracted: each part of the context has two values, and hashes never collide.
// Left out:
// - more than MAX_CALLS calls, or departures from the plain way that weigh more than BUDGET;
// - a change that neither look can see, such as a probe's output changing back, or one after the last look;
// - waivers, crashes within an append, and joins after the first two calls. Any other attempt that
//   overlaps another is independent.
module reuse {
  const MAX_CALLS: int
  const BUDGET: int
  /// What a disturbance in the middle of a call weighs. Every other departure weighs 1.
  const DISTURBANCE_WEIGHT: int

  /// The parts that have their second value, how the check is declared, and which store's key is in place.
  type Setup = { changed: Set[str], kind: str, key: int }
  /// A part is "changed" or "unreadable" at one look only, or changed and "restored" before the second.
  type Disturbance = { part: str, kind: str, look: int }
  type Attempt = {
    state: str,
    source: int,        // the attempt that it reused, counting from 1; 0 for a run
    onOtherCommit: bool, // each input has its own chain
    independent: bool,
    ended: int,         // the place of its end among all ends; 0 while it runs, and if it was lost
    key: int,           // that signed its end
    context: Set[Set[str]], // the one that it recorded, if any
    intact: bool,       // whether its evidence verifies
    truth: { setup: Setup, alone: bool, disturbance: Disturbance, damage: str },
  }
  type Refusal = { code: str, fields: List[str] }

  var setup: Setup
  var log: List[Attempt]
  var used: { calls: int, budget: int }
  /// What the last step asked for, if it asked for reuse. `named` is the refusal's fields as a set,
  /// so that a slow driver can cover them one by one. `sharers` is what the callers of one run saw, if one joined it.
  var asked: { reuse: bool, independent: bool, disturbance: Disturbance, owed: bool, named: Set[str], sharers: Set[str] }
  /// The setup in which the last call passed, if nothing has cast doubt on that since.
  var settled: Set[Setup]
  // The replay compares these two with production. `unkept` names the fields for which the last
  // call's own result will not be reused.
  var answer: { refusal: Refusal, unkept: List[str] }
  var attempts: List[{ state: str, source: int }]

  /// The fields in the order in which they are reported, each with the parts that it depends on.
  /// "variables" is a declaration that names one more variable.
  pure val FIELDS = [
    ("command", Set("command")), ("config", Set("config", "variables")), ("coverage", Set("coverage")),
    ("env:EXTRA", Set("variables")), ("env:MODE", Set("env")), ("input:local.env", Set("input")),
    ("probe:version", Set("probe")), ("producer", Set("producer")), ("repository", Set("repository")),
    ("snapshot", Set("snapshot")), ("tool:compiler", Set("tool")),
  ]
  pure val PARTS = FIELDS.foldl(Set(), (parts, row) => parts.union(row._2))
  pure def fieldsOf(parts: Set[str]): List[str] =
    FIELDS.foldl([], (names, row) => if (row._2.intersect(parts) == Set()) names else names.append(row._1))

  pure val PLAIN: Setup = { changed: Set(), kind: "reusable", key: 1 }
  pure val CALM: Disturbance = { part: "", kind: "", look: 0 }
  pure val DISTURBANCES = tuples(Set("input", "tool", "probe", "snapshot"), Set("changed", "unreadable", "restored"), Set(1, 2))
    .map(t => { part: t._1, kind: t._2, look: t._3 })
    .filter(d => d.kind == "restored" implies (d.look == 2 and d.part != "probe"))
  // The receipt itself fails a run whose checkout is disturbed, except by a new, untracked file.
  pure val RUN_DISTURBANCES = DISTURBANCES.filter(d => d.part == "snapshot" implies (d.kind == "changed" and d.look == 2))

  /// How the probe looks to each of two callers, from its start to its end.
  type Sights = { first: str, second: str }
  pure val SIGHTS = Set(("", ""), ("", "changed"), ("unreadable", "unreadable")).map(t => { first: t._1, second: t._2 })
  pure def seeing(sight: str): Disturbance = if (sight == "") CALM else { part: "probe", kind: sight, look: 1 }

  pure def because(code: str, parts: Set[str]): Refusal = { code: code, fields: fieldsOf(parts) }
  pure val ALLOWED = because("", Set())
  pure val NO_ANSWER = { refusal: ALLOWED, unkept: [] }
  pure val NOT_ASKED = { reuse: false, independent: false, disturbance: CALM, owed: false, named: Set(), sharers: Set() }

  // The gate's decisions. Attempts are numbered from 1.

  pure def chain(l: List[Attempt], s: Setup): Set[int] =
    1.to(l.length()).filter(n => l[n - 1].onOtherCommit == s.changed.contains("snapshot"))
  pure def latest(l: List[Attempt], s: Setup): int = chain(l, s).fold(0, (a, b) => if (a > b) a else b)
  pure def origin(l: List[Attempt], n: int): int = if (l[n - 1].source == 0) n else l[n - 1].source
  pure def sourceIn(l: List[Attempt], s: Setup): int = origin(l, latest(l, s))

  pure def candidate(l: List[Attempt], s: Setup, independent: bool, flaw: str): Refusal = {
    val last = latest(l, s)
    val source = l[origin(l, last) - 1]
    val doubted = chain(l, s).exists(n => l[n - 1].state == "running"
      or (l[n - 1].state != "passed" and (n == last or (l[n - 1].ended > source.ended and flaw != "asksOnlyTheLatest"))))
    if (independent or s.kind == "empirical") because("reuse-independent", Set())
    else if (s.kind != "reusable") because("reuse-not-declared", Set())
    else if (last == 0) because("reuse-no-attempt", Set("snapshot"))
    else if (doubted or (flaw == "reusesOnce" and l[last - 1].source != 0)) because("reuse-not-passed", Set())
    else if (source.independent and flaw != "reusesIndependent") because("reuse-independent", Set())
    else if (l[last - 1].key != s.key and flaw != "acceptsAnyKey") because("reuse-unauthenticated", Set())
    else if (source.context == Set()) because("reuse-incomplete", Set())
    else ALLOWED
  }

  pure def matching(source: Attempt, s: Setup, d: Disturbance, flaw: str): Refusal = {
    val recorded = source.context.flatten()
    val differing = recorded.union(s.changed).exclude(recorded.intersect(s.changed))
      .union(if (d.look == 1) Set(d.part) else Set())
      .exclude(if (flaw == "ignoresTools") Set("tool") else Set())
    if (d.look == 1 and d.kind == "unreadable") because("reuse-unknown", Set(d.part))
    else if (differing != Set()) because("reuse-differs", differing)
    else ALLOWED
  }

  pure def stable(d: Disturbance, flaw: str): Refusal =
    if (d == CALM or (d.kind == "restored" and flaw == "comparesValuesOnly")) ALLOWED
    else because(if (d.kind == "unreadable") "reuse-unknown" else "reuse-unstable", Set(d.part))

  /// `now` is the history when the call starts, and `atAppend` when it has the store's lock.
  pure def decide(now: List[Attempt], atAppend: List[Attempt], s: Setup, independent: bool, d: Disturbance, flaw: str): Refusal = {
    val source = now[sourceIn(now, s) - 1]
    val chosen = candidate(now, s, independent, flaw)
    val matched = matching(source, s, d, flaw)
    val steady = if (flaw == "looksOnce") ALLOWED else stable(d, flaw)
    val still = candidate(atAppend, s, independent, flaw)
    if (chosen != ALLOWED) chosen
    else if (matched != ALLOWED) matched
    else if (not(source.intact) and flaw != "skipsEvidence") because("reuse-evidence-damaged", Set())
    else if (steady != ALLOWED or flaw == "appendsBlindly") steady
    else if (still != ALLOWED) still
    else if (sourceIn(atAppend, s) != sourceIn(now, s)) { code: "reuse-unstable", fields: ["history"] }
    else ALLOWED
  }

  pure def joins(sights: Sights, flaw: str): bool =
    sights.first == sights.second and (sights.first != "unreadable" or flaw == "joinsTheUnknown")

  pure def endOf(l: List[Attempt], state: str): int =
    if (state == "running" or state == "lost") 0 else 1 + l.select(a => a.ended > 0).length()

  pure def withRun(l: List[Attempt], s: Setup, state: str, independent: bool, d: Disturbance, flaw: str): List[Attempt] = l.append({
    state: state, source: 0, onOtherCommit: s.changed.contains("snapshot"), independent: independent or s.kind == "empirical",
    ended: endOf(l, state), key: s.key, intact: true,
    context: if (state == "passed" and s.kind == "reusable" and stable(d, flaw) == ALLOWED) Set(s.changed) else Set(),
    truth: { setup: s, alone: independent, disturbance: d, damage: "" },
  })

  pure def withReuse(l: List[Attempt], s: Setup, source: int): List[Attempt] =
    l.append({ ...l[source - 1], source: source, ended: endOf(l, "passed"), key: s.key })

  // The world.

  val running = log.indices().filter(i => log[i].state == "running")
  val mayCall = used.calls < MAX_CALLS
  // Only a reuse can tell one history from another, so the last call asks for one.
  val mayRun = used.calls + 1 < MAX_CALLS
  val mayMeddle = mayCall and log != [] and running == Set()
  val wouldReuse = decide(log, log, setup, false, CALM, "") == ALLOWED

  action init = all {
    setup' = PLAIN, log' = [], used' = { calls: 0, budget: 0 }, asked' = NOT_ASKED, settled' = Set(),
    answer' = NO_ANSWER, attempts' = [],
  }

  action records(l: List[Attempt], calls: int, weight: int): bool = all {
    used.budget + weight <= BUDGET,
    used' = { calls: used.calls + calls, budget: used.budget + weight },
    log' = l, attempts' = l.foldl([], (shown, a) => shown.append({ state: a.state, source: a.source })),
  }

  /// Something other than a call happens.
  action happens(s: Setup, l: List[Attempt], weight: int): bool = all {
    records(l, 0, weight),
    setup' = s, settled' = if (l == log) settled else Set(), asked' = NOT_ASKED, answer' = NO_ANSWER,
  }

  action settles(l: List[Attempt], clean: bool): bool = all {
    setup' = setup,
    settled' = if (clean and setup.kind == "reusable" and l.select(a => a.state == "running") == []) Set(setup) else Set(),
  }

  action runs(state: str, independent: bool, d: Disturbance, weight: int, flaw: str): bool = all {
    mayRun,
    records(withRun(log, setup, state, independent, d, flaw), 1, weight),
    settles(log, state == "passed" and not(independent) and d == CALM),
    asked' = NOT_ASKED, answer' = { refusal: ALLOWED, unkept: stable(d, flaw).fields },
  }

  action asks(independent: bool, d: Disturbance, atAppend: List[Attempt], weight: int, flaw: str): bool = {
    val refusal = decide(log, atAppend, setup, independent, d, flaw)
    all {
      mayCall,
      records(if (refusal == ALLOWED) withReuse(atAppend, setup, sourceIn(log, setup))
        else withRun(atAppend, setup, "passed", independent, CALM, flaw), 1, weight),
      settles(atAppend, not(independent)),
      asked' = {
        reuse: true, independent: independent, disturbance: d,
        owed: settled.contains(setup) and not(independent) and d == CALM and atAppend == log,
        named: refusal.fields.foldl(Set(), (named, name) => named.union(Set(name))), sharers: Set(),
      },
      answer' = { refusal: refusal, unkept: [] },
    }
  }

  action runWell(flaw: str): bool = runs("passed", false, CALM, 0, flaw)
  action runBadly(ending: str, flaw: str): bool = runs(ending, false, CALM, 1, flaw)
  action runDisturbed(d: Disturbance, flaw: str): bool = all {
    setup == PLAIN, running == Set(), runs("passed", false, d, DISTURBANCE_WEIGHT, flaw),
  }

  /// A second call starts while the first runs. Unless it joins, it runs independently, and ends first.
  action runTogether(sights: Sights, flaw: str): bool = {
    val joined = joins(sights, flaw)
    val alone = withRun([], setup, "passed", false, seeing(sights.first), flaw)
    val both = withRun([{ ...alone[0], ended: 0 }], setup, "passed", true, seeing(sights.second), flaw)
    all {
      setup == PLAIN, log == [],
      records(if (joined) alone else both.replaceAt(0, { ...alone[0], ended: 2 }), 2, 1),
      settles(log, joined and sights.first == ""),
      asked' = { ...NOT_ASKED, sharers: if (joined) Set(sights.first, sights.second) else Set() }, answer' = NO_ANSWER,
    }
  }

  action ask(flaw: str): bool = asks(false, CALM, log, 0, flaw)
  action askIndependent(flaw: str): bool = asks(true, CALM, log, 1, flaw)
  action askDisturbed(d: Disturbance, flaw: str): bool = all {
    setup == PLAIN, wouldReuse, asks(false, d, log, DISTURBANCE_WEIGHT, flaw),
  }

  /// Another caller appends an attempt after this one has judged the history, and before it appends.
  action askRaced(rival: str, flaw: str): bool = all {
    wouldReuse,
    asks(false, CALM, if (rival == "reused") withReuse(log, setup, sourceIn(log, setup))
      else withRun(log, setup, rival, rival == "running", CALM, flaw), 1, flaw),
  }

  action startOther = all { mayRun, running == Set(), happens(setup, withRun(log, setup, "running", true, CALM, ""), 1) }

  action endOther(state: str): bool = all {
    mayCall, running != Set(),
    val i = running.getOnlyElement()
    happens(setup, log.replaceAt(i, { ...log[i], state: state, ended: endOf(log, state) }), 0),
  }

  action change(part: str): bool = all {
    mayMeddle, not(setup.changed.contains(part)), happens({ ...setup, changed: setup.changed.union(Set(part)) }, log, 1),
  }

  action declare(kind: str): bool = all { mayCall, running == Set(), setup.kind == "reusable", happens({ ...setup, kind: kind }, log, 1) }

  action swapKey = all { mayMeddle, setup.key == 1, happens({ ...setup, key: 2 }, log, 1) }

  action changeBack = all { mayMeddle, setup != PLAIN, happens(PLAIN, log, 0) }

  action damage(file: str): bool = all {
    mayMeddle, latest(log, setup) > 0,
    val i = sourceIn(log, setup) - 1
    all {
      log[i].state == "passed", log[i].intact,
      happens(setup, log.replaceAt(i, { ...log[i], intact: false, truth: { ...log[i].truth, damage: file } }), 1),
    },
  }

  // The inner `any`s only weight the simulation, so that a departure is often followed by a question.
  action stepWith(flaw: str): bool = any {
    ask(flaw),
    any {
      runWell(flaw),
      askIndependent(flaw),
      nondet ending = Set("failed", "cancelled", "timed-out", "lost").oneOf() runBadly(ending, flaw),
      nondet during = RUN_DISTURBANCES.oneOf() runDisturbed(during, flaw),
      startOther,
      nondet sights = SIGHTS.oneOf() runTogether(sights, flaw),
      nondet kind = Set("plain", "empirical").oneOf() declare(kind),
    },
    nondet meanwhile = DISTURBANCES.oneOf() askDisturbed(meanwhile, flaw),
    nondet part = PARTS.oneOf() change(part),
    any {
      nondet rival = Set("running", "failed", "passed", "reused").oneOf() askRaced(rival, flaw),
      nondet file = Set("stdout.log", "stderr.log", "result.json").oneOf() damage(file),
      swapKey,
    },
    nondet fate = Set("passed", "failed", "lost").oneOf() endOther(fate),
    changeBack,
  }

  action step = stepWith("")

  // What really happened, in the user's terms.

  val newest = log[log.length() - 1]
  val reused = asked.reuse and newest.source != 0
  val reusedRun = log[newest.source - 1]
  val sameInput = log.indices().filter(i => log[i].truth.setup.changed.contains("snapshot") == setup.changed.contains("snapshot"))

  // The invariants, each with a defect that breaks it.

  val reusedIsFromSameContext = reused implies and {
    reusedRun.source == 0, reusedRun.state == "passed", reusedRun.truth.setup.changed == setup.changed, asked.disturbance.look != 1,
  }
  action stepIgnoresTools = stepWith("ignoresTools")

  val reusedRanUndisturbed = reused implies reusedRun.truth.disturbance == CALM
  action stepComparesValuesOnly = stepWith("comparesValuesOnly")

  val reuseWasUndisturbed = reused implies asked.disturbance == CALM
  action stepLooksOnce = stepWith("looksOnce")

  /// Nothing on this input is running, began after the reused run without reusing it, or went wrong after it.
  val reusedIsTheLastWord = reused implies sameInput.forall(i => and {
    log[i].state != "running",
    i >= newest.source implies log[i].source == newest.source,
    log[i].ended > reusedRun.ended implies log[i].state == "passed",
  })
  action stepAsksOnlyTheLatest = stepWith("asksOnlyTheLatest")
  action stepAppendsBlindly = stepWith("appendsBlindly")

  val reusedEvidenceIsIntact = reused implies reusedRun.truth.damage == ""
  action stepSkipsEvidence = stepWith("skipsEvidence")

  val reusedIsThisStoresOwn = reused implies reusedRun.truth.setup.key == setup.key
  action stepAcceptsAnyKey = stepWith("acceptsAnyKey")

  val reuseOnlyWhereAllowed = reused implies and {
    not(asked.independent), not(reusedRun.truth.alone), setup.kind == "reusable", reusedRun.truth.setup.kind == "reusable",
  }
  action stepReusesIndependent = stepWith("reusesIndependent")

  val unchangedIsReused = asked.owed implies reused
  action stepReusesOnce = stepWith("reusesOnce")

  val joinedInOneKnownContext = asked.sharers.size() <= 1 and not(asked.sharers.contains("unreadable"))
  action stepJoinsTheUnknown = stepWith("joinsTheUnknown")

  // The witnesses: without them the invariants could hold because nothing is ever reused or refused.

  val reuseOfAReuse = reused and log.select(a => a.source != 0).length() > 1
  val reuseInAChangedContext = reused and setup.changed != Set()
  val reuseAfterAnEarlierFailure = reused and log[0].state == "failed"
  val refusalNamesTwoFields = answer.refusal.fields.length() == 2
  val unknownFieldRefused = answer.refusal.code == "reuse-unknown"
  val undoneChangeRefused = asked.disturbance.kind == "restored" and answer.refusal.code == "reuse-unstable"
  val newerPassRefused = answer.refusal.fields == ["history"]
  val disturbedRunRefused = answer.refusal.code == "reuse-incomplete"
  val runShared = asked.sharers != Set()
}

module reuse_ci { import reuse(MAX_CALLS = 3, BUDGET = 2, DISTURBANCE_WEIGHT = 2).* }
module reuse_nightly { import reuse(MAX_CALLS = 4, BUDGET = 2, DISTURBANCE_WEIGHT = 1).* }
