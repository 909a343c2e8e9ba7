// Attempts across stores and revisions: other stores run checks on the same input and export them, the home
// store imports them and runs its own, and the verdict is taken in every state, perhaps under a base.
// attempts_across_rules.qnt holds the gate's decisions; this file holds the world around them.
//
// `chains`, `bundles` and `truth` say what really happened. The invariants compare the verdict with them.
//
// Abstracted: a run is one step, unless it is left running. Steps that cannot affect each other come in one
// order: other stores act, then the home store, then the configs are edited. That loses nothing, because
// another store exports after each step, old bundles stay to hand, and each call names its declaration.
// A call that changes nothing ends the history.
// Left out:
// - more than MAX_STEPS steps, or MAX_DEPARTURES departures from plain runs, imports and waivers;
// - a second input, cancels, and the crashes and damage that attempts.qnt has;
// - the context of a reuse, which reuse.qnt has;
// - a store that is a copy of another, so that their chains fork;
// - a forger who makes up a whole bundle.
module attempts_across {
  import attempts_rules.* from "./attempts_rules"
  import attempts_across_rules.* from "./attempts_across_rules"

  const MAX_STEPS: int
  const MAX_DEPARTURES: int

  type Bundle = { store: str, chains: Set[Chain] }
  /// A waiver of the home store, and all that its author could know of the check.
  type Grant = { check: str, declaration: int, over: Set[Chain] }
  type Truth = {
    offered: Set[int],  // bundles that were given to an import
    received: Set[int], // bundles whose import was acknowledged
    cut: Set[int],      // bundles whose import was cut short
    grants: Set[Grant],
    last: str,          // "repeat" or "damaged" if the last step was such an import
  }
  /// `added` counts the attempts that an import brought or moved on, and `wrote` says that it changed a file of the store.
  type Reply = { outcome: str, joined: Set[int], added: int, wrote: bool }

  var chains: (str, str) -> Chain // by store and check
  var bundles: List[Bundle]       // a bundle's number is its place, from 1
  var home: Home
  var change: Config
  var bases: Set[Config]
  var truth: Truth
  var spent: { stage: int, steps: int, departures: int }
  // The replay compares these five with production.
  var reply: Reply
  var listed: Set[(int, str)] // handles and states
  var verdict: Ruling
  var judgements: str -> { status: str, reasons: List[str] } // under the first declaration
  var reusable: Set[int]

  pure val STORES = Set(HOME, "linux", "macos")
  pure val CHECKS = Set("lint", "unit")
  pure val ABROAD = 0
  pure val AT_HOME = 1
  pure val IN_CHANGE = 2
  pure val IN_BASE = 3

  pure val REQUIRED = { declaration: 1, required: true }
  pure val PLAIN: Config = { checks: Map("unit" -> REQUIRED), waivers: "", blocksRetries: false }
  pure val EDITS = Set("remove", "demote", "redeclare", "addRequired", "addInformational", "allowWaivers", "blockWaivers", "blockRetries")

  pure val BUNDLE_DAMAGES = Set("recordAltered", "recordMissing", "logAltered")
  pure val IMPORT_DAMAGES = Set("newestDeleted", "oldestDeleted")
  // Rarer damage, tried on the shortest histories only. Most is a further record, with the right digest.
  pure val CORRUPTIONS = Set("recordAltered", "recordSwapped", "addsNothing", "malformedCall", "malformedHead", "emptyHead", "losesUnknown")

  pure def sightings(seen: Set[Chain]): Set[(int, str)] = attemptsOf(seen).map(a => (a.id, a.result.state))
  pure def answer(outcome: str): Reply = { outcome: outcome, joined: Set(), added: 0, wrote: false }
  pure def ownOf(among: (str, str) -> Chain): str -> Chain = CHECKS.mapBy(check => among.get((HOME, check)))
  pure def chainsOf(among: (str, str) -> Chain, store: str): Set[Chain] = CHECKS.map(check => among.get((store, check))).filter(c => c.attempts != [])

  val numbers = 1.to(bundles.length())
  def bundle(number: int): Bundle = bundles[number - 1]
  val everyAttempt = attemptsOf(chains.keys().map(key => chains.get(key)))
  val imported = home.held.map(h => h.chain)
  /// To keep the model small, the variants that differ least from a commoner pick are left to the deeper bounds.
  val mayVary = MAX_STEPS > 4
  val isWhole = home.damaged == Set() and home.harms == Map()

  /// What a step comes to.
  type Effect = {
    chains: (str, str) -> Chain, bundles: List[Bundle], home: Home, change: Config, bases: Set[Config], truth: Truth, reply: Reply,
  }
  val nothing = { chains: chains, bundles: bundles, home: home, change: change, bases: bases, truth: { ...truth, last: "" }, reply: answer("") }

  action shows(e: Effect, flaw: str): bool = {
    val own = ownOf(e.chains)
    all {
      chains' = e.chains, bundles' = e.bundles, home' = e.home, change' = e.change, bases' = e.bases, truth' = e.truth, reply' = e.reply,
      listed' = sightings(e.chains.chainsOf(HOME).union(e.home.held.map(h => h.chain)).filter(c => not(e.home.damaged.contains(c.check)))),
      verdict' = rule(e.home, own, e.change, e.bases, flaw),
      judgements' = CHECKS.mapBy(check => verifyAcross(e.home, own.get(check), 1)),
      reusable' = CHECKS.map(check => candidates(e.home, own.get(check), flaw)).flatten(),
    }
  }

  action init = all {
    shows({
      chains: tuples(STORES, CHECKS).mapBy(key => { store: key._1, check: key._2, attempts: [], waivers: 0 }), bundles: [],
      home: { held: Set(), waivers: [], damaged: Set(), harms: Map() }, change: PLAIN, bases: Set(), reply: answer(""),
      truth: { offered: Set(), received: Set(), cut: Set(), grants: Set(), last: "" },
    }, ""),
    spent' = { stage: ABROAD, steps: 0, departures: 0 },
  }

  /// Each unusual thing about a step is a departure. A step is kept for importing the newest bundle, or else
  /// for naming a base: a history with neither shows nothing that attempts.qnt does not.
  action takes(stage: int, unusual: List[bool], e: Effect, flaw: str): bool = {
    val idle = e.home == home and e.chains == chains and e.bundles == bundles and stage == AT_HOME and not(e.reply.wrote)
    val steps = if (idle) MAX_STEPS else spent.steps + 1
    val departures = spent.departures + unusual.select(u => u).length()
    all {
      spent.stage <= stage, departures <= MAX_DEPARTURES,
      if (e.bundles == []) e.bases != Set() or steps < MAX_STEPS
      else e.truth.offered.contains(e.bundles.length()) or (steps < MAX_STEPS and stage <= AT_HOME),
      spent' = { stage: stage, steps: steps, departures: departures },
      shows(e, flaw),
    }
  }

  // What any store does.

  pure def stageOf(store: str): int = if (store == HOME) AT_HOME else ABROAD
  /// The other stores are alike, so one acts and then the other.
  val active = Set(HOME).union(if (spent.stage != ABROAD) Set() else if (bundles == []) Set("linux") else Set(bundles.newest().store, "macos"))

  def written(c: Chain, r: Reply): Effect = {
    val after = chains.set((c.store, c.check), c)
    { ...nothing, chains: after, reply: r, bundles:
      if (c.store == HOME) bundles else bundles.append({ store: c.store, chains: after.chainsOf(c.store).map(kept => kept.exported()) }) }
  }

  pure def resultOf(ending: str): Result = if (ending == "none") RUNNING else if (ending == "kill") LOST else ENDINGS.get(ending)

  action attempt(store: str, check: str, declaration: int, ending: str, flaw: str): bool = {
    val c = chains.get((store, check))
    val unusual = [check != "unit", declaration != 1, not(Set("pass", "fail").contains(ending))]
    val reach = if (flaw == "joinsImported" and store == HOME) home.importsOf(check).union(Set(c)) else Set(c)
    val joined = attemptsOf(reach).filter(a => (a.isRunning() or a.isUnfinished()) and a.declaration == declaration)
    val a = {
      id: everyAttempt.size() + 1, subject: { check: check, input: 1 }, declaration: declaration,
      independent: false, cancelRequested: false, result: resultOf(ending), harm: "",
    }
    all {
      not(home.damaged.contains(check)), joined == Set() or (store == HOME and ending == "pass"),
      mayVary or (unusual.select(u => u).length() <= 1 and (ending != "error" or store != HOME)),
      takes(stageOf(store), unusual,
        if (joined != Set()) { ...nothing, reply: { ...answer("joined"), joined: joined.map(j => j.id) } }
        else { ...written({ ...c, attempts: c.attempts.append(a) }, answer("started")),
          home: if (store == HOME) { ...home, waivers: home.waivers.lapsed(Set(check)) } else home }, flaw),
    }
  }

  /// The newest attempt of a chain was left running, and now ends.
  action end(store: str, check: str, ending: str, flaw: str): bool = {
    val c = chains.get((store, check))
    all {
      c.attempts != [] and c.attempts.newest().isRunning(), not(home.damaged.contains(check)),
      takes(stageOf(store), [], written(
        { ...c, attempts: c.attempts.replaceAt(c.attempts.length() - 1, { ...c.attempts.newest(), result: resultOf(ending) }) }, answer("")), flaw),
    }
  }

  /// Each origin's chain of a check, as the home store was last told of it.
  def told(check: str): Set[Chain] =
    truth.received.filter(n => bundle(n).store != HOME and truth.received.forall(m => m <= n or bundle(m).store != bundle(n).store))
      .map(n => bundle(n).chains).flatten().filter(c => c.check == check)
  def origins(check: str): Set[Chain] = told(check).union(Set({ ...chains.get((HOME, check)), waivers: 0 }))

  action waive(store: str, declaration: int, flaw: str): bool = {
    val c = chains.get((store, "unit"))
    val e = written({ ...c, waivers: c.waivers + 1 }, answer("waived"))
    all {
      not(c.runs()), not(home.damaged.contains("unit")), store == HOME or (c.attempts != [] and declaration == 1),
      takes(stageOf(store), [store != HOME, declaration != 1, c.waivers > 0], if (store != HOME) e else {
        ...e,
        home: { ...home, waivers: home.waivers.append({ id: c.waivers + 1, check: "unit", declaration: declaration, stands: true }) },
        truth: { ...e.truth, grants: truth.grants.union(Set({ check: "unit", declaration: declaration, over: origins("unit") })) },
      }, flaw),
    }
  }

  // What the home store does.

  /// Its bundle carries on what it imported.
  action exportOwn(flaw: str): bool = {
    val carried = chains.chainsOf(HOME).map(c => c.exported()).union(imported)
    all {
      carried != Set(),
      takes(AT_HOME, [not(home.held.exists(h => h.partial))],
        if (home.held.exists(h => h.partial) and home.damaged == Set()) { ...nothing, reply: answer("partial") }
        else if (not(isWhole)) { ...nothing, reply: answer("damaged") }
        else { ...nothing, bundles: bundles.append({ store: HOME, chains: carried }), reply: answer("exported") }, flaw),
    }
  }

  val singles = numbers.map(n => [n])
  val pairs = tuples(numbers, numbers).filter(p => p._1 != p._2).map(p => [p._1, p._2])
  pure def numbersOf(files: List[int]): Set[int] = files.foldl(Set(), (found, n) => found.union(Set(n)))
  def offer(files: List[int]): Set[Chain] = numbersOf(files).map(n => bundle(n).chains).flatten()
  def refused(files: List[int], outcome: str, last: str): Effect =
    { ...nothing, reply: answer(outcome), truth: { ...truth, offered: truth.offered.union(numbersOf(files)), last: last } }

  def taken(files: List[int], flaw: str): Effect = {
    val added = news(home.held, offer(files), flaw)
    val repeat = numbersOf(files).forall(n => truth.received.contains(n) or bundle(n).store == HOME)
    val e = refused(files, "damaged", if (repeat) "repeat" else "")
    if (offer(files).exists(c => home.damaged.contains(c.check))) e else {
      ...e, home: home.admitted(added, false, flaw), truth: { ...e.truth, received: truth.received.union(numbersOf(files)) },
      reply: {
        ...answer("imported"), wrote: added != Set(),
        added: sightings(added).exclude(sightings(imported.filter(c => not(home.isPartial(c.check))))).size(),
      },
    }
  }

  /// If they are `relayed`, a new store imports the files, and the home store imports what that exports.
  action importFiles(files: List[int], relayed: bool, flaw: str): bool = all {
    relayed implies mayVary or (spent.stage == ABROAD and spent.departures == 0),
    takes(AT_HOME, [relayed, files.length() > 1], taken(files, flaw), flaw),
  }

  /// The last of the files is damaged.
  action importDamaged(files: List[int], damage: str, flaw: str): bool = {
    val e = refused(files, "badBundle", "damaged")
    val whole = taken(files.slice(0, files.length() - 1), flaw)
    all {
      spent.stage == ABROAD, spent.steps <= 2,
      damage == "logAltered" implies attemptsOf(bundle(files.newest()).chains).exists(a => not(a.isUnfinished() or a.result == LOST)),
      takes(AT_HOME, [true, files.length() > 1],
        if (flaw == "importsUpToDamage") { ...e, home: whole.home, reply: { ...e.reply, wrote: whole.reply.wrote } } else e, flaw),
    }
  }

  /// The importer is killed before a write. It records `lint` before `unit`, and seals the call if it did both.
  action importCut(files: List[int], at: str, flaw: str): bool = {
    val added = news(home.held, offer(files), flaw)
    val e = refused(files, "failed", "")
    all {
      added != Set(), home.damaged == Set(), if (at == "record") mayVary or spent.steps == 1 else added.map(c => c.check) == CHECKS,
      takes(AT_HOME, [true], {
        ...e, reply: { ...e.reply, wrote: true }, truth: { ...e.truth, cut: truth.cut.union(numbersOf(files)) },
        home: home.admitted(added.filter(c => at == "seal" or (at == "secondRecord" and c.check == "lint")), true, flaw),
      }, flaw),
    }
  }

  action damageImports(damage: str, flaw: str): bool = all {
    isWhole, home.importsOf("unit") != Set(), CORRUPTIONS.contains(damage) implies spent.steps == 2 and spent.departures == 0,
    takes(AT_HOME, [true], { ...nothing, home: { ...home, damaged: Set("unit") } }, flaw),
  }

  action damageEvidence(id: int, harm: str, flaw: str): bool = all {
    isWhole, imported != Set(), listed.contains((id, "passed")),
    takes(AT_HOME, [true], { ...nothing, home: { ...home, harms: Map(id -> harm) } }, flaw),
  }

  // The configs.

  pure def edited(c: Config, edit: str): Config = {
    pure def unitAs(f: Entry => Entry): Config = { ...c, checks: c.checks.keys().mapBy(k => if (k == "unit") f(c.checks.get(k)) else c.checks.get(k)) }
    if (edit == "remove") { ...c, checks: c.checks.keys().exclude(Set("unit")).mapBy(k => c.checks.get(k)) }
    else if (edit == "demote") unitAs(was => { ...was, required: false })
    else if (edit == "redeclare") unitAs(was => { ...was, declaration: 2 })
    else if (edit == "blockRetries") { ...c, blocksRetries: true }
    else if (Set("allowWaivers", "blockWaivers").contains(edit)) { ...c, waivers: if (edit == "allowWaivers") "allow" else "block" }
    else { ...c, checks: c.checks.put("lint", { ...REQUIRED, required: edit == "addRequired" }) }
  }

  /// Rules for checks have no more to show once something was imported, and nor have rules for waivers without one.
  def bears(edit: str): bool = or {
    bundles == [], Set("redeclare", "blockRetries").contains(edit),
    edit == "blockWaivers" and home.waivers != [], edit == "addRequired" and home.importsOf("lint") != Set(),
  }

  action editChange(edit: str, flaw: str): bool = all {
    bears(edit), change.edited(edit) != change, takes(IN_CHANGE, [true], { ...nothing, change: change.edited(edit) }, flaw),
  }

  action inherit(flaw: str): bool = all { bases == Set(), takes(IN_BASE, [], { ...nothing, bases: Set(PLAIN) }, flaw) }

  action editBase(edit: str, flaw: str): bool = all {
    bears(edit), bases.exists(c => c.edited(edit) != c), takes(IN_BASE, [true], { ...nothing, bases: bases.map(c => c.edited(edit)) }, flaw),
  }

  action acts(flaw: str): bool = any {
    nondet store = active.oneOf() nondet check = CHECKS.oneOf() nondet declaration = Set(1, 2).oneOf()
    nondet ending = Set("pass", "fail", "error", "none").oneOf() attempt(store, check, declaration, ending, flaw),
    nondet store = active.oneOf() nondet check = CHECKS.oneOf() nondet ending = Set("pass", "fail", "kill").oneOf() end(store, check, ending, flaw),
    nondet store = active.oneOf() nondet declaration = Set(1, 2).oneOf() waive(store, declaration, flaw),
    exportOwn(flaw),
    nondet files = singles.union(pairs).oneOf() nondet relayed = Bool.oneOf() importFiles(files, relayed, flaw),
    nondet files = singles.union(pairs).oneOf() nondet damage = BUNDLE_DAMAGES.oneOf() importDamaged(files, damage, flaw),
    nondet files = singles.oneOf() nondet at = Set("record", "secondRecord", "seal").oneOf() importCut(files, at, flaw),
    nondet damage = IMPORT_DAMAGES.union(CORRUPTIONS).oneOf() damageImports(damage, flaw),
    nondet id = listed.map(seen => seen._1).oneOf() nondet harm = Set("receiptDeleted", "logAltered").oneOf() damageEvidence(id, harm, flaw),
    nondet edit = EDITS.oneOf() editChange(edit, flaw),
    inherit(flaw),
    nondet edit = EDITS.oneOf() editBase(edit, flaw),
  }

  action stepWith(flaw: str): bool = all { spent.steps < MAX_STEPS, acts(flaw) }
  action step = stepWith("")

  // What really happened, in the user's terms.

  type Demand = { check: str, declaration: int }
  pure def demandsOf(c: Config): Set[Demand] = c.requiredBy().map(check => { check: check, declaration: c.checks.get(check).declaration })
  /// What either config requires, as that config declares it.
  val demands = bases.union(Set(change)).map(c => demandsOf(c)).flatten()
  val nothingLoosened = bases.forall(c => demandsOf(c).subseteq(demandsOf(change)))
  val waiversAllowed = change.waivers != "block" and bases.forall(c => c.waivers == "allow")
  val retriesAllowed = not(change.blocksRetries or bases.exists(c => c.blocksRetries))

  def isWaived(d: Demand): bool = truth.grants.contains({ check: d.check, declaration: d.declaration, over: origins(d.check) })
  def passesOf(d: Demand): Set[Attempt] =
    origins(d.check).filter(c => c.attempts != []).map(c => c.attempts.newest()).filter(a => a.isPassed() and a.declaration == d.declaration)
  /// An origin ended an attempt otherwise than by a pass, and has not tried again.
  def hasDissent(d: Demand): bool = origins(d.check).exists(c => members(c.attempts).exists(a => and {
    a.declaration == d.declaration, not(a.isPassed() or a.isUnfinished()),
    members(c.attempts).forall(b => b.id <= a.id or b.declaration != d.declaration),
  }))
  def isOpen(d: Demand): bool = attemptsOf(origins(d.check)).exists(a => a.isUnfinished() or a.isRunning())
  def everFailed(d: Demand): bool = attemptsOf(origins(d.check)).exists(a => a.isFailure())
  def hasPassed(d: Demand): bool = passesOf(d) != Set() and not(hasDissent(d) or isOpen(d))
  /// Each import that was cut short has been made again.
  val settled = truth.cut.subseteq(truth.received)

  // The invariants, each with a defect that breaks it.

  /// An import that was cut short is no source of a pass.
  val readyRestsOnAPass = verdict.ready implies demands.forall(d => isWaived(d) or passesOf(d) != Set())
  action stepAnyDeclarationCounts = stepWith("anyDeclarationCounts")
  action stepNeedsNoSeal = stepWith("needsNoSeal")
  action stepIgnoresAddedChecks = stepWith("ignoresAddedChecks")

  val noOriginDisagrees = verdict.ready implies demands.forall(d => isWaived(d) or not(hasDissent(d)))
  action stepRerunOverrides = stepWith("rerunOverrides")
  action stepRedeclaringHides = stepWith("redeclaringHides")

  val unfinishedBlocks = verdict.ready implies demands.forall(d => isWaived(d) or not(isOpen(d)))
  action stepIgnoresUnfinished = stepWith("ignoresUnfinished")

  /// Not even a waiver covers a check that an import reached before it was cut short.
  val cutImportBlocks = verdict.ready implies demands.forall(d => not(home.isPartial(d.check)))
  action stepWaiverCoversCutImport = stepWith("waiverCoversCutImport")

  /// What the store holds depends only on which bundles it has imported.
  val importIsOrderFree = settled implies home.held == CHECKS.map(check => told(check)).flatten().map(c => { chain: c, partial: false })
  action stepLastImportWins = stepWith("lastImportWins")

  val importIsIdempotent = truth.last == "repeat" implies not(reply.wrote)
  action stepImportsAgain = stepWith("importsAgain")
  action stepImportsItself = stepWith("importsItself")

  val damagedBundleChangesNothing = truth.last == "damaged" implies not(reply.wrote) and home.held == Set()
  action stepImportsUpToDamage = stepWith("importsUpToDamage")

  val damagedImportBlocks = verdict.ready implies demands.forall(d =>
    not(home.damaged.contains(d.check)) and (isWaived(d) or passesOf(d).forall(a => not(home.harms.keys().contains(a.id)))))
  action stepIgnoresDamage = stepWith("ignoresDamage")
  action stepTrustsImportedEvidence = stepWith("trustsImportedEvidence")

  val waiverIsLocalAndInformed = verdict.checks.keys().forall(check => verdict.checks.get(check).outcome == "waived" implies
    Set(1, 2).exists(declaration => isWaived({ check: check, declaration: declaration })))
  action stepWaiversTravel = stepWith("waiversTravel")
  action stepWaiverOutlastsImport = stepWith("waiverOutlastsImport")

  val importedIsNeverShared = reusable.union(reply.joined).subseteq(attemptsOf(chains.chainsOf(HOME)).map(a => a.id))
  action stepJoinsImported = stepWith("joinsImported")
  action stepReusesImported = stepWith("reusesImported")

  val disputedPassIsNotReused = everyAttempt.filter(a => reusable.contains(a.id))
    .map(a => { check: a.subject.check, declaration: a.declaration }).forall(d => not(hasDissent(d) or isOpen(d)))
  action stepReusesDisputedPass = stepWith("reusesDisputedPass")

  val strictestPolicyHolds = verdict.ready implies demands.forall(d =>
    (waiversAllowed and isWaived(d)) or (hasPassed(d) and (retriesAllowed or not(everFailed(d)))))
  action stepForgetsImportedFailures = stepWith("forgetsImportedFailures")
  action stepChangeSetsPolicy = stepWith("changeSetsPolicy")
  action stepBaseSetsPolicy = stepWith("baseSetsPolicy")
  action stepSilenceGrantsWaivers = stepWith("silenceGrantsWaivers")

  val looseningIsAFinding = nothingLoosened or (verdict.finding and not(verdict.ready))
  action stepAllowsRemoval = stepWith("allowsRemoval")
  action stepAllowsDemotion = stepWith("allowsDemotion")
  action stepAllowsRedeclaring = stepWith("allowsRedeclaring")
  action stepLooseningIsIncomplete = stepWith("looseningIsIncomplete")

  /// A base never lets through what it, or the change, would block alone.
  val readyByEitherAlone = verdict.ready implies bases.forall(base => Set(base, change).forall(c => rule(home, ownOf(chains), c, Set(), "").ready))
  action stepAcceptsEmptyBase = stepWith("acceptsEmptyBase")

  /// Nothing else blocks.
  val earnedAcrossIsReady = and {
    truth.cut == Set(), isWhole, nothingLoosened, bases.union(Set(change)).forall(c => demandsOf(c) != Set()),
    demands.forall(d => (waiversAllowed and isWaived(d)) or (hasPassed(d) and (retriesAllowed or not(everFailed(d))))),
  } implies verdict.ready
  action stepKeepsOldSnapshots = stepWith("keepsOldSnapshots")

  // The witnesses: without them the invariants could hold because nothing is ever ready.

  val readyByImportAlone = verdict.ready and chains.chainsOf(HOME) == Set() and truth.grants == Set()
  val readyByTwoImports = verdict.ready and home.importsOf("unit").size() == 2 and truth.grants == Set()
  val readyAfterRetryAbroad = verdict.ready and demands.exists(d => hasPassed(d) and attemptsOf(told(d.check)).exists(a => a.isFailure()))
  val readyOnceFinished = verdict.ready and truth.grants == Set() and truth.received.exists(n => attemptsOf(bundle(n).chains).exists(a => a.isUnfinished()))
  val readyAfterCutImport = verdict.ready and truth.cut != Set() and imported.size() == 2 and settled
  val importedFailureWaived = verdict.ready and demands.exists(d => attemptsOf(told(d.check)).exists(a => a.isFailure()) and hasDissent(d))
  val originsDisagree = verdict.finding and demands.exists(d => passesOf(d) != Set() and hasDissent(d))
  val ownExportImported = truth.received.exists(n => bundle(n).store == HOME)
  val readyUnderBase = verdict.ready and bases != Set() and imported != Set()
  val waivedUnderBase = verdict.ready and bases != Set() and demands.exists(d => not(hasPassed(d)))
  val readyWithAddedCheck = verdict.ready and bases.exists(c => demandsOf(c) != demandsOf(change))
}

module attempts_across_ci { import attempts_across(MAX_STEPS = 4, MAX_DEPARTURES = 2).* }
module attempts_across_nightly { import attempts_across(MAX_STEPS = 5, MAX_DEPARTURES = 2).* }
