import Gate.Framing

/-! Different inputs are never framed as the same bytes. -/
namespace Framing

/-- Each length fits its eight bytes. That of a Go string always does. -/
def Fits (fields : List Bytes) : Prop := ∀ field ∈ fields, field.length < 2 ^ 64

/-- `f` tells apart any two inputs whose fields fit. -/
def Separates {α : Type} (fields : α → List Bytes) (f : α → Bytes) : Prop :=
  ∀ a b, Fits (fields a) → Fits (fields b) → f a = f b → a = b

theorem bigEndian_length (width n : Nat) : (bigEndian width n).length = width := by
  induction width generalizing n <;> simp [bigEndian, *]

theorem bigEndian_injective {width m n : Nat} (hm : m < 256 ^ width) (hn : n < 256 ^ width)
    (same : bigEndian width m = bigEndian width n) : m = n := by
  induction width generalizing m n with
  | zero => omega
  | succ width ih =>
    have ⟨high, low⟩ := List.append_inj' same rfl
    have := ih (by omega) (by omega) high
    have : m % 256 = n % 256 := by simpa using congrArg UInt8.toNat (List.head_eq_of_cons_eq low)
    omega

theorem frame_cancel {a b s t : Bytes} (ha : a.length < 2 ^ 64) (hb : b.length < 2 ^ 64)
    (same : frame a ++ s = frame b ++ t) : a = b ∧ s = t := by
  simp only [frame, List.append_assoc] at same
  have ⟨lengths, rest⟩ := List.append_inj same (by simp [bigEndian_length])
  exact List.append_inj rest (bigEndian_injective ha hb lengths)

/-- A list can be read back from its parts if no part is empty and each shows where it ends. -/
theorem flatMap_injective {α β : Type} {part : α → List β} {xs ys : List α} (nonempty : ∀ x, part x ≠ [])
    (cancel : ∀ x ∈ xs, ∀ y ∈ ys, ∀ s t, part x ++ s = part y ++ t → x = y ∧ s = t)
    (same : xs.flatMap part = ys.flatMap part) : xs = ys := by
  induction xs generalizing ys with
  | nil => cases ys <;> simp_all
  | cons x xs ih =>
    cases ys with
    | nil => simp [nonempty] at same
    | cons y ys =>
      have ⟨heads, tails⟩ := cancel x (.head _) y (.head _) _ _ same
      rw [heads, ih (fun x hx y hy => cancel x (.tail _ hx) y (.tail _ hy)) tails]

theorem encode_injective : Separates id encode := fun _ _ ha hb =>
  flatMap_injective (by simp [frame, bigEndian]) fun x hx y hy _ _ => frame_cancel (ha x hx) (hb y hy)

theorem fingerprint_injective : Separates (List.flatMap File.fields) fingerprint := by
  intro a b ha hb same
  refine flatMap_injective (by simp [File.fields]) ?_ (encode_injective _ _ ha hb same)
  rintro ⟨⟩ - ⟨⟩ -
  simp +contextual [File.fields]

theorem reuseKey_injective : Separates (List.flatMap Entry.fields) reuseKey := by
  intro a b ha hb same
  refine flatMap_injective (by simp [Entry.fields]) ?_ (encode_injective _ _ ha hb (List.append_cancel_left same))
  rintro ⟨⟩ - ⟨⟩ -
  simp +contextual [Entry.fields]

/-- Defect: the length has one byte, so that of a field of 256 bytes reads as zero. -/
def encodeShort (fields : List Bytes) : Bytes := fields.flatMap fun field => bigEndian 1 field.length ++ field

theorem encodeShort_refuted : ¬ Separates id encodeShort := fun separates =>
  absurd (separates [List.replicate 256 0] (List.replicate 257 [])
    (by unfold Fits; decide +kernel) (by unfold Fits; decide +kernel) (by decide +kernel)) (by decide +kernel)

/-- Defect: a file's kind is left out, so a link is taken for a file that holds its target. -/
def fingerprintKindless (files : List File) : Bytes := encode (files.flatMap fun file => [file.path, file.sum])

theorem fingerprintKindless_refuted : ¬ Separates (List.flatMap File.fields) fingerprintKindless := fun separates =>
  absurd (separates [⟨[], [0], []⟩] [⟨[], [1], []⟩] (by simp [Fits, File.fields]) (by simp [Fits, File.fields]) rfl) (by simp)

/-- Defect: a name and its value share one frame. -/
def reuseKeyJoined (context : List Entry) : Bytes := encode (contextTag :: context.map fun entry => entry.name ++ entry.value)

theorem reuseKeyJoined_refuted : ¬ Separates (List.flatMap Entry.fields) reuseKeyJoined := fun separates =>
  absurd (separates [⟨[0], []⟩] [⟨[], [0]⟩] (by simp [Fits, Entry.fields]) (by simp [Fits, Entry.fields]) rfl) (by simp)

end Framing
