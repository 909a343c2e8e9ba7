// quint run quint.qnt --backend=typescript --mbt --max-steps 1 --seed 1 --out-itf quint.itf.json
module all_kinds {
  type Phase = Idle | Holding(int)
  var big: int
  var grid: (int, int) -> bool
  var flags: bool -> str
  var cell: { tag: str, value: int }
  var phases: List[Phase]
  var quorums: Set[str] -> int
  action init = all {
    big' = 2^100, grid' = Map((0, -1) -> true), flags' = Map(true -> "", false -> "no"),
    cell' = { tag: "t", value: 1 }, phases' = [Idle], quorums' = Map(Set("b", "a") -> 2, Set() -> 0),
  }
  action hold(n: int): bool = all {
    big' = -big, grid' = grid, flags' = flags, cell' = cell, phases' = phases.append(Holding(q::debug("n", n))), quorums' = quorums,
  }
  action step = { nondet n = Set(7).oneOf() any { hold(n) } }
}
