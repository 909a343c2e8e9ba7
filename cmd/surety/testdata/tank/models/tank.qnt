// A tank that refuses to be filled past its capacity.
module tank {
  var level: int

  pure val capacity = 3

  action init = level' = 0

  action fill(limit: int): bool = {
    nondet n = 1.to(2).oneOf()
    level' = if (level + n > limit) level else level + n
  }

  action drain = level' = 0

  action step = any { fill(capacity), drain }

  val neverOverflows = level <= capacity
  val full = level == capacity

  action stepUnguarded = any { fill(100), drain }
}
