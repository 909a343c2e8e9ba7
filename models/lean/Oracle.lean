import Gate.Framing
import Gate.Ready

/-!
Runs the definitions that the theorems speak of, for the differential tests. It answers each line of
its input with one line. A question is a function's name and then numbers: a list is its length and
its items, a `Bool` is 0 or 1, and an `Option` is a list of at most one.
-/
open Framing Ready

abbrev Parser := StateT (List Nat) Option

def nat : Parser Nat := fun
  | [] => none
  | n :: rest => some (n, rest)

def oneOf {α : Type} (choices : List α) : Parser α := do choices[← nat]?

def flag : Parser Bool := oneOf [false, true]

def list {α : Type} (item : Parser α) : Parser (List α) := do (List.range (← nat)).mapM fun _ => item

def bytes : Parser Bytes := list (UInt8.ofNat <$> nat)

def state : Parser State := oneOf [.running, .passed, .failed, .error, .timedOut, .cancelled, .refused, .lost, .unknown]

def chain : Parser Chain :=
  return ⟨← list (return ⟨← nat, ← state, ← nat, ← flag⟩), ← list (return ⟨← nat, ← nat⟩)⟩

def check : Parser Check := return ⟨← nat, ← flag, (← list chain).head?, ← flag⟩

def showBytes (bytes : Bytes) : String :=
  bytes.foldl (fun text byte => (text.push (byte.toNat / 16).digitChar).push (byte.toNat % 16).digitChar) ""

def showOutcome : Outcome → String
  | .pass => "pass"
  | .fail => "fail"
  | .error => "error"
  | .skipped => "skipped"
  | .waived => "waived"
  | .running => "running"
  | .pending => "pending"

def showStanding (s : Standing) : String :=
  s!"; {showOutcome s.outcome} satisfied={s.satisfied} afterFailure={s.afterFailure} waiver={s.waiver.toList.map (·.sequence)}"

def showVerdict (v : Verdict) : String := s!"ready={v.ready} finding={v.finding}" ++ String.join (v.checks.map showStanding)

def function : String → Parser String
  | "encode" => return showBytes (encode (← list bytes))
  | "fingerprint" => return showBytes (fingerprint (← list (return ⟨← bytes, ← bytes, ← bytes⟩)))
  | "reuseKey" => return showBytes (reuseKey (← list (return ⟨← bytes, ← bytes⟩)))
  | "verdict" => return showVerdict (verdict (← list check) ⟨← flag, ← flag⟩)
  | _ => failure

def answer (question : String) : Option String := do
  let name :: words := question.trimAscii.toString.splitOn " " | none
  let (text, []) ← function name (← words.mapM String.toNat?) | none
  text

def main : IO Unit := do
  let (input, output) := (← IO.getStdin, ← IO.getStdout)
  repeat
    let question ← input.getLine
    if question.isEmpty then break
    let some text := answer question | throw (.userError s!"cannot read the question {question}")
    output.putStrLn text
    output.flush
