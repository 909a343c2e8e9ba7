import Gate.Ready

/-! When the verdict is ready. The statements use none of the functions that compute it. -/
namespace Ready

/-- The latest attempt is a verified pass of the check as it is declared now, and the policy takes it. -/
def Passed (check : Check) (chain : Chain) (policy : Policy) : Prop :=
  ∃ latest, chain.attempts.getLast? = some latest ∧
    latest.declaration = check.declaration ∧ latest.state = .passed ∧ check.verified ∧
    (policy.blockPassAfterFailure → ∀ a ∈ chain.attempts, a.state ≠ .failed ∧ a.state ≠ .error ∧ a.state ≠ .timedOut)

/-- The policy takes waivers, and one for this declaration came after the latest attempt began. -/
def Waived (check : Check) (chain : Chain) (policy : Policy) : Prop :=
  policy.blockWaivers = false ∧ ∃ waiver ∈ chain.waivers, waiver.declaration = check.declaration ∧
    ∀ latest, chain.attempts.getLast? = some latest → latest.began < waiver.sequence

/-- The history can be read, nothing in it still runs, and the check passed or is waived. -/
def Cleared (check : Check) (policy : Policy) : Prop :=
  ∃ chain, check.chain = some chain ∧ (∀ a ∈ chain.attempts, a.state ≠ .running) ∧
    (Passed check chain policy ∨ Waived check chain policy)

def required (checks : List Check) : List Check := checks.filter (!·.informational)

abbrev Decider := List Check → Policy → Verdict

def Exact (f : Decider) : Prop := ∀ checks policy,
  (f checks policy).ready ↔ required checks ≠ [] ∧ ∀ check ∈ required checks, Cleared check policy

def IgnoresOrder (f : Decider) : Prop := ∀ a b policy, a.Perm b → (f a policy).ready = (f b policy).ready

def IgnoresInformational (f : Decider) : Prop :=
  ∀ a b policy, required a = required b → (f a policy).ready = (f b policy).ready

theorem judgeLatest_satisfied (check : Check) (chain : Chain) (policy : Policy) :
    (judgeLatest check chain policy).satisfied ↔ Passed check chain policy := by
  unfold judgeLatest Passed
  cases chain.attempts.getLast? with
  | none => simp
  | some latest =>
    by_cases latest.declaration = check.declaration <;> by_cases latest.state = .passed <;>
      cases check.verified <;> cases policy.blockPassAfterFailure <;> simp [Attempt.isFailure, *]

theorem waiverInForce_isSome (check : Check) (chain : Chain) (policy : Policy) :
    ((waiverInForce check chain).isSome && !policy.blockWaivers) ↔ Waived check chain policy := by
  unfold waiverInForce Waived
  cases chain.attempts.getLast? <;> cases policy.blockWaivers <;> simp

theorem judge_satisfied (check : Check) (policy : Policy) : (judge check policy).satisfied ↔ Cleared check policy := by
  unfold judge Cleared
  cases check.chain with
  | none => simp
  | some chain =>
    simp only [Option.some.injEq, exists_eq_left', ← judgeLatest_satisfied, ← waiverInForce_isSome]
    grind

theorem tally_counts (checks : List Check) (policy : Policy) (t : Tally) :
    (checks.foldl (Tally.add policy) t).required = t.required + (required checks).length ∧
    (checks.foldl (Tally.add policy) t).satisfied = t.satisfied + (required checks).countP (judge · policy |>.satisfied) := by
  induction checks generalizing t with
  | nil => simp [required]
  | cons check checks ih =>
    simp only [List.foldl_cons, ih]
    cases h : check.informational <;> cases s : (judge check policy).satisfied <;>
      simp [Tally.add, required, h, s] <;> omega

theorem verdict_exact : Exact verdict := by
  intro checks policy
  simp [verdict, tally_counts, List.length_pos_iff, judge_satisfied]

theorem verdict_ignores_order : IgnoresOrder verdict := by
  intro a b policy same
  have same : (required a).Perm (required b) := same.filter _
  simp only [verdict, tally_counts, same.length_eq, same.countP_eq]

theorem verdict_ignores_informational : IgnoresInformational verdict := by
  intro a b policy same
  simp only [verdict, tally_counts, same]

def passing : Check := ⟨0, false, some ⟨[⟨0, .passed, 1, false⟩], []⟩, true⟩

def failing : Check := ⟨0, false, some ⟨[⟨0, .failed, 1, false⟩], []⟩, true⟩

def lenient : Policy := ⟨false, false⟩

/-- Defect: with no required check, all of them are satisfied. -/
def verdictVacuous : Decider := fun checks policy =>
  { verdict checks policy with ready := (required checks).all (judge · policy |>.satisfied) }

theorem verdictVacuous_refuted : ¬ Exact verdictVacuous := fun exact => ((exact [] lenient).mp rfl).1 rfl

/-- Defect: each required check overwrites what the ones before it said. -/
def verdictOfLast : Decider := fun checks policy => verdict (required checks).getLast?.toList policy

theorem verdictOfLast_refuted : ¬ IgnoresOrder verdictOfLast := fun ignores =>
  absurd (ignores [passing, failing] [failing, passing] lenient (.swap ..)) (by decide)

/-- Defect: an informational pass makes up for a required failure. -/
def verdictByCount : Decider := fun checks policy =>
  { verdict checks policy with
    ready := (required checks).length > 0 ∧ checks.countP (judge · policy |>.satisfied) ≥ (required checks).length }

theorem verdictByCount_refuted : ¬ IgnoresInformational verdictByCount := fun ignores =>
  absurd (ignores [failing] [failing, { passing with informational := true }] lenient rfl) (by decide)

end Ready
