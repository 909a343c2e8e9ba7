// Ways to build actions and modules, over few enough states to sample them all.
module counter {
  const LIMIT: int
  const next_: int => int
  var n: int
  val full = n >= LIMIT
  action init = n' = 0
  action up = all { not(full), n' = next_(n) }
  action stay = n' = n
  invariant bounded = n <= LIMIT
  observation filled = full
}

module pair {
  const TOP: int
  import counter(LIMIT = TOP, next_ = a => a + 1) as L
  import counter(LIMIT = 2 * TOP, next_ = a => a + 2) as R
  action init = all { L::init, R::init }
  action restart = all { L::init, R::init }
  action left = all { L::up, R::stay }
  action step = any { left, all { R::up, L::stay }, all { L::full, R::full, restart } }
}

module nested { import pair(TOP = 2).* }

module single {
  import counter(LIMIT = 2, next_ = a => a + 1).*
  action step = any { up, stay }
}

module limits { const MAX: int }

// This sees the constant that the main module gives to another import of limits.
module helper {
  import limits.*
  pure def wrap(a) = a % MAX
}

module clock {
  var hour: int
  action init = hour' = 0
}

module shared {
  import clock.*
  export clock.*
}

module exported {
  import limits(MAX = 3).*
  import helper.wrap
  import shared.*
  action step = all { hour < MAX, hour' = wrap(hour + 1) }
}

module shapes {
  type Job = Idle | Busy({ left: int, tags: Set[str] }) | Done(int)
  var job: Job

  action init = { nondet start = Set(Idle, Done(0)).oneOf() job' = start }
  action finish(code: int): bool = job' = Done(code)
  action reset() = job' = Idle
  action onlyIf(ready: bool, act: int => bool): bool = all { ready, act(1) }
  action both(first: bool, second: bool): bool = all { first, second }
  action isIdle = job == Idle
  val done = match job { | Done(_) => true | _ => false }

  action work = match job {
    | Idle => { nondet tags = Set("a", "b").powerset().oneOf() job' = Busy({ left: 1, tags: tags }) }
    | Busy(b) => if (b.left > 0) job' = Busy({ ...b, left: b.left - 1 }) else finish(b.tags.size() % 2)
    | Done(_) => reset
  }

  action step = any {
    work,
    match job { | Done(code) => finish((code + 1) % 2) | _ => reset },
    onlyIf(done, finish),
    all { done, any { onlyIf(true, code => finish(code - 1)) } },
    both(done, reset),
    all { isIdle, finish(0) },
    if (isIdle) finish(2) else reset,
    all { { nondet lost = 0.to(1).oneOf() finish(lost) }, any { done } },
    all { { nondet same = 0.to(1).oneOf() finish(same) }, { nondet same = Set(7).oneOf() done } },
    { action local = job' = Done(1); all { job == Idle, local } },
    { nondet none = Set().oneOf() finish(none) },
    { nondet p = tuples(Bool, 0.to(1)).oneOf() all { p._1, done, finish(p._2) } },
    { nondet f = Set("k").setOfMaps(0.to(1)).oneOf() val code = f.get("k") all { done, finish(code) } },
    { nondet a = 0.to(1).oneOf() nondet b = a.to(1).oneOf() all { job == Idle, any { finish(a * b) } } },
  }
}

module wide {
  var n: int
  action init = { nondet start = Nat.oneOf() n' = start }
  action add(k: int): bool = n' = n + k
  action step = { nondet k = Int.oneOf() any { add(k), add(-k) } }
}
