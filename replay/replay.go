// Package replay holds Go code to a Quint model, from go test. It drives the
// code through every transition of the model, and compares the two states after
// every step.
//
//	type state struct{ Count int } // names the model's variables
//
//	func TestCounterConforms(t *testing.T) {
//		replay.Run(t, "counter", func(testing.TB) replay.Driver[state] {
//			c := counter.New()
//			return replay.Driver[state]{
//				Actions: map[string]func(*replay.Step) error{
//					"add": func(s *replay.Step) error { return c.Add(replay.Pick[int](s, "n")) },
//				},
//				State: func() (state, error) { return state{Count: c.Count()}, nil },
//			}
//		})
//	}
//
// Quint's values map to Go types as [itf.Value] describes.
package replay

import (
	"maps"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/surety/surety/quint/itf"
)

// Driver connects one fresh instance of the code to the model. It is told each
// action and its picks, and never the state that the model expects.
//
// S is a struct whose exported fields name the model's variables, in any case
// or by an `itf:"name"` tag, with or without the qualifier of an instance.
// Variables that S leaves out are not compared, and are reported as such.
// Below the top level the comparison is exact.
type Driver[S any] struct {
	// Actions makes the call that each of the model's actions stands for.
	// "init" may be left out if a fresh driver already is in the initial state.
	// An action that neither the model nor one of its defects has is an error.
	//
	// An error means that the driver could not do its job, and proves nothing
	// about the code. A refusal that the model foresees belongs in the state.
	Actions map[string]func(*Step) error
	// State reads the code's state, in the model's terms.
	State func() (S, error)
}

// Step is one step of a trace, as an action's function sees it.
type Step struct {
	picks map[string]itf.Value
	// given holds the picks of a call that the model disables, and so has no values for.
	given Picks
	t     *pathT
}

// Pick returns the value that the step chose for the nondet of this name. If
// there is none, or T cannot hold it, the replay fails and Pick does not return.
func Pick[T any](s *Step, name string) T {
	if s.given != nil {
		return givenPick[T](s, name)
	}
	v, ok := s.picks[name]
	if !ok {
		s.t.Fatalf("the step recorded no pick %q, only %q. If the name is right, look for a nested `any` in the model: "+
			"it erases the picks that were made before it. Make the pick inside the innermost `any`, or flatten the two",
			name, slices.Sorted(maps.Keys(s.picks)))
	}
	var picked T
	if err := v.Decode(&picked); err != nil {
		s.t.Fatalf("pick %q: %v", name, err)
	}
	return picked
}

// Run replays traces that take every transition of the model with this name in
// surety.yaml, or sampled ones if it is too large and its bounds allow that. It fails
// t unless the code follows every one of them, takes every action, and diverges
// from every counterexample of the model's defects. It never skips. Call it once
// in a test or subtest.
//
// Each trace gets its own driver, and several run at once. The testing.TB given
// to newDriver lasts for that trace: its cleanups, temporary folders and context
// end with it, and its log is shown only if it is the trace that fails. Which
// failure is reported does not depend on timing. After a divergence or a panic,
// more drivers are made, to find a shortest trace that shows it.
//
// SURETY_PROFILE and SURETY_SEED choose the bounds and the sample; by default
// they are those of a plain `surety check`.
func Run[S any](t *testing.T, model string, newDriver func(t testing.TB) Driver[S], opts ...Option) {
	t.Helper()
	run(t, model, newEngine(t, newDriver, opts))
}

// Option adjusts Run.
type Option func(*settings)

type settings struct {
	workers int
	timeout time.Duration
	// sequential lets a driver change what the whole process shares.
	sequential bool
	covering   bool
	coverKeys  []string
}

func newSettings(opts []Option) settings {
	s := settings{workers: runtime.GOMAXPROCS(0), timeout: time.Minute}
	for _, opt := range opts {
		opt(&s)
	}
	return s
}

// Covering is for slow drivers. It replays only a few traces, cut short, that
// between them show every action and, for each name by itself, every pair of
// action and value that the whole replay shows. A name is that of a pick, or of
// a variable as it is after the step, or a path into a variable's records such
// as "last.outcome". A set is covered element by element, and as empty. To cover
// combinations, name a record.
//
// The harness does not take such a subset for the model's replay.
func Covering(names ...string) Option {
	return func(s *settings) { s.covering, s.coverKeys = true, slices.Concat(s.coverKeys, names) }
}

// Sequential replays one trace at a time, for code with global state.
// Only then may a driver call Setenv or Chdir on its testing.TB.
func Sequential() Option {
	return func(s *settings) { s.workers, s.sequential = 1, true }
}

// StepTimeout sets how long one step may take before it fails as a hang.
// The default is a minute.
func StepTimeout(d time.Duration) Option {
	return func(s *settings) { s.timeout = d }
}
