// Quint 0.35.0 denies SLIP, and the evaluator does not, so the two disagree wherever it is used.
module slips {
  pure val SLIP = 3.to(2).subseteq(5.to(6))
  var x: int

  action init = x' = 0
  action step = all { x < 3, x' = x + 1 }
  action stepBySlip = all { x < 3, x' = x + (if (SLIP) 1 else 2) }
  action stepLeaps = x' = 9
  action stepLeapsBySlip = x' = if (SLIP) 9 else 8

  val small = x < 5
  val smallBySlip = x < 5 or not(SLIP)
  val belowThreeBySlip = x < 3 or not(SLIP)
  val one = x == 1
}
