package replay

import (
	"crypto/sha256"
	"fmt"
	"iter"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/quint"
	"github.com/surety/surety/quint/itf"
)

// path is what one driver is taken through.
type path struct {
	*itf.Trace
	// defect is set if the trace is that defect's counterexample, which the code must not follow.
	defect string
	// departs is a counterexample's first state that the model disallows. The code must follow those before it.
	departs int
}

// wrongAt reports whether the defect, and not the model, has decided a state.
func (p path) wrongAt(state int) bool { return p.defect != "" && state >= p.departs }

// source yields paths in the same order on every run. An error ends it.
type source = iter.Seq2[path, error]

// upTo returns the path cut short after a state.
func (p path) upTo(state int) path {
	p.Trace = &itf.Trace{Vars: p.Vars, States: p.States[:state+1]}
	return p
}

// distinct leaves out each path that repeats an earlier one.
func distinct(paths source) source {
	type identity struct {
		defect string
		sum    [sha256.Size]byte
	}
	return func(yield func(path, error) bool) {
		seen := map[identity]bool{}
		for p, err := range paths {
			h := sha256.New()
			if err == nil {
				err = p.Write(h)
			}
			if err != nil {
				yield(path{}, err)
				return
			}
			id := identity{p.defect, [sha256.Size]byte(h.Sum(nil))}
			if !seen[id] && !yield(p, nil) {
				return
			}
			seen[id] = true
		}
	}
}

// counterexamples yields those of each defect. A defect without any is an error.
func counterexamples(defects []config.Defect, find func(config.Defect) ([]quint.Counterexample, error)) source {
	return func(yield func(path, error) bool) {
		for _, d := range defects {
			found, err := find(d)
			if err == nil && len(found) == 0 {
				err = fmt.Errorf("no trace was found that breaks %s", d.Breaks)
			}
			if err != nil {
				yield(path{}, fmt.Errorf("defect %s: %w", d.Step, err))
				return
			}
			for _, c := range found {
				if !yield(path{c.Trace, d.Step, c.Departs}, nil) {
					return
				}
			}
		}
	}
}
