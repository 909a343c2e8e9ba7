/-!
`Decide` of `gate/internal/ready`, function by function and under the same names.

Left out: reason codes, how a chain is read from its events, and how a receipt is judged. Nothing is
assumed of a chain, not even that its sequence numbers rise.
-/
namespace Ready

/-- `unknown` is any other text, the zero value included. -/
inductive State | running | passed | failed | error | timedOut | cancelled | refused | lost | unknown
  deriving DecidableEq

inductive Outcome | pass | fail | error | skipped | waived | running | pending
  deriving DecidableEq

structure Attempt where
  declaration : Nat
  state : State
  began : Nat
  /-- Its producer assessed nothing. -/
  skipped : Bool

structure Waiver where
  declaration : Nat
  sequence : Nat

/-- Both lists are oldest first. -/
structure Chain where
  attempts : List Attempt
  waivers : List Waiver

structure Check where
  declaration : Nat
  informational : Bool
  /-- `none` if the input or the history could not be read. -/
  chain : Option Chain
  /-- The latest attempt's receipt and logs verify. -/
  verified : Bool

structure Policy where
  blockPassAfterFailure : Bool
  blockWaivers : Bool

structure Standing where
  outcome : Outcome
  satisfied : Bool := false
  waiver : Option Waiver := none
  afterFailure : Bool := false

structure Verdict where
  ready : Bool
  finding : Bool
  checks : List Standing

def Attempt.isFailure (a : Attempt) : Bool := a.state = .failed ∨ a.state = .error ∨ a.state = .timedOut

def Attempt.outcome (a : Attempt) : Outcome :=
  match a.state with
  | .running => .running
  | .passed => .pass
  | .failed => .fail
  | _ => if a.skipped then .skipped else .error

def waiverInForce (check : Check) (chain : Chain) : Option Waiver :=
  chain.waivers.reverse.find? fun waiver =>
    waiver.declaration = check.declaration && chain.attempts.getLast?.all (·.began < waiver.sequence)

def judgeLatest (check : Check) (chain : Chain) (policy : Policy) : Standing :=
  match chain.attempts.getLast? with
  | none => { outcome := .pending }
  | some latest =>
    if latest.declaration ≠ check.declaration then { outcome := .pending }
    else if latest.state ≠ .passed then { outcome := latest.outcome }
    else if !check.verified then { outcome := .error }
    else
      let afterFailure := chain.attempts.any Attempt.isFailure
      { outcome := .pass, satisfied := !(afterFailure && policy.blockPassAfterFailure), afterFailure }

def judge (check : Check) (policy : Policy) : Standing :=
  match check.chain with
  | none => { outcome := .error }
  | some chain =>
    if chain.attempts.any (·.state = .running) then { outcome := .running }
    else if (waiverInForce check chain).isSome && !policy.blockWaivers then
      { outcome := .waived, satisfied := true, waiver := waiverInForce check chain }
    else judgeLatest check chain policy

/-- The variables of the loop. -/
structure Tally where
  required : Nat := 0
  satisfied : Nat := 0
  finding : Bool := false
  checks : List Standing := []

def Tally.add (policy : Policy) (t : Tally) (check : Check) : Tally :=
  let s := judge check policy
  let t := { t with checks := t.checks ++ [s] }
  if check.informational then t
  else if s.satisfied then { t with required := t.required + 1, satisfied := t.satisfied + 1 }
  else { t with required := t.required + 1, finding := t.finding || s.outcome = .fail || s.afterFailure }

/-- `Decide`. -/
def verdict (checks : List Check) (policy : Policy) : Verdict :=
  let t := checks.foldl (Tally.add policy) {}
  { ready := t.required > 0 ∧ t.satisfied = t.required, finding := t.finding, checks := t.checks }

end Ready
