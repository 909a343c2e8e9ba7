package signature

import (
	"maps"

	"github.com/surety/surety/quint/internal/eval/ir"
)

// labels holds, for each action name that the branches so far can have recorded, the picks that go with
// it. It follows Quint's recorder: an `any` erases name and picks, the first named action after it gives
// the name, and a pick is recorded when the body of its nondet is done. A labels value is never changed.
type labels map[string]picks

type picks map[string]pick

type pick struct {
	id ir.ID
	// sometimes says that some branch of the same name lacks it.
	sometimes bool
}

func erased() labels { return labels{"": {}} }

func (l labels) or(other labels) labels {
	both := maps.Clone(l)
	for action, theirs := range other {
		ours, shared := l[action]
		if !shared {
			both[action] = theirs
			continue
		}
		joined := picks{}
		for _, side := range []picks{theirs, ours} {
			for name, p := range side {
				a, inOurs := ours[name]
				b, inTheirs := theirs[name]
				joined[name] = pick{p.id, !inOurs || !inTheirs || a.sometimes || b.sometimes}
			}
		}
		both[action] = joined
	}
	return both
}

func (l labels) entering(action string) labels {
	unnamed, ok := l[""]
	if !ok {
		return l
	}
	named := maps.Clone(l)
	delete(named, "")
	return named.or(labels{action: unnamed})
}

func (l labels) picking(d *ir.Decl) labels {
	after := labels{}
	for action, before := range l {
		after[action] = maps.Clone(before)
		after[action][d.Name] = pick{id: d.ID}
	}
	return after
}

type walker struct{ model *ir.Model }

// after gives the labels once e has been evaluated.
func (w walker) after(e *ir.Expr, l labels) labels {
	switch {
	case e.Kind == "let" && e.Def.Qualifier == "nondet":
		return w.after(e.Body, l).picking(e.Def)
	case e.Kind == "let", e.Kind == "lambda":
		return w.after(e.Body, l)
	case e.Opcode == "actionAny":
		return w.either(e.Args, erased())
	case e.Opcode == "ite":
		return w.either(e.Args[1:], l)
	case e.Opcode == "matchVariant":
		var cases []ir.Expr // They stand each after its tag.
		for i := 2; i < len(e.Args); i += 2 {
			cases = append(cases, e.Args[i])
		}
		return w.either(cases, l)
	}
	if d := w.model.Decls[w.model.Refs[e.ID].ID]; d != nil && d.Qualifier == "action" {
		l = w.after(d.Body, l.entering(d.Name))
	}
	for i := range e.Args {
		l = w.after(&e.Args[i], l)
	}
	return l
}

func (w walker) either(branches []ir.Expr, l labels) labels {
	all := labels{}
	for i := range branches {
		all = all.or(w.after(&branches[i], l))
	}
	return all
}
