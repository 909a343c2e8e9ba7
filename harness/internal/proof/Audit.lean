import Lean

/-!
Prints facts about theorems as JSON, and judges nothing. It reads kernel terms from compiled modules
and loads none of their extensions, so no notation, macro or initializer of the project has a say.
-/
open Lean

structure Subject where
  name : String
  guards : String
  defect : String
  refutation : String
  deriving FromJson

structure Request where
  modules : Array String
  subjects : Array Subject
  deriving FromJson

structure Constant where
  kind : String := ""
  own : Bool := false
  axioms : Array String := #[]
  deriving ToJson

structure Facts where
  name : String
  «theorem» : Constant
  guards : Constant
  defect : Constant
  refutation : Constant
  statement : Array String := #[]
  definitions : Array String := #[]
  mentionsGuarded : Bool := false
  sameType : Bool := false
  refutes : Bool := false
  deriving ToJson

def kindOf : ConstantInfo → String
  | .thmInfo _ => "theorem"
  | .defnInfo _ => "definition"
  | .axiomInfo _ => "axiom"
  | .opaqueInfo _ => "opaque"
  | _ => "type or constructor"

/-- The terms that a constant stands for. What a theorem means does not depend on its proof. -/
def partsOf (info : ConstantInfo) (proofs : Bool) : Array Expr :=
  #[info.type] ++ match info with
    | .defnInfo v => #[v.value]
    | .opaqueInfo v => #[v.value]
    | .thmInfo v => if proofs then #[v.value] else #[]
    | .inductInfo v => v.ctors.toArray.map mkConst
    | _ => #[]

/-- Every constant that `root` leads to through those that are followed, itself first. -/
def reach (env : Environment) (root : Name) (follow : Name → Bool) (proofs : Bool) : IO (Array ConstantInfo) := do
  let mut found := #[]
  let mut seen : Std.HashSet Name := {root}
  let mut pending := #[root]
  while let some name := pending.back? do
    pending := pending.pop
    let some info := env.find? name | throw (.userError s!"{root} rests on {name}, which does not exist")
    found := found.push info
    for used in (partsOf info proofs).flatMap (·.getUsedConstants) do
      if !seen.contains used && follow used then
        seen := seen.insert used
        pending := pending.push used
  return found

structure Table where
  numbers : Std.HashMap Expr Nat := {}
  lines : Array String := #[]

/-- Writes each different subterm once, without the names of bound variables, and gives its line. -/
partial def number (e : Expr) : StateM Table Nat := do
  if let .mdata _ inner := e then return ← number inner
  if let some n := (← get).numbers[e]? then return n
  let line ← match e with
    | .app f a => pure s!"app {← number f} {← number a}"
    | .lam _ t b _ => pure s!"fun {← number t} {← number b}"
    | .forallE _ t b _ => pure s!"all {← number t} {← number b}"
    | .letE _ t v b _ => pure s!"let {← number t} {← number v} {← number b}"
    | .proj s i v => pure s!"proj {s} {i} {← number v}"
    | .const name levels => pure s!"const {name} {levels}"
    | .sort level => pure s!"sort {level}"
    | .bvar i => pure s!"var {i}"
    | other => pure (reprStr other)
  modifyGet fun t => (t.lines.size, { numbers := t.numbers.insert e t.lines.size, lines := t.lines.push line })

def spell (constants : Array ConstantInfo) : Array String :=
  let write : StateM Table Unit := constants.forM fun info => do
    let line := s!"{kindOf info} {info.name} {info.levelParams} {← (partsOf info false).mapM number}"
    modify fun t => { t with lines := t.lines.push line }
  (write.run {}).2.lines

/-- A reader is spared constructors, fields and most of what Lean generates. -/
def worthNaming (info : ConstantInfo) : Bool :=
  !info.name.isInternalDetail && match info with
    | .defnInfo v => !(v.value matches .lam _ _ (.proj _ _ (.bvar 0)) _) && !(v.name matches .str _ "casesOn" | .str _ "ctorIdx")
    | .inductInfo _ | .opaqueInfo _ => true
    | _ => false

/-- The kernel finds the constant's type equal to `wanted`, which has the universe parameters `params`. -/
def hasType (env : Environment) (info : ConstantInfo) (params : List Name) (wanted : Expr) : Bool :=
  info.levelParams.length == params.length &&
    Kernel.isDefEq env {} (info.instantiateTypeLevelParams (params.map .param)) wanted matches .ok true

def examine (env : Environment) (own : Name → Bool) (subject : Subject) : IO Facts := do
  let find (name : String) := env.find? name.toName
  let describe (name : String) : IO Constant := do
    let some info := find name | return {}
    let used ← if info matches .thmInfo _ then reach env info.name (fun _ => true) true else pure #[]
    return { kind := kindOf info, own := own info.name, axioms := used.filter (· matches .axiomInfo _) |>.map (toString ·.name) }
  let facts : Facts := {
    name := subject.name, «theorem» := ← describe subject.name, guards := ← describe subject.guards
    defect := ← describe subject.defect, refutation := ← describe subject.refutation }
  let (some stated, some guarded, some defect, some refutation) :=
    (find subject.name, find subject.guards, find subject.defect, find subject.refutation) | return facts
  let meaning ← reach env stated.name own false
  let sameType := hasType env defect guarded.levelParams guarded.type
  let defective := stated.type.replace fun
    | .const name levels => if name == guarded.name then some (.const defect.name levels) else none
    | _ => none
  return { facts with
    statement := spell meaning, sameType
    definitions := meaning.filter worthNaming |>.map (toString ·.name)
    mentionsGuarded := stated.type.getUsedConstants.contains guarded.name
    refutes := sameType && hasType env refutation stated.levelParams (mkNot defective) }

def main : IO Unit := do
  let request : Request ← IO.ofExcept (Json.parse (← (← IO.getStdin).getLine) >>= fromJson?)
  let sysroot ← findSysroot
  initSearchPath sysroot
  let env ← importModules (request.modules.map ({ module := ·.toName })) {}
  let core ← getLibDir sysroot
  let modules := env.header.moduleNames
  let isOwn ← modules.mapM fun name => return (← findOLean name) != modToFilePath core name "olean"
  let own (name : Name) := (env.getModuleIdxFor? name).any (isOwn[·.toNat]!)
  let ownModules := (modules.zip isOwn).filter (·.2) |>.map (toString ·.1)
  IO.println <| Json.compress <| Json.mkObj [
    ("modules", toJson ownModules), ("theorems", toJson (← request.subjects.mapM (examine env own)))]
