// What the gate concludes from several stores and two configs: what an import adds, who speaks for an
// origin, and the verdict under a base. `flaw` names a defect, and is "" for the right rule.
module attempts_across_rules {
  import attempts_rules.* from "./attempts_rules"

  /// One store's history of one check. Of its waivers only the number shows in another store.
  type Chain = { store: str, check: str, attempts: List[Attempt], waivers: int }
  /// An imported snapshot is `partial` if its import did not reach its end.
  type Held = { chain: Chain, partial: bool }
  /// A waiver `stands` until an attempt begins here, or an import brings news of its check.
  type Excuse = { id: int, check: str, declaration: int, stands: bool }
  /// The store that gives the verdict, apart from its own chains.
  type Home = { held: Set[Held], waivers: List[Excuse], damaged: Set[str], harms: int -> str }

  type Entry = { declaration: int, required: bool }
  /// `waivers` is "allow", "block", or "" if the config does not say.
  type Config = { checks: str -> Entry, waivers: str, blocksRetries: bool }
  type Policy = { blocksWaivers: bool, blocksRetries: bool }
  /// `differs` has each check and key in which the change departs from the base.
  type Ruling = { ready: bool, finding: bool, reasons: List[str], checks: str -> Standing, differs: Set[(str, str)] }

  pure val HOME = "home"
  pure val UNFINISHED = { ...RUNNING, state: "unfinished", outcome: "pending" }
  pure def isUnfinished(a: Attempt): bool = a.result == UNFINISHED
  pure def members(items: List[Attempt]): Set[Attempt] = items.foldl(Set(), (found, a) => found.union(Set(a)))
  pure def attemptsOf(chains: Set[Chain]): Set[Attempt] = chains.map(c => members(c.attempts)).flatten()

  // Import.

  /// No attempt runs in another store than its own.
  pure def exported(c: Chain): Chain =
    { ...c, attempts: c.attempts.foldl([], (kept, a) => kept.append(if (a.isRunning()) { ...a, result: UNFINISHED } else a)) }

  pure def records(c: Chain): int = c.attempts.foldl(c.waivers, (n, a) => n + (if (a.isUnfinished() or a.result == LOST) 1 else 2))
  pure def losses(c: Chain): int = c.attempts.select(a => a.result == LOST).length()
  pure def sameOrigin(c: Chain, d: Chain): bool = c.store == d.store and c.check == d.check
  pure def continues(c: Chain, d: Chain): bool =
    sameOrigin(c, d) and (c.records() > d.records() or (c.records() == d.records() and c.losses() > d.losses()))

  /// The snapshots that an import adds. One that is partial is added again when its records are offered again.
  pure def news(held: Set[Held], offered: Set[Chain], flaw: str): Set[Chain] = {
    pure val foreign = offered.filter(c => c.store != HOME or flaw == "importsItself")
    pure val known = if (flaw == "lastImportWins") foreign else foreign.union(held.map(h => h.chain))
    known.filter(c => and {
      not(known.exists(d => d.continues(c))),
      foreign.exists(d => sameOrigin(c, d) and c.records() == d.records()),
      not(held.contains({ chain: c, partial: false })) or flaw == "importsAgain",
    })
  }

  pure def lapsed(waivers: List[Excuse], checks: Set[str]): List[Excuse] =
    waivers.foldl([], (kept, w) => kept.append({ ...w, stands: w.stands and not(checks.contains(w.check)) }))

  pure def admitted(home: Home, added: Set[Chain], partial: bool, flaw: str): Home = {
    ...home,
    held: home.held.filter(h => flaw == "keepsOldSnapshots" or not(added.exists(c => sameOrigin(c, h.chain))))
      .union(added.map(c => { chain: c, partial: partial and flaw != "needsNoSeal" })),
    waivers: if (flaw == "waiverOutlastsImport") home.waivers else home.waivers.lapsed(added.map(c => c.check)),
  }

  // One check. `own` is the home store's chain of it.

  pure def importsOf(home: Home, check: str): Set[Chain] = home.held.map(h => h.chain).filter(c => c.check == check)
  pure def isPartial(home: Home, check: str): bool = home.held.exists(h => h.partial and h.chain.check == check)
  pure def harmed(home: Home, a: Attempt): Attempt = if (home.harms.keys().contains(a.id)) { ...a, harm: home.harms.get(a.id) } else a
  pure def asFound(home: Home, own: Chain): List[Attempt] = own.attempts.foldl([], (found, a) => found.append(home.harmed(a)))
  pure def runs(c: Chain): bool = c.attempts.select(a => a.isRunning()) != []

  /// An origin speaks by whatever is unfinished, and by its last attempt under the declaration. If it has
  /// gone on to another declaration, a pass no longer counts and anything else still does.
  pure def voices(c: Chain, declaration: int, flaw: str): Set[Attempt] = {
    pure val under = c.attempts.select(a => a.declaration == declaration or flaw == "anyDeclarationCounts")
    pure val speaks = under != [] and
      (under.newest() == c.attempts.newest() or (not(under.newest().isPassed()) and flaw != "redeclaringHides"))
    members(c.attempts).filter(a => if (a.isUnfinished()) flaw != "ignoresUnfinished" else speaks and a == under.newest())
  }

  /// The gravest first, so that the order of imports does not show even in the reasons.
  pure val AGAINST = [ENDINGS.get("fail"), ENDINGS.get("error"), LOST, UNFINISHED]

  pure def judgeOrigins(home: Home, own: Chain, declaration: int, blocksRetries: bool, flaw: str): Standing = {
    pure val imports = home.importsOf(own.check)
    pure val origins = if (flaw == "rerunOverrides" and own.attempts != []) Set(own) else imports.union(Set(own))
    pure val heard = origins.map(c => c.voices(declaration, flaw)).flatten().map(a => home.harmed(a))
    pure val against = AGAINST.select(r => heard.exists(a => a.result == r))
    pure val harms = heard.filter(a => a.harm != "" and flaw != "trustsImportedEvidence")
    pure val afterFailure = attemptsOf(if (flaw == "forgetsImportedFailures") Set(own) else origins).exists(a => a.isFailure())
    if (imports == Set()) judgeLatest(home.asFound(own),
      { input: 1, declaration: declaration, lineup: [], policy: if (blocksRetries) "passAfterFailure" else "" }, flaw)
    else if (heard == Set()) blocked("pending", ["declaration-changed"])
    else if (against != []) {
      pure val r = against.head()
      pure val disagree = if (r != UNFINISHED and heard.exists(a => a.isPassed())) ["attempts-disagree"] else []
      blocked(r.outcome, disagree.append(if (r == UNFINISHED) "attempt-unfinished" else STATE_REASONS.get(r.state)).concat(r.reasons))
    }
    else if (harms != Set()) blocked("error", [HARMS.get(harms.getOnlyElement().harm)])
    else if (afterFailure and blocksRetries) { ...blocked("pass", ["passed-after-failure"]), afterFailure: true }
    else { ...blocked("pass", []), blocks: false, afterFailure: afterFailure }
  }

  /// Where a check stands, were it required.
  pure def standingAcross(home: Home, own: Chain, declaration: int, policy: Policy, flaw: str): Standing = {
    pure val waivers = home.waivers.select(w => w.stands and w.check == own.check and w.declaration == declaration)
    pure def waived(id: int): Standing = { ...blocked("waived", []), blocks: false, waiver: id }
    if (home.damaged.contains(own.check) and flaw != "ignoresDamage") blocked("error", ["history-damaged"])
    else if (own.runs()) blocked("running", ["attempt-running"])
    else if (home.isPartial(own.check) and (flaw != "waiverCoversCutImport" or waivers == [])) blocked("error", ["import-unfinished"])
    else if (waivers != [] and not(policy.blocksWaivers)) waived(waivers.newest().id)
    else if (flaw == "waiversTravel" and home.importsOf(own.check).exists(c => c.waivers > 0)) waived(0)
    else {
      pure val s = judgeOrigins(home, own, declaration, policy.blocksRetries, flaw)
      if (waivers != [] and s.blocks) { ...s, reasons: s.reasons.append("waiver-not-allowed") } else s
    }
  }

  /// verify knows no waivers and no policy.
  pure def verifyAcross(home: Home, own: Chain, declaration: int): { status: str, reasons: List[str] } = {
    pure val s = judgeOrigins(home, own, declaration, false, "")
    if (home.damaged.contains(own.check)) { status: "rejected", reasons: ["history-damaged"] }
    else if (home.isPartial(own.check)) { status: "pending", reasons: ["import-unfinished"] }
    else if (own.runs()) { status: "pending", reasons: ["attempt-running"] }
    else if (s.reasons == ["no-attempt"]) { status: "pending", reasons: ["receipt-missing"] }
    else { status: if (not(s.blocks)) "verified" else if (s.reasons == ["attempt-unfinished"]) "pending" else "rejected", reasons: s.reasons }
  }

  /// The only attempts whose result could be reused, if the context matched: a pass that no origin disputes.
  pure def candidates(home: Home, own: Chain, flaw: str): Set[int] = {
    pure val imports = home.importsOf(own.check)
    (if (flaw == "reusesImported") imports else Set(own)).filter(c => c.attempts != [] and and {
      c.attempts.newest().isPassed(), not(c.runs()), not(home.damaged.contains(c.check)), not(home.isPartial(c.check)),
      flaw == "reusesDisputedPass" or imports.forall(other => other.voices(c.attempts.newest().declaration, "").forall(a => a.isPassed())),
    }).map(c => c.attempts.newest().id)
  }

  // The verdict. `bases` is empty, or holds the config of the revision that the policy is from.

  pure def requiredBy(c: Config): Set[str] = c.checks.keys().filter(check => c.checks.get(check).required)

  pure def stricter(change: Config, bases: Set[Config], flaw: str): Policy = {
    pure val sides = if (flaw == "changeSetsPolicy") Set(change) else if (flaw == "baseSetsPolicy" and bases != Set()) bases else bases.union(Set(change))
    {
      blocksWaivers: sides.exists(c => c.waivers == "block") or bases.exists(c => c.waivers == "" and flaw != "silenceGrantsWaivers"),
      blocksRetries: sides.exists(c => c.blocksRetries),
    }
  }

  /// The keys in which a change departs from a check that its base requires, and the reason that each earns.
  pure def loosenings(change: Config, check: str, was: Entry, flaw: str): List[{ key: str, reason: str }] =
    if (not(change.checks.keys().contains(check))) [{ key: "", reason: "check-removed" }].select(_ => flaw != "allowsRemoval")
    else concat(
      [{ key: "run", reason: "check-redeclared" }].select(_ => change.checks.get(check).declaration != was.declaration and flaw != "allowsRedeclaring"),
      [{ key: "informational", reason: "check-not-required" }].select(_ => not(change.checks.get(check).required) and flaw != "allowsDemotion")
    )

  pure def rule(home: Home, own: str -> Chain, change: Config, bases: Set[Config], flaw: str): Ruling = {
    pure val inherited = bases.map(c => c.requiredBy()).flatten()
    pure def entry(check: str): Entry = (if (inherited.contains(check)) bases.getOnlyElement() else change).checks.get(check)
    pure val loosened = inherited.mapBy(check => loosenings(change, check, entry(check), flaw))
    pure val standings = inherited.union(change.checks.keys()).mapBy(check =>
      if (inherited.contains(check) and loosened.get(check) != [])
        blocked("changed", loosened.get(check).foldl([], (reasons, l) => reasons.append(l.reason)))
      else {
        pure val s = standingAcross(home, own.get(check), entry(check).declaration, stricter(change, bases, flaw), flaw)
        pure val overlooked = flaw == "ignoresAddedChecks" and bases != Set() and not(inherited.contains(check))
        { ...s, blocks: s.blocks and entry(check).required and not(overlooked) }
      })
    pure val blocking = standings.keys().map(check => standings.get(check)).filter(s => s.blocks)
    pure val someRequired = (if (bases == Set() or flaw == "acceptsEmptyBase") inherited.union(change.requiredBy()) else inherited) != Set()
    {
      ready: someRequired and blocking == Set(),
      finding: blocking.exists(s => s.outcome == "fail" or s.afterFailure or (s.outcome == "changed" and flaw != "looseningIsIncomplete")),
      reasons: if (someRequired) [] else ["no-required-checks"],
      checks: standings,
      differs: inherited.map(check => loosened.get(check).foldl(Set(), (found, l) => found.union(Set((check, l.key))))).flatten().filter(d => d._2 != ""),
    }
  }
}
