package config

import (
	"cmp"
	"slices"
	"time"

	"github.com/surety/surety/internal/result"
)

const defaultApalacheTimeout = 30 * time.Minute

// Apalache turns on a model's bounded checks, in the nightly profile.
type Apalache struct {
	// Length is the number of steps in the longest path that is checked.
	Length int `yaml:"length,required"`
	// Main is the module to check; by default that of the nightly bounds.
	Main string `yaml:"main"`
	// Timeout is the deadline of each call.
	Timeout time.Duration `yaml:"timeout"`
}

// UsesApalache reports whether Apalache checks the model in a profile.
func (m Model) UsesApalache(profile string) bool {
	return m.Apalache != nil && profile == ProfileNightly
}

// ApalacheIDs lists Apalache's results in a profile for these invariants and the defects that break them.
func (m Model) ApalacheIDs(profile string, invariants ...string) []string {
	if !m.UsesApalache(profile) {
		return nil
	}
	var ids []string
	for _, invariant := range invariants {
		ids = append(ids, m.ResultID(result.KindApalache, invariant))
	}
	for _, defect := range m.Defects {
		if slices.Contains(invariants, defect.Breaks) {
			ids = append(ids, m.ResultID(result.KindApalache, defect.Step))
		}
	}
	return ids
}

func (v *validator) apalache(m *Model) {
	a := m.Apalache
	if a == nil {
		return
	}
	if a.Main != "" {
		v.names("main", quintName, a.Main)
	}
	a.Main, a.Timeout = cmp.Or(a.Main, m.Bounds(ProfileNightly).Main), cmp.Or(a.Timeout, defaultApalacheTimeout)
	for _, d := range m.Defects {
		v.require(!slices.Contains(m.Invariants, d.Step), "%q is both an invariant and a defect's step", d.Step)
	}
	for _, id := range m.ApalacheIDs(ProfileNightly, m.Invariants...) {
		v.results[id] = true
	}
}

func (v *validator) citesApalache(c *Claim) {
	for _, id := range c.Evidence {
		kind, _, _ := result.SplitID(id)
		v.require(kind != result.KindApalache || c.Profile == ProfileNightly, "it cites %s, so it needs profile: %s", id, ProfileNightly)
	}
}
