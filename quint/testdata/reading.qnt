// Folds whose order matters, and steps of several parts.
module reading {
  var x: int

  pure def toList(s: Set[int]): List[int] = s.fold([], (l, e) => l.append(e))

  action init = x' = 0
  action step = x' = (x + 1) % 4

  action stepLists = x' = toList(Set(1, 2, 3))[0]
  action stepListsOtherwise = x' = toList(Set(2, 1, 3))[0]

  action initTwice = init.then(step)
  action stepTwice = step.then(step)

  val small = x < 4
  val even = x % 2 == 0
}
