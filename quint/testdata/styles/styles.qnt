// Well-known models, each written in another style.

// Two-phase commit, as in Gray and Lamport's specification. With three managers it has 288 states.
module two_phase {
  const RM: Set[str]

  type RMState = Working | Prepared | Committed | Aborted
  type Message = Ready({ rm: str }) | Commit | Abort

  var rmState: str -> RMState
  var tm: { done: bool, prepared: Set[str] }
  var msgs: Set[Message]

  action init = all { rmState' = RM.mapBy(_ => Working), tm' = { done: false, prepared: Set() }, msgs' = Set() }

  action send(m) = msgs' = msgs.union(Set(m))
  action become(rm, s) = all { rmState' = rmState.set(rm, s), tm' = tm }
  action decide(m) = all { not(tm.done), tm' = tm.with("done", true), send(m), rmState' = rmState }

  action tmReceive(rm) = all {
    not(tm.done), Ready({ rm: rm }).in(msgs),
    tm' = { ...tm, prepared: tm.prepared.union(Set(rm)) }, rmState' = rmState, msgs' = msgs,
  }
  action tmCommit = all { tm.prepared == RM, decide(Commit) }
  action tmCommitEarly = all { tm.prepared != Set(), decide(Commit) }
  action rmPrepare(rm) = all { rmState.get(rm) == Working, become(rm, Prepared), send(Ready({ rm: rm })) }
  action rmGiveUp(rm) = all { rmState.get(rm) == Working, become(rm, Aborted), msgs' = msgs }
  action rmReceive(rm) = {
    nondet m = oneOf(msgs)
    match m {
      | Commit => all { become(rm, Committed), msgs' = msgs }
      | Abort => all { become(rm, Aborted), msgs' = msgs }
      | Ready(_) => all { false, become(rm, Working), msgs' = msgs }
    }
  }

  action step = any {
    tmCommit,
    decide(Abort),
    nondet rm = oneOf(RM)
    any { tmReceive(rm), any { rmPrepare(rm), rmGiveUp(rm) }, rmReceive(rm) },
  }
  action stepEarly = any { step, tmCommitEarly }

  invariant consistent = tuples(RM, RM).forall(((a, b)) => not(rmState.get(a) == Aborted and rmState.get(b) == Committed))
  observation allCommitted = RM.forall(rm => rmState.get(rm) == Committed)
  temporal eventuallyDone = eventually(tm.done)

  run abortTest = init.then(decide(Abort)).then(all { assert(tm.done), rmGiveUp("a") }).expect(consistent)
}

module commit3 {
  import two_phase(RM = Set("a", "b", "c")).*
  assume someone = RM.size() > 0
}

// Tic-tac-toe has 5,478 positions and 16,167 moves between them.
module tictactoe {
  type Player = X | O
  type Square = Occupied(Player) | Empty

  var board: int -> (int -> Square)
  var turn: Player

  pure val SQUARES = tuples(1.to(3), 1.to(3))
  pure val LINES = Set(
    1.to(3).map(i => 1.to(3).map(j => (i, j))), 1.to(3).map(i => 1.to(3).map(j => (j, i))),
    Set(1.to(3).map(i => (i, i)), 1.to(3).map(i => (i, 4 - i)))
  ).flatten()

  def at(square: (int, int)): Square = board.get(square._1).get(square._2)
  def won(player) = LINES.exists(line => line.forall(square => at(square) == Occupied(player)))

  action init = all { turn' = X, board' = 1.to(3).mapBy(_ => 1.to(3).mapBy(_ => Empty)) }
  action step = all {
    not(won(X) or won(O)),
    nondet square = SQUARES.filter(s => at(s) == Empty).oneOf()
    val (row, column) = square
    board' = board.setBy(row, r => r.set(column, Occupied(turn))),
    turn' = if (turn == X) O else X,
  }

  val oNeverWins = not(won(O))
  val oneWinner = not(won(X) and won(O))
}

module jug {
  const CAPACITY: int
  var level: int
  action hold(n: int): bool = level' = n
  val room = CAPACITY - level
}

// Jugs of 3 and 5 litres have 16 states, and measure 4 litres in 6 steps.
module jugs {
  import spells.* from "./spells"
  import jug(CAPACITY = 3) as Small
  import jug(CAPACITY = 5) as Big

  action levels(small, big) = all { Small::hold(small), Big::hold(big) }
  action pour(n) = levels(Small::level - n, Big::level + n)

  action init = levels(0, 0)
  action step = any {
    levels(3, Big::level), levels(Small::level, 5), levels(0, Big::level), levels(Small::level, 0),
    pour(min(Small::level, Big::room)), pour(-min(Big::level, Small::room)),
  }

  val unsolved = Big::level != 4
}

// Three coins among three accounts can lie in 10 ways.
module bank {
  import spells.* from "./spells"

  type Result = Ok(str -> int) | Err(str)
  pure val USERS = Set("alice", "bob", "eve")
  var balances: str -> int

  pure def transfer(b: str -> int, sender: str, receiver: str, amount: int): Result =
    if (not(require(b.getOrElse(sender, 0) >= amount))) Err("funds")
    else {
      val debited = b.setBy(sender, n => n - amount)
      Ok(debited.put(receiver, debited.getOrElse(receiver, 0) + amount))
    }

  action apply(r: Result): bool = match r { | Ok(b) => balances' = b | Err(_) => balances' = balances }

  action init = {
    nondet b = USERS.setOfMaps(0.to(3)).filter(b => b.sumValues() == 3 and b.get("eve") == 0).oneOf()
    balances' = b
  }
  action stepOver(amounts: Set[int]): bool = {
    nondet sender = USERS.oneOf()
    nondet receiver = USERS.setRemove(sender).oneOf()
    nondet amount = amounts.oneOf()
    apply(balances.transfer(sender, receiver, amount))
  }
  action step = stepOver(1.to(2))
  action stepAnyAmount = stepOver(1.to(2^256 - 1))
  action stepFromFirst = apply(balances.transfer(USERS.toList().head(), "eve", 1))

  // Quint's samples all but never make these picks, and its traces do not record the first.
  action stepNeedle = all {
    nondet erased = 1.to(300).oneOf() all { erased == 123 },
    any {
      nondet pair = tuples(1.to(30), 1.to(30)).oneOf()
      nondet group = USERS.powerset().oneOf()
      nondet gifts = USERS.setOfMaps(Set(true, false)).oneOf()
      all { pair == (17, 29), group == Set("bob"), USERS.forall(u => gifts.get(u)), apply(Ok(balances.set("eve", 9))) },
    },
  }

  val conserved = balances.sumValues() == 3
  val nobodyRich = USERS.find(u => balances.get(u) > 3).optionMap(u => balances.get(u)).unwrapOr(0) == 0
  val undefined = 6 / (3 - balances.get("eve")) > 0
}
