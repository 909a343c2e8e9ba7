// A shelf that refuses what does not fit. A refusal is a step too, so a replay tries it.
module stock {
  var items: int
  var accepted: bool

  action init = all { items' = 0, accepted' = true }
  action change(by: int, allowed: bool): bool = all {
    accepted' = allowed, items' = if (allowed) items + by else items,
  }
  action add(n: int, room: int): bool = change(n, items + n <= room)
  action take = change(-1, items > 0)

  action stepWith(room: int): bool = {
    nondet n = 1.to(3).oneOf()
    any { add(n, room), take }
  }
  action step = stepWith(5)
  action stepOverfills = stepWith(6)

  val fits = 0 <= items and items <= 5
}
