// Package eval evaluates a Quint model as Quint's TypeScript simulator does, except that it takes
// every branch where the simulator samples one.
//
//	p, err := eval.Load(checked, eval.Options{Main: "lease_small", Init: "init"})
//	ok, err := p.Holds("writesOrdered", state)
//	ok, err = p.Allows("step", state, eval.Step{Action: "expire", Next: next})
//
// # What to ask of Quint
//
// [Load] reads the file that one call writes, which is also the call that typechecks the model:
//
//	quint typecheck --out=checked.json MODEL.qnt
//
// That file serves every main module, action, invariant and witness of the model. It is the form
// that the simulator itself runs. The output of `quint compile` will not do: flattening drops unused
// definitions, renames actions and renumbers nodes. Positions come from a second call, which
// [Options.SourceMap] is asked for only once there is an error to place:
//
//	quint parse --source-map=map.json MODEL.qnt
//
// # Two levels
//
// The methods of [Program] take and give [value.Value] and are safe for concurrent use. A search
// uses one [Machine] per goroutine instead, on states that are short vectors of [Word]. Results and
// their order depend on the model and the state alone, never on what was evaluated before.
//
// # Action names and picks
//
// They are those of `quint run --mbt`. The action is the first named action entered since the last
// `any`, unqualified, or "" if there is none. A pick is recorded when the body of its `nondet` ends,
// and an `any` erases the picks recorded before it. So a pick outlives an `any` within its own body,
// but not one in a later part of an enclosing `all`.
//
// In two corners the simulator's record depends on what it tried before, and this package gives the
// plain reading: a `nondet` in an unnamed branch may keep the name of an action that an earlier pick
// found disabled, and an `any` within a top-level `val` erases only when the `val` is not yet cached
// (here, never).
//
// # Errors
//
// Whatever cannot be evaluated exactly is an [*Error], raised when evaluation reaches it:
//
//   - the simulator's own runtime errors, and the operators that it lacks, such as chooseSome;
//   - a variable that an enabled branch leaves unassigned or assigns twice;
//   - an integer of more than 4,096 bits, the enumeration of a set of more than 1,048,576 elements
//     (membership and size need none), and more than 4,194,304 successors or 67,108,864 picks tried
//     from one state;
//   - an action used as a condition; an operator that is computed or stored in data, where it could
//     be named or written as a lambda;
//   - after then, reps or expect has moved the state on: a choice's branch that is disabled, which
//     the simulator does not undo, and the use of an earlier local value that reads the state;
//   - setToMap of two pairs with one key, and isFinite of an infinite set, for which the simulator's
//     answers are arbitrary.
//
// The simulator folds a set in an order that depends on how the set was built, which a state does not
// record. Here it is an error if two orders differ, unless [Options.AscendingFolds] is set. That is
// decided exactly for a set of up to 8 elements, and for an operator whose text shows that it commutes.
// Otherwise up to 41 orders are tried, which is a check and not a proof.
//
// A step with then, reps or expect is one transition, with the action and picks of its last part. The
// simulator's traces also show the states in between.
//
// The simulator has two slips that are not copied: its subseteq can deny that an empty interval or
// product is a subset of another, and a higher-order operator that is entered again through its own
// argument has its parameters overwritten.
package eval
