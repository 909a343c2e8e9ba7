// A model with properties and tests of its own, to be instantiated from another file.
module counter {
  const MAX: int
  var n: int

  action init = n' = 0
  action up = all { n < MAX, n' = n + 1 }
  action down = all { n > 0, n' = n - 1 }
  action step = any { up, down }
  action overshoot = n' = n + 2
  action stepOvershoots = any { up, overshoot }
  action stepRestarts = any { up, init }

  invariant bounded = n <= MAX
  observation full = n == MAX
  val negative = n < 0

  run climb(times: int): bool = init.then(times.reps(_ => up))
  run upTest = climb(1).expect(n == 1)
  run reachesThree = climb(3).expect(n == 3)
}
