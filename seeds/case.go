package seeds

import (
	"errors"
	"fmt"
	"math/rand"

	"github.com/leanovate/gopter"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
)

const maxShrinks = 1000

// testCase is all that decides one input.
type testCase struct{ seed, size int }

func (c testCase) String() string { return fmt.Sprintf("%d:%d", c.seed, c.size) }

// outcome is what one case gave.
type outcome struct {
	gopter.PropResult
	commands int
}

func (o outcome) discarded() bool { return o.Status == gopter.PropUndecided }
func (o outcome) failed() bool    { return o.Status != gopter.PropTrue && !o.discarded() }

var errNoVerdict = errors.New("the result is nil, empty or PropProof; return true or false, or use gopter.NewPropResult")

// decided refuses PropProof, which is the zero status: gopter would take an empty result for a proof of all cases.
func decided(r *gopter.PropResult) *gopter.PropResult {
	if r == nil {
		return &gopter.PropResult{Status: gopter.PropError, Error: errNoVerdict}
	}
	if r.Status == gopter.PropProof {
		return &gopter.PropResult{Status: gopter.PropError, Error: errNoVerdict, Args: r.Args}
	}
	return r
}

func (s *session) try(c testCase, shrinks int) outcome {
	var o outcome
	parameters := &gopter.GenParameters{MaxSize: c.size, MaxShrinkCount: shrinks, Rng: rand.New(gopter.NewLockedSource(int64(c.seed)))}
	o.PropResult = *decided(gopter.SaveProp(func(p *gopter.GenParameters) (r *gopter.PropResult) {
		r, o.commands = s.property(p)
		return r
	})(parameters))
	if s.report.Sort == result.SortStateful && o.Status == gopter.PropTrue && o.commands == 0 {
		o.Status = gopter.PropUndecided
	}
	return o
}

// must runs a case, and returns only if it held or was discarded. The verdict is taken without
// shrinking, because gopter can shrink a failing input to a discarded one and then report a discard.
func (s *session) must(c testCase, entry *config.CorpusEntry) outcome {
	s.t.Helper()
	failedBefore, returned := s.t.Failed(), false
	defer func() {
		// The property has called t.FailNow, as the require package does.
		if !returned && s.t.Failed() {
			s.t.Error(s.explain(failure{testCase: c, entry: entry, note: noteFailedTest}))
		}
	}()
	o := s.try(c, 0)
	f := failure{c, o, entry, noteFailedTest}
	if o.failed() {
		f = s.shrink(c, o, entry)
	}
	returned = true
	if o.failed() || s.t.Failed() != failedBefore {
		s.t.Fatal(s.explain(f))
	}
	return o
}

// shrink first lowers the size, which works even where a generator has no shrinker.
func (s *session) shrink(c testCase, first outcome, entry *config.CorpusEntry) failure {
	if !s.try(c, 0).failed() {
		return failure{c, first, entry, noteFlaky}
	}
	f := failure{testCase: c, outcome: first, entry: entry}
	for size := 1; size < c.size; size += 1 + size/16 {
		smaller := testCase{c.seed, size}
		if o := s.try(smaller, 0); o.failed() {
			f.testCase, f.outcome = smaller, o
			break
		}
	}
	if o := s.try(f.testCase, maxShrinks); o.failed() && len(o.Args) > 0 {
		f.outcome = o
	}
	return f
}
