package replay

import (
	"iter"

	"github.com/surety/surety/internal/cover"
	"github.com/surety/surety/internal/replayreport"
)

// These bound the paths that are tried for each cut: with an ordinary driver, and with a slow one.
const maxCuts, maxSlowCuts = 2000, 20

// showsFault reports whether f found the code wrong on one of the model's own paths.
func showsFault(f *failure) bool {
	return f != nil && f.path.transitions != nil && (f.kind == replayreport.Divergence || f.kind == replayreport.Panic)
}

// ended drops the part of a failure's path that was never driven.
func ended(table *cover.Paths, f *failure) *failure {
	f.path.transitions = f.path.transitions[:f.step+1]
	f.path.Trace = traceOf(table, f.path.transitions)
	return f
}

// shortener looks for shorter paths that show a fault. Whatever it keeps, a driver really failed on.
type shortener struct {
	*engine
	table  *cover.Paths
	routes *cover.Routes
	best   *failure
	cuts   int
}

// shorten returns a failure like f on the shortest path that it finds.
func (e *engine) shorten(table *cover.Paths, f *failure) *failure {
	s := &shortener{engine: e, table: table, routes: table.Routes(), best: f, cuts: maxCuts}
	if e.covering {
		s.cuts = maxSlowCuts
	} else {
		s.try(s.nearest)
	}
	for s.try(s.cutDown) {
	}
	return s.best
}

// try reports whether the first of the paths to fail showed a fault, and keeps that.
func (s *shortener) try(paths iter.Seq[cover.Path]) bool {
	_, f := s.drivePaths(along(s.table, paths), nil)
	if showsFault(f) {
		s.best = ended(s.table, f)
	}
	return showsFault(f)
}

// nearest yields a shortest path to each transition of the action that failed, nearest first.
// If the code's state hides nothing, the first of them to fail is as short as any can be.
func (s *shortener) nearest(yield func(cover.Path) bool) {
	failed := s.best.path.States[s.best.step].Action
	for _, t := range s.routes.Nearest {
		if s.routes.Length(t) > s.best.step {
			return
		}
		if s.table.Labels[s.table.Transitions[t].Label].Action == failed && !yield(s.routes.Through(t)) {
			return
		}
	}
}

// cutDown is for a fault that depends on the way to a state. It yields the best path with its start
// replaced by a shortest way, or with some steps left out, largest cut first.
func (s *shortener) cutDown(yield func(cover.Path) bool) {
	whole := s.best.path.transitions
	left := s.cuts
	offer := func(start, rest cover.Path) bool {
		joined := s.routes.Join(start, rest)
		if joined == nil {
			return true
		}
		left--
		return left >= 0 && yield(joined)
	}
	for cut := len(whole) - 1; cut > 0; cut-- {
		for i := len(whole) - 1; i >= cut; i-- {
			if i+1-s.routes.Length(whole[i]) == cut && !offer(s.routes.Through(whole[i]), whole[i+1:]) {
				return
			}
			if i > cut && !offer(whole[:i-cut], whole[i:]) {
				return
			}
		}
	}
}
