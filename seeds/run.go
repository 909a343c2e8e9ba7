package seeds

import (
	"fmt"
	"hash/maphash"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/leanovate/gopter"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/propreport"
	"github.com/surety/surety/internal/result"
)

// This file stands in for gopter's runner, whose cases share one stream of random numbers and whose
// sizes depend on their count. Here each case has a seed and a size of its own, and runs alone.

const (
	discardsPerCase = 5
	// spareTries keeps a property with few cases from running out by chance.
	spareTries     = 100
	maxOracleBytes = 200
)

// session is the one property of a test.
type session struct {
	t        testing.TB
	project  project
	identity config.Test
	// round is the number of cases over which the size grows, and wanted that times the multiplier.
	round, wanted int
	report        result.Property
	property      property
}

// property runs one case, and counts the commands that it checked.
type property func(*gopter.GenParameters) (*gopter.PropResult, int)

var (
	// taken holds the names of the running tests that have a property.
	taken sync.Map
	// renamed matches what go test adds to a subtest's name that is empty or already in use.
	renamed = regexp.MustCompile(`#\d\d+(/|$)`)
)

func begin(t testing.TB, sort result.Sort, options []Option) *session {
	t.Helper()
	set := settings{cases: 100, maxSize: 100}
	for _, option := range options {
		option(&set)
	}
	s := &session{t: t, project: projectOf(t), identity: identify(t), round: set.cases}
	s.report = result.Property{Test: t.Name(), Sort: sort, Seed: runSeed(), Multiplier: scale(t, 1), MaxSize: set.maxSize}
	if set.oracle != nil {
		s.report.Oracle = strings.TrimSpace(*set.oracle)
	}
	_, second := taken.LoadOrStore(t.Name(), true)
	t.Cleanup(func() { taken.Delete(t.Name()) })
	switch {
	case second:
		s.refuse("a test runs one property, which takes its name; give each a subtest")
	case renamed.MatchString(t.Name()):
		s.refuse("the subtest's name is empty or repeated, so its seed would depend on the order of the tests")
	case set.cases < 1:
		s.refuse("Cases(%d) would run nothing", set.cases)
	case set.maxSize < 1 || set.maxSize > config.MaxSize:
		s.refuse("MaxSize(%d) must be from 1 to %d", set.maxSize, config.MaxSize)
	case set.oracle != nil && (s.report.Oracle == "" || len(s.report.Oracle) > maxOracleBytes):
		s.refuse("Oracle takes a name of 1 to %d bytes", maxOracleBytes)
	}
	s.wanted = scale(t, set.cases)
	return s
}

// refuse ends a test whose property could not be tried. That says nothing about the code.
func (s *session) refuse(format string, args ...any) {
	s.t.Helper()
	s.t.Fatal(plain.Text(fmt.Sprintf("property %s: %s", s.identity, fmt.Sprintf(format, args...))))
}

func (s *session) run(p property) {
	s.t.Helper()
	s.property = p
	s.askedCase()
	s.replayCorpus()
	s.generate()
	s.t.Attr(propreport.KeyReport, propreport.Encode(s.report))
}

// askedCase adds to the other cases and replaces none, so a variable left set cannot weaken a run.
func (s *session) askedCase() {
	s.t.Helper()
	text := os.Getenv(propreport.EnvCase)
	if text == "" {
		return
	}
	var c testCase
	if _, err := fmt.Sscanf(text, "%d:%d", &c.seed, &c.size); err != nil || c.String() != text || c.seed < 1 || c.size < 1 || c.size > config.MaxSize {
		s.refuse("%s is %.40q, and not SEED:SIZE as a failure prints it", propreport.EnvCase, text)
	}
	s.must(c, nil)
}

func (s *session) generate() {
	s.t.Helper()
	r := &s.report
	inputs, hashSeed := map[uint64]bool{}, maphash.MakeSeed()
	for i := 0; r.Cases < s.wanted || r.Distinct < 2; i++ {
		switch {
		case r.Discarded > discardsPerCase*s.wanted+spareTries:
			s.refuse("%d cases were discarded, and only %d of %d ran; generate valid inputs, where now they are filtered%s",
				r.Discarded, r.Cases, s.wanted, discardHints[r.Sort])
		case r.Cases >= s.wanted+spareTries:
			s.refuse("all %d cases had the same input, or none; it needs prop.ForAll and a generator that varies", r.Cases)
		}
		held := s.must(testCase{seed: derive(r.Seed, s.identity.String(), strconv.Itoa(i)), size: s.size(i)}, nil)
		if held.discarded() {
			r.Discarded++
			continue
		}
		var input maphash.Hash
		input.SetSeed(hashSeed)
		for _, arg := range held.Args {
			input.WriteString(arg.ArgFormatted + "\x00")
		}
		inputs[input.Sum64()] = true
		r.Cases, r.Distinct, r.Commands = r.Cases+1, len(inputs), r.Commands+held.commands
	}
}

var discardHints = map[result.Sort]string{
	result.SortStateful: ". A sequence is discarded if no command meets its precondition, or none has a postcondition",
}

// size rises to the largest in each round, so a soak begins with the very cases of a plain run.
func (s *session) size(i int) int {
	return s.report.MaxSize - (s.round-1-i%s.round)*s.report.MaxSize/s.round
}
