package config

import (
	"cmp"
	"path"
	"time"

	"github.com/surety/surety/internal/propreport"
	"github.com/surety/surety/internal/result"
)

// Nightly holds the settings of the nightly profile that belong to no one model.
type Nightly struct {
	Pos Pos
	// Multiplier reaches tests as SURETY_PROPERTY_RUNS. It is zero if none was declared.
	Multiplier int `yaml:"multiplier"`
	// Budget is the time that a check, or each of its shards, may take. Zero is no limit.
	Budget time.Duration `yaml:"budget"`
}

// Multiplier is the soak multiplier of a profile, unless the environment gives another.
func (c *Config) Multiplier(profile string) int {
	if profile == ProfileNightly {
		return cmp.Or(c.Nightly.Multiplier, 1)
	}
	return 1
}

// HasReplay reports whether any model declares a replay.
func (c *Config) HasReplay() bool {
	_, found := find(c.Models, func(m Model) bool { return !m.Replay.IsZero() })
	return found
}

// Name is the package as result ids spell it.
func (p MutatedPackage) Name() string {
	if name := path.Clean(p.Package); name != "." {
		return "./" + name
	}
	return "."
}

// GeneratedIDs lists the results of a package's generated mutants, which only the nightly profile has.
func (c *Config) GeneratedIDs(p MutatedPackage) []string {
	ids := []string{result.ID(result.KindGenerated, p.Name())}
	if c.HasReplay() {
		ids = append(ids, result.ID(result.KindReplayKills, p.Name()))
	}
	return ids
}

// MutatedPackage finds an entry of the mutate section by its Name.
func (c *Config) MutatedPackage(name string) (MutatedPackage, bool) {
	return find(c.Mutate.Packages, func(p MutatedPackage) bool { return p.Name() == name })
}

func (l *loader) readNightly(n *Nightly) error {
	if n == nil {
		return nil
	}
	if first := l.config.Nightly.Pos; first != (Pos{}) {
		return n.Pos.errorf("nightly: already declared at %s", first)
	}
	l.config.Nightly = *n
	return nil
}

func (v *validator) nightly(c *Config) {
	v.pos, v.subject = c.Nightly.Pos, "nightly"
	v.require(c.Nightly.Multiplier <= propreport.MaxMultiplier, "multiplier must be from 1 to %d", propreport.MaxMultiplier)
	for _, p := range c.Mutate.Packages {
		v.pos, v.subject = p.Pos, "mutated package "+p.Name()
		v.require(p.ReplayKills <= 100, "replayKills is a percentage, from 1 to 100")
		v.require(p.ReplayKills == 0 || c.HasReplay(), "replayKills needs a model with a replay")
		for _, id := range c.GeneratedIDs(p) {
			v.results[id] = true
		}
	}
}

// deeper takes another main module for a deeper one. Which of two has more states, only exploring tells.
func (v *validator) deeper(ci, nightly Bounds) {
	other := nightly.Main != ci.Main
	notBelow := func(key string, ofCI, ofNightly int) {
		v.require(ofNightly >= ofCI, "the nightly bound %s is %d, below the ci bound of %d", key, ofNightly, ofCI)
	}
	notBelow("samples", ci.Samples, nightly.Samples)
	notBelow("steps", ci.Steps, nightly.Steps)
	notBelow("traces", ci.Traces, nightly.Traces)
	// Another module may have no end, and so want a search that gives up early.
	if !other {
		notBelow("maxStates", ci.MaxStates, nightly.MaxStates)
		notBelow("maxMemoryMiB", ci.MaxMemoryMiB, nightly.MaxMemoryMiB)
	}
	v.require(other || nightly.Samples > ci.Samples || nightly.Steps > ci.Steps || nightly.Traces > ci.Traces,
		"no nightly bound is deeper than its ci bound; raise samples, steps or traces, or name a larger main")
}

func (v *validator) citesGenerated(c *Config, claim *Claim) {
	for _, id := range claim.Evidence {
		kind, name, _ := result.SplitID(id)
		v.require(!kind.Generated() || claim.Profile == ProfileNightly, "it cites %s, so it needs profile: %s", id, ProfileNightly)
		if p, known := c.MutatedPackage(name); known && kind == result.KindReplayKills {
			v.require(p.ReplayKills > 0, "it cites %s, which cannot fail until the package at %s sets replayKills", id, p.Pos)
		}
	}
}
