// Package seeds runs gopter properties and stateful commands so that a pass means something and a
// failure can be repeated.
//
//	func TestSortIsIdempotent(t *testing.T) {
//		seeds.Check(t, prop.ForAll(func(xs []int) bool {
//			return slices.Equal(sorted(xs), sorted(sorted(xs)))
//		}, gen.SliceOf(gen.Int())))
//	}
//
// A test or subtest runs one property, and its package and name are the property's identity. The
// cases derive from that and from SURETY_SEED, so they are the same on every run until either changes.
// SURETY_PROPERTY_RUNS multiplies their number. The cases in the corpus that surety.yaml names run first.
package seeds

import (
	"testing"
	"time"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/commands"

	"github.com/surety/surety/internal/propreport"
	"github.com/surety/surety/internal/result"
)

// Check ends the test as failed unless the property holds for every case. It fails too if the
// generators discard more than five cases for each that is wanted, or only ever give one input.
// The property must decide by its input alone, and by what it returns.
func Check(t testing.TB, property gopter.Prop, options ...Option) {
	t.Helper()
	begin(t, result.SortProperty, options).run(func(p *gopter.GenParameters) (*gopter.PropResult, int) { return property(p), 0 })
}

// Stateful is [Check] for sequences of commands. A case's size is its number of commands, and one
// that checks no postcondition is discarded.
func Stateful(t testing.TB, machine commands.Commands, options ...Option) {
	t.Helper()
	begin(t, result.SortStateful, options).run(counted(machine))
}

// Option changes how one property is run.
type Option func(*settings)

type settings struct {
	cases, maxSize int
	oracle         *string
}

// Cases sets how many cases must hold, before the soak multiplier. The default is 100.
func Cases(n int) Option { return func(s *settings) { s.cases = n } }

// MaxSize sets the size that the cases grow to, from 1. The default is 100.
func MaxSize(n int) Option { return func(s *settings) { s.maxSize = n } }

// Oracle says that the property compares the code with the named independent implementation.
// Only such a property evidences a claim of the differential layer.
func Oracle(name string) Option { return func(s *settings) { s.oracle = &name } }

// Count is n times the soak multiplier, for the rounds of a test that is no property.
func Count(t testing.TB, n int) int {
	t.Helper()
	return scale(t, n)
}

// Duration is d times the soak multiplier, for a test's time limit.
func Duration(t testing.TB, d time.Duration) time.Duration {
	t.Helper()
	return scale(t, d)
}

// Seed is the test's own seed, for one that draws its inputs without gopter.
func Seed(t testing.TB) int64 {
	t.Helper()
	return int64(derive(runSeed(), identify(t).String()))
}

func scale[N int | time.Duration](t testing.TB, n N) N {
	t.Helper()
	multiplier, err := propreport.Multiplier()
	if err != nil {
		t.Fatalf("seeds: %v", err)
	}
	scaled := n * N(multiplier)
	if n < 1 || scaled/N(multiplier) != n {
		t.Fatalf("seeds: cannot run %v times %d: it must be above zero, and not overflow", n, multiplier)
	}
	return scaled
}
