package config

import (
	"errors"
	"maps"
	"slices"
)

// Specs says how the proofs of the specs are run.
type Specs struct {
	Pos Pos
	// Checks are the labels of the checks that hold the proofs. Without any, all required checks do.
	Checks []string `yaml:"checks"`
}

func (l *loader) readSpecs(s *Specs) error {
	if s == nil {
		return nil
	}
	if first := l.config.Specs.Pos; first != (Pos{}) {
		return s.Pos.errorf("specs: already declared at %s", first)
	}
	l.config.Specs = *s
	return nil
}

func (v *validator) specs(s Specs) {
	v.pos, v.subject = s.Pos, "specs"
	v.distinct("checks", s.Checks)
	checks := v.declared["check"]
	for _, label := range s.Checks {
		if _, known := checks[label]; !known {
			v.unknown("check", label, func() []string { return slices.Sorted(maps.Keys(checks)) })
		}
	}
}

// Completed validates a check that comes from a command line, and fills in its defaults.
func (c Check) Completed() (Check, error) {
	v := &validator{declared: map[string]map[string]Pos{}}
	c.Reports = slices.Clone(c.Reports)
	v.check(&c)
	for i, fault := range v.faults {
		if placed, ok := errors.AsType[*Error](fault); ok {
			v.faults[i] = errors.New(placed.Message)
		}
	}
	return c, errors.Join(v.faults...)
}
