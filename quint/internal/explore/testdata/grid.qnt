// A walk from one corner of a 4 by 4 grid to the other.
module grid {
  var x: int
  var y: int

  action init = all { x' = 0, y' = 0 }
  action go(a: int, b: int): bool = all { x' = a, y' = b }
  action right = all { x < 3, go(x + 1, y) }
  action up = all { y < 3, go(x, y + 1) }
  action jump = all { x > 3, go(0, 0) }
  action step = any { right, up, jump }
  action stepForEver = any { go(x + 1, y), go(x, y + 1) }

  // Among states with one successor each, one has more than a chunk takes.
  action stepFansOut = {
    nondet n = 1.to(if (y == 0) 1000 else if (y == 2 and x == 500) 33768 else 1).oneOf()
    if (y == 0) go(n, 1) else go(x, 2)
  }

  val near = x + y < 3
  val inside = x <= 3 and y <= 3
  val partial = 6 / (2 - x) != 0
  val corner = x == 3 and y == 3
  val outside = not(inside)
}
