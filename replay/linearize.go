package replay

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"html"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"
	"github.com/google/renameio/v2"

	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/internal/sets"
	"github.com/surety/surety/quint"
)

// Linearizable ends t as failed unless porcupine finds an order of the calls that the model can
// follow, with each call between its two times. If there is none, it saves porcupine's page. Running
// out of time, a history in which no call returned, and a clock that stood still fail as inconclusive.
func (s *Spec[S]) Linearizable(t testing.TB, history []Call[S], timeout time.Duration) {
	t.Helper()
	operations, err := s.operations(history)
	if timeout <= 0 {
		err = fmt.Errorf("the timeout is %s: it must be positive", timeout)
	}
	if err != nil {
		s.stop(t, replayreport.Setup, err)
	}
	report, err := survey(history)
	if err != nil {
		s.stop(t, replayreport.Inconclusive, err)
	}
	var fault atomic.Pointer[error]
	model := s.sequential(&fault)
	result, info := porcupine.CheckOperationsVerbose(model, operations, timeout)
	switch {
	case fault.Load() != nil:
		s.stop(t, replayreport.Setup, *fault.Load())
	case result == porcupine.Illegal:
		s.stop(t, replayreport.Divergence, fmt.Errorf("the history is not linearizable; %s\n%s", s.savePage(model, info), s.deadEnd(history, info)))
	case result != porcupine.Ok:
		s.stop(t, replayreport.Inconclusive, fmt.Errorf("porcupine gave no answer in %s; record fewer calls at once, or allow more time", timeout))
	}
	report.Model, report.Digest, report.Main, report.Step = s.model.Name, s.digest, s.main, s.model.Step
	t.Attr(replayreport.KeyHistory, replayreport.Encode(report))
}

// Porcupine returns the model as porcupine's sequential specification, for checks that
// [Spec.Linearizable] does not make. The Input of each operation is a [Call], of which only Events and
// Pending are read. A step that cannot be evaluated is illegal, and fails t when that ends.
func (s *Spec[S]) Porcupine(t testing.TB) porcupine.Model {
	var fault atomic.Pointer[error]
	t.Cleanup(func() {
		if err := fault.Load(); err != nil {
			s.stop(t, replayreport.Setup, *err)
		}
	})
	return s.sequential(&fault)
}

func (s *Spec[S]) operations(history []Call[S]) ([]porcupine.Operation, error) {
	operations := make([]porcupine.Operation, len(history))
	for i, c := range history {
		if len(c.Events) == 0 || c.Client < 0 {
			return nil, fmt.Errorf("call %d needs an event, and a client from 0", i)
		}
		for _, e := range c.Events {
			if err := s.validate(e); err != nil {
				return nil, fmt.Errorf("call %d: %w", i, err)
			}
		}
		operations[i] = porcupine.Operation{ClientId: c.Client, Input: c, Call: c.Began, Return: c.end()}
	}
	return operations, nil
}

// sequential keeps the first error in fault. Porcupine's state is all those that the model can be in, sorted.
func (s *Spec[S]) sequential(fault *atomic.Pointer[error]) porcupine.Model {
	seed := maphash.MakeSeed()
	return porcupine.Model{
		Init: func() any { return sets.Sorted(ends(s.initial)) },
		StepContext: func(_ context.Context, states, input, _ any) (bool, any) {
			c, ok := input.(Call[S])
			if !ok || len(c.Events) == 0 {
				fault.CompareAndSwap(nil, new(fmt.Errorf("an operation's Input must be a %T with an event, not %T(%[2]v)", c, input)))
			}
			if fault.Load() != nil {
				return false, states
			}
			next, err := s.afterCall(states.([]quint.State), c)
			if err != nil {
				fault.CompareAndSwap(nil, &err)
			}
			return len(next) > 0, next
		},
		Equal: func(a, b any) bool { return slices.Equal(a.([]quint.State), b.([]quint.State)) },
		Hash: func(states any) (sum uint64) {
			for _, state := range states.([]quint.State) {
				sum += maphash.Comparable(seed, state)
			}
			return sum
		},
		DescribeOperation: func(input, _ any) string { return fmt.Sprint(input) },
		DescribeState: func(states any) string {
			var texts []string
			for _, state := range states.([]quint.State) {
				texts = append(texts, s.describe(state))
			}
			return html.EscapeString(someOf(texts)) // the page takes a state for HTML, and an operation for text
		},
	}
}

func (s *Spec[S]) afterCall(states []quint.State, c Call[S]) ([]quint.State, error) {
	next, err := s.follow(states, c.Events, false)
	if err != nil {
		return nil, err
	}
	if c.Pending {
		next = append(next, states...)
	}
	slices.Sort(next)
	return slices.Compact(next), nil
}

// deadEnd explains the call that had to come next in the longest order that porcupine found.
func (s *Spec[S]) deadEnd(history []Call[S], info porcupine.LinearizationInfo) string {
	longest := slices.MaxFunc(append(info.PartialLinearizations()[0], nil), func(a, b []int) int {
		return cmp.Or(len(a)-len(b), slices.Compare(b, a))
	})
	states := ends(s.initial)
	var left []Call[S]
	for _, i := range longest {
		states, _ = s.afterCall(states, history[i]) // porcupine has taken these steps
	}
	for i, c := range history {
		if !c.Pending && !slices.Contains(longest, i) {
			left = append(left, c)
		}
	}
	text := fmt.Sprintf("the longest order has %d of %d calls", len(longest), len(history))
	if len(left) == 0 {
		return text
	}
	next := slices.MinFunc(left, func(a, b Call[S]) int { return cmp.Compare(a.Ended, b.Ended) })
	_, err := s.follow(states, next.Events, true)
	if divergence, ok := errors.AsType[*DivergenceError](err); ok {
		text += fmt.Sprintf(", and cannot go on with client %d's %s", next.Client, divergence.text)
	}
	return text
}

// savePage says where porcupine's page is.
func (s *Spec[S]) savePage(model porcupine.Model, info porcupine.LinearizationInfo) string {
	var page bytes.Buffer
	dir, err := s.traceDir()
	err = cmp.Or(err, porcupine.Visualize(model, info, &page))
	file := filepath.Join(dir, fmt.Sprintf("%s-%.12s.html", s.model.Name, digest.Bytes(page.Bytes())))
	if err == nil {
		err = renameio.WriteFile(file, page.Bytes(), 0o644, renameio.WithTempDir(dir))
	}
	if err != nil {
		return "its page could not be saved: " + err.Error()
	}
	return "open " + file
}
