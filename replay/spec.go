package replay

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/internal/value"
	"github.com/surety/surety/quint"
)

// Spec is a model that judges what the code did. It evaluates only the steps that it is asked
// about, and is safe for concurrent use. S names some of the model's variables, as in a [Driver].
type Spec[S any] struct {
	session
	main, digest string
	stepper      *quint.Stepper
	actions      []string
	initial      []quint.Move
	comparison   *comparison
}

// Open returns the model with this name in surety.yaml, or fails t. Since nothing is explored, main
// can name a module of the model's file whose constants are too large for the code to reach. If it
// is empty, the module is the one that [Run] replays.
func Open[S any](t testing.TB, model, main string) *Spec[S] {
	t.Helper()
	s := &Spec[S]{main: main, session: session{
		model: config.Model{Name: model}, profile: cmp.Or(os.Getenv(replayreport.EnvProfile), config.ProfileCI),
	}}
	if err := s.open(t); err != nil {
		s.stop(t, replayreport.Setup, err)
	}
	return s
}

func (s *Spec[S]) open(t testing.TB) error {
	if err := s.load(); err != nil {
		return err
	}
	bounds := s.model.Bounds(s.profile)
	s.main = cmp.Or(s.main, bounds.Main)
	bounds.Main = s.main
	m, err := quint.Open(t.Context(), s.root, s.model, bounds, "")
	if err != nil {
		return err
	}
	s.digest, s.actions = m.Digest(), m.Actions()
	if s.stepper, err = m.Stepper(); err != nil {
		return err
	}
	if s.initial, err = s.stepper.Initial(); err != nil {
		return err
	}
	if len(s.initial) == 0 {
		return errors.New("the model has no initial state")
	}
	s.comparison, err = newComparison(reflect.TypeFor[S](), s.stepper.Vars())
	return err
}

// stop tells the harness and the reader why there is no pass, and ends the test.
func (s *Spec[S]) stop(t testing.TB, kind replayreport.Kind, why error) {
	t.Helper()
	report := replayreport.Failure{Model: s.model.Name, Kind: kind, Message: why.Error()}
	t.Attr(replayreport.KeyFailure, replayreport.Encode(report.Shortened()))
	t.Fatal(plain.Text(fmt.Sprintf("judging by %s: %s: %v", s.model.Name, kind, why)))
}

// variables returns those of a state that S names.
func (s *Spec[S]) variables(state quint.State) map[string]value.Value {
	vars := map[string]value.Value{}
	for _, p := range s.comparison.pairs {
		vars[p.variable] = s.stepper.Value(state, p.variable)
	}
	return vars
}

func (s *Spec[S]) decode(state quint.State) (decoded S, err error) {
	fields := reflect.ValueOf(&decoded).Elem()
	for _, p := range s.comparison.pairs {
		if err := s.stepper.Value(state, p.variable).Decode(fields.Field(p.field).Addr().Interface()); err != nil {
			return decoded, fmt.Errorf("reading %s: %w", s.comparison.shortName(p.variable), err)
		}
	}
	return decoded, nil
}

func (s *Spec[S]) describe(state quint.State) string {
	var parts []string
	for _, p := range s.comparison.pairs {
		parts = append(parts, s.comparison.shortName(p.variable)+" = "+value.Brief(s.stepper.Value(state, p.variable)))
	}
	return strings.Join(parts, ", ")
}
