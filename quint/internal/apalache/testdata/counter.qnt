module counter {
  var x: int

  action init = x' = 0
  action step = all { x < 2, x' = x + 1 }
  action unguarded = x' = x + 1
  action stuck = all { x > 0, x' = x }
  action anywhere = {
    nondet n = Int.oneOf()
    x' = n
  }

  val belowTwo = x < 2
  val belowThree = x < 3
  val undefined = 1 / x > 0
}
