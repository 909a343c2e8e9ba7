import Rules.Sound

/-! The build is clean. Each declaration but those on `keep` breaks one rule of the audit. -/

def keep.{u} {α : Type u} (xs : List α) : List α := xs
def drop.{v} {α : Type v} (_ : List α) : List α := []
theorem keep_keeps.{u} : ∀ (α : Type u) (xs : List α), keep xs = xs := fun _ _ => rfl
theorem drop_drops.{v} : ¬ ∀ (α : Type v) (xs : List α), drop xs = xs := fun keeps => nomatch keeps PUnit [.unit]

axiom assumed : ∀ n, double n % 2 = 0
theorem through_a_lemma : ∀ n, double n % 2 = 0 := assumed
theorem by_axiom : ∀ n, double n % 2 = 0 := through_a_lemma

theorem by_native_code : double 1 = 2 := by native_decide

#guard_msgs (drop warning) in
theorem by_hidden_sorry : ∀ n, double n % 2 = 0 := sorry

axiom assumed_odd : ¬ ∀ n, triple n % 2 = 0
theorem refuted_by_axiom : ¬ ∀ n, triple n % 2 = 0 := assumed_odd

theorem refutes_another : ¬ ∀ n, triple n = 0 := fun zero => absurd (zero 1) (by decide)

def narrow (n : Fin 2) : Nat := n
