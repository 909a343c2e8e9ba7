def two : Nat := 2
def double (n : Nat) : Nat := two * n
def triple (n : Nat) : Nat := 3 * n

theorem double_even : ∀ n, double n % 2 = 0 := fun _ => Nat.mul_mod_right ..
theorem triple_odd : ¬ ∀ n, triple n % 2 = 0 := fun even => absurd (even 1) (by decide)
